import type { Point } from 'hordetree/navigation'
import { Container, Graphics, type Rectangle } from 'pixi.js'
import { SIZE, WALLS } from '../game/level.ts'
import { SIGHT } from '../protocol.ts'
import type { View } from './connection.ts'
import type { Doing } from './doing.ts'
import { Figure, UNITS_A_METRE } from './figure.ts'

const withinLevel = (metres: number): number => Math.min(SIZE, Math.max(0, metres))

/** The level round this client's player. */
export class Scene extends Container {
  private readonly level = new Graphics({ scale: UNITS_A_METRE }).rect(0, 0, SIZE, SIZE).fill('#111726')
  private readonly sight = new Graphics().circle(0, 0, SIGHT * UNITS_A_METRE)
  private readonly figures = new Map<number, Figure>()
  private view: View | undefined

  constructor() {
    super({ visible: false })
    for (const { x, y, width, height } of WALLS) this.level.rect(x, y, width, height).fill('#2c3753')
    this.sight.fill({ color: '#6ba2ff', alpha: 0.06 }).stroke({ color: '#6ba2ff', alpha: 0.4 })
    this.addChild(this.level, this.sight)
  }

  groundAt(screen: Point): Point {
    const { x, y } = this.level.toLocal(screen)
    return { x: withinLevel(x), y: withinLevel(y) }
  }

  show(view: View, doings: readonly Doing[]): void {
    this.view = view
    for (const [eid, figure] of this.figures) {
      if (view.receiver.getTreeName(eid) !== undefined) continue
      figure.destroy({ children: true })
      this.figures.delete(eid)
    }
    for (const doing of doings) {
      if (!this.figures.has(doing.eid)) this.figures.set(doing.eid, this.addChild(new Figure()))
      this.figures.get(doing.eid)!.show(doing)
    }
  }

  draw({ width, height }: Rectangle, dt: number): void {
    if (!this.view) return
    const { receiver, player } = this.view
    receiver.advance(dt)
    for (const [eid, figure] of this.figures) figure.place(receiver.getSmoothPose(eid)!)
    const middle = this.figures.get(player)
    if (!middle) return
    this.visible = true
    this.pivot = this.sight.position = middle.position
    this.position.set(width / 2, height / 2)
    this.scale = (0.48 * Math.min(width, height)) / (SIGHT * UNITS_A_METRE)
  }
}
