import { Container, Graphics } from 'pixi.js'
import type { Pose } from 'hordetree'
import type { Doing } from './doing.ts'

/** Shapes are drawn in these units and scaled down, since Pixi gives a small circle few corners. */
export const UNITS_A_METRE = 16
const BAR_WIDTH = 16

const createBar = (colour: string): Graphics =>
  new Graphics({ x: -BAR_WIDTH / 2, y: -15 }).rect(0, 0, BAR_WIDTH, 2).fill(colour)

/** One agent on the screen: an arrowhead in the colour of what it does, its health, and a ring if it is a player. */
export class Figure extends Container {
  private readonly body = new Graphics().poly([8, 0, -6, 5.5, -3, 0, -6, -5.5]).fill('white')
  private readonly ring = new Graphics().circle(0, 0, 10).stroke({ color: 'white', width: 1.5 })
  private readonly track = createBar('#46557c')
  private readonly bar = createBar('#e3e9f7')

  constructor() {
    super()
    this.addChild(this.body, this.ring, this.track, this.bar)
  }

  show({ who, colour, health }: Doing): void {
    this.body.tint = this.ring.tint = colour
    this.ring.visible = who !== 'Ghoul'
    this.track.visible = this.bar.visible = health < 100
    this.bar.scale.x = health / 100
  }

  place({ x, y, heading }: Pose): void {
    this.position.set(x * UNITS_A_METRE, y * UNITS_A_METRE)
    this.body.rotation = heading
  }
}
