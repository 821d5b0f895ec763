/** A small integer, which a Map finds fastest. A collision only costs a comparison. */
export const hashOf = (column: number, row: number, layer = 0): number =>
  (Math.imul(column, 0x9e3779b1) + Math.imul(row, 0x85ebca77) + Math.imul(layer, 0xc2b2ae3d)) >> 2

/** In tolerances. Most points are then far enough from a box's sides to look in that box alone. */
const BOX = 16

/** Numbers points, and gives those within a tolerance of each other the same number. */
export class Vertices {
  readonly u: number[] = []
  readonly v: number[] = []
  readonly height: number[] = []
  private readonly lastInBox = new Map<number, number>()
  private readonly earlierInBox: number[] = []

  constructor(private readonly tolerance: number) {}

  add(u: number, v: number, height: number): number {
    const { tolerance } = this
    const boxAt = (value: number): number => Math.round(value / (BOX * tolerance))
    for (let column = boxAt(u - tolerance); column <= boxAt(u + tolerance); column++) {
      for (let row = boxAt(v - tolerance); row <= boxAt(v + tolerance); row++) {
        for (let layer = boxAt(height - tolerance); layer <= boxAt(height + tolerance); layer++) {
          for (let at = this.lastInBox.get(hashOf(column, row, layer)) ?? -1; at >= 0; at = this.earlierInBox[at]) {
            const apart = Math.max(Math.abs(this.u[at] - u), Math.abs(this.v[at] - v))
            if (Math.max(apart, Math.abs(this.height[at] - height)) <= tolerance) return at
          }
        }
      }
    }
    const box = hashOf(boxAt(u), boxAt(v), boxAt(height))
    this.earlierInBox.push(this.lastInBox.get(box) ?? -1)
    this.lastInBox.set(box, this.u.length)
    this.v.push(v)
    this.height.push(height)
    return this.u.push(u) - 1
  }
}
