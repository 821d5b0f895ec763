import { Container, Graphics, Rectangle } from 'pixi.js'
import type { Point } from '../protocol.ts'
import type { View } from './connection.ts'
import type { Doing } from './doing.ts'
import { Figure } from './figure.ts'

/** The arena as one connection shows it, fitted to the screen. */
export class Scene extends Container {
  /** In metres. The figures are not in it, so that their text keeps its size. */
  private readonly ground = this.addChild(new Container())
  private readonly sight = new Graphics()
  private readonly player = new Graphics().circle(0, 0, 0.6).fill('white')
  private readonly figures = new Map<number, Figure>()

  constructor(readonly view: View) {
    super()
    const { size, walls, sight } = view.welcome
    const level = new Graphics().rect(0, 0, size, size).fill('#111726').stroke({ color: '#46557c', width: 0.2 })
    for (const wall of walls) level.rect(...wall).fill('#2c3753')
    // Drawn large and scaled down, since Pixi gives a small circle few corners.
    this.sight.circle(0, 0, sight * 10).fill({ color: '#6ba2ff', alpha: 0.06 })
    this.sight.stroke({ color: '#6ba2ff', alpha: 0.4, pixelLine: true }).scale = 0.1
    this.ground.addChild(level, this.sight, this.player)
  }

  groundAt(x: number, y: number): Point {
    const point = this.ground.toLocal({ x, y })
    return { x: point.x, z: point.y }
  }

  show(doings: readonly Doing[], entered: readonly number[]): void {
    const { pose, receiver } = this.view
    for (const [eid, figure] of this.figures) {
      // An id that enters again is another enemy, which must not glide over from where the last one died.
      if (receiver.getTreeName(eid) !== undefined && !entered.includes(eid)) continue
      figure.destroy({ children: true })
      this.figures.delete(eid)
    }
    for (const eid of entered) this.figures.set(eid, this.addChild(new Figure(eid, pose)))
    for (const doing of doings) this.figures.get(doing.eid)!.show(doing)
    const player = doings[0]?.keys.player as number | undefined
    this.player.visible = player !== undefined
    if (player !== undefined) this.player.position.set(pose.x[player], pose.z[player])
  }

  draw({ width, height }: Rectangle, lookout: Point, seconds: number): void {
    const { size } = this.view.welcome
    const side = 0.95 * Math.min(width, height)
    this.position.set((width - side) / 2, (height - side) / 2)
    this.ground.scale = side / size
    this.sight.position.set(lookout.x, lookout.z)
    for (const figure of this.figures.values()) figure.glide(seconds, side / size)
    // In a crowd there is no room for every caption. The panel has them all.
    const taken = Array.from(this.figures.values(), ({ x, y }) => new Rectangle(x - 5, y - 5, 10, 10))
    for (const figure of this.figures.values()) figure.placeCaption(taken)
  }
}
