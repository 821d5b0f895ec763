import { Container, Graphics, Rectangle, Text } from 'pixi.js'
import type { Pose } from '../protocol.ts'
import type { Doing } from './doing.ts'

const BAR_WIDTH = 16
/** How fast a figure closes on its latest position, for each second. It hides the gaps between frames. */
const GLIDE = 18

const createBar = (colour: string): Graphics =>
  new Graphics({ x: -BAR_WIDTH / 2, y: -14 }).rect(0, 0, BAR_WIDTH, 2).fill(colour)

/** One enemy on the screen, in pixels: an arrowhead, its health and what it is doing. */
export class Figure extends Container {
  private readonly body = new Graphics().poly([9, 0, -7, 6.5, -3.5, 0, -7, -6.5]).fill('white')
  private readonly track = createBar('#46557c')
  private readonly bar = createBar('#e3e9f7')
  private readonly caption = new Text({
    anchor: { x: 0.5, y: 0 },
    y: 10,
    roundPixels: true,
    style: { fontFamily: 'system-ui, sans-serif', fontSize: 11, fill: 'white' },
  })

  constructor(
    private readonly eid: number,
    private readonly pose: Pose,
    private readonly ground = { x: pose.x[eid], z: pose.z[eid] },
  ) {
    super()
    this.addChild(this.body, this.track, this.bar, this.caption)
  }

  show({ tree, label, colour, keys: { health, maxHealth } }: Doing): void {
    this.body.tint = this.caption.tint = colour
    this.body.scale = tree === 'boss' ? 2 : 1
    this.caption.text = label
    const share = typeof health === 'number' && typeof maxHealth === 'number' ? health / maxHealth : 1
    this.track.visible = this.bar.visible = share < 1
    this.bar.scale.x = Math.max(0, share)
  }

  /** Shows the caption only if its room is free, and then takes that room. */
  placeCaption(taken: Rectangle[]): void {
    const { caption } = this
    const room = new Rectangle(this.x - caption.width / 2, this.y + caption.y, caption.width, caption.height)
    caption.visible = !taken.some((other) => other.intersects(room))
    if (caption.visible) taken.push(room)
  }

  glide(seconds: number, pixelsPerMetre: number): void {
    const { eid, pose, ground } = this
    const share = 1 - Math.exp(-GLIDE * seconds)
    ground.x += (pose.x[eid] - ground.x) * share
    ground.z += (pose.z[eid] - ground.z) * share
    this.position.set(ground.x * pixelsPerMetre, ground.z * pixelsPerMetre)
    this.body.rotation = pose.heading[eid]
  }
}
