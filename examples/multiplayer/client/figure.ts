import { Container, Graphics, Text } from 'pixi.js'
import type { Pose } from '../protocol.ts'
import type { Doing } from './doing.ts'

const BAR_WIDTH = 20
/** How fast a figure closes on its latest position, for each second. It hides the gaps between frames. */
const GLIDE = 18

/** One enemy on the screen, in pixels: an arrowhead, its health and what it is doing. */
export class Figure extends Container {
  private readonly body = new Graphics().poly([9, 0, -7, 6.5, -3.5, 0, -7, -6.5]).fill('white')
  private readonly bar = new Graphics({ x: -BAR_WIDTH / 2, y: -15 }).rect(0, 0, BAR_WIDTH, 2.5).fill('#e3e9f7')
  private readonly caption = new Text({
    anchor: { x: 0.5, y: 0 },
    y: 10,
    style: { fontFamily: 'system-ui, sans-serif', fontSize: 11, fill: 'white' },
  })

  constructor(
    private readonly eid: number,
    private readonly pose: Pose,
    private readonly ground = { x: pose.x[eid], z: pose.z[eid] },
  ) {
    super()
    this.addChild(this.body, this.bar, this.caption)
  }

  show({ tree, label, colour, keys: { health, maxHealth } }: Doing): void {
    this.body.tint = this.caption.tint = colour
    this.body.scale = tree === 'boss' ? 2 : 1
    this.caption.text = label
    const share = typeof health === 'number' && typeof maxHealth === 'number' ? health / maxHealth : 1
    this.bar.visible = share < 1
    this.bar.scale.x = Math.max(0, share)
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
