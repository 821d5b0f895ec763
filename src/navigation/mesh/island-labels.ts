import { NO_POLYGON } from '../base/spot.ts'
import type { Polygons } from './polygons.ts'

const NO_LABEL = -1

/** The first of a set, in a forest where each entry leads towards it. */
function rootOf(parents: Int32Array | number[], member: number): number {
  let at = member
  while (parents[at] !== at) at = parents[at] = parents[parents[at]]
  return at
}

/** Floods that spread from many polygons in step, and become one where they meet. Each is known by a polygon of its own. */
class Floods {
  readonly reached: number[] = []
  private done = 0

  /** Both arrays are by polygon. `parents` must be all `NO_POLYGON`, and `clear` leaves it so. */
  constructor(
    private readonly polygons: Polygons,
    private readonly parents: Int32Array,
    private readonly fronts: Int32Array,
  ) {}

  start(polygon: number): void {
    if (this.parents[polygon] !== NO_POLYGON) return
    this.reached.push((this.parents[polygon] = polygon))
    this.fronts[polygon] = 1
  }

  floodOf(polygon: number): number {
    return rootOf(this.parents, polygon)
  }

  /** Then it has covered a whole island. */
  hasEnded(flood: number): boolean {
    return this.fronts[flood] === 0
  }

  /** Goes on from all the polygons that have been reached so far, and some more. */
  spread(): void {
    const { reached, parents, fronts } = this
    const { firstCorner, endCorner, across } = this.polygons
    for (const end = reached.length + (reached.length >> 2); this.done < Math.min(end, reached.length); this.done++) {
      const polygon = reached[this.done]
      const flood = rootOf(parents, polygon)
      fronts[flood]--
      for (let edge = firstCorner[polygon]; edge < endCorner[polygon]; edge++) {
        if (across[edge] === NO_POLYGON) continue
        if (parents[across[edge]] === NO_POLYGON) this.start(across[edge])
        const other = rootOf(parents, across[edge])
        if (other === flood) continue
        parents[other] = flood
        fronts[flood] += fronts[other]
      }
    }
  }

  clear(): void {
    for (const polygon of this.reached) this.parents[polygon] = NO_POLYGON
  }
}

/** Gives all polygons that are joined by their edges one number, and keeps that up at the cost of the smaller part of a split. */
export class IslandLabels {
  private labels = new Int32Array(0)
  /** By label: one that it has been joined to, or itself. */
  private joined: number[] = []
  private parents = new Int32Array(0)
  private fronts = new Int32Array(0)

  constructor(private readonly polygons: Polygons) {}

  islandOf(polygon: number): number {
    return rootOf(this.joined, this.labels[polygon])
  }

  /** Call this before the polygons are removed. For each group of them that touch, it lists the others around that. */
  shoresOf(removed: readonly number[]): number[][] {
    const [all, left] = [new Set(removed), new Set(removed)]
    const shores: number[][] = []
    for (const first of left) {
      const group = new Set([first])
      for (const polygon of group)
        if (left.delete(polygon)) for (const other of this.polygons.neighboursOf(polygon)) group.add(other)
      shores.push([...group].filter((polygon) => !all.has(polygon)))
    }
    return shores
  }

  update(added: readonly number[], shores: readonly number[][]): void {
    this.makeRoom()
    const { labels, joined } = this
    const floods = new Floods(this.polygons, this.parents, this.fronts)
    for (const polygon of added) labels[polygon] = NO_LABEL
    for (const polygon of [added, ...shores].flat()) floods.start(polygon)
    do floods.spread()
    while (this.maySplit(floods, shores))

    // One that still spreads is part of an island that stays as it is, so only its new polygons need a label.
    const labelOf = new Map<number, number>()
    for (let at = 0, last = NO_POLYGON, label = NO_LABEL; at < floods.reached.length; at++) {
      const polygon = floods.reached[at]
      const flood = floods.floodOf(polygon)
      if (flood !== last && !labelOf.has(flood)) labelOf.set(flood, joined.push(joined.length) - 1)
      if (flood !== last) label = labelOf.get((last = flood))!
      if (labels[polygon] === NO_LABEL || floods.hasEnded(flood)) labels[polygon] = label
      else joined[rootOf(joined, labels[polygon])] = rootOf(joined, label)
    }
    floods.clear()
    if (joined.length > 2 * labels.length) this.renumber()
  }

  copy(polygons: Polygons): IslandLabels {
    return Object.assign(new IslandLabels(polygons), { labels: this.labels.slice(), joined: this.joined.slice() })
  }

  /** Whether two floods that still spread were joined by the removed polygons, perhaps by way of floods that have ended. */
  private maySplit(floods: Floods, shores: readonly number[][]): boolean {
    const ties = shores.map((_, shore) => shore)
    const shoreOf = new Map<number, number>()
    for (const [shore, polygons] of shores.entries()) {
      for (const flood of polygons.map((polygon) => floods.floodOf(polygon))) {
        if (!floods.hasEnded(flood)) continue
        ties[rootOf(ties, shoreOf.get(flood) ?? shore)] = rootOf(ties, shore)
        shoreOf.set(flood, shore)
      }
    }
    const spreading = new Map<number, number>()
    return shores.some((polygons, shore) =>
      polygons.some((polygon) => {
        const [flood, tie] = [floods.floodOf(polygon), rootOf(ties, shore)]
        if (floods.hasEnded(flood)) return false
        if (!spreading.has(tie)) spreading.set(tie, flood)
        return spreading.get(tie) !== flood
      }),
    )
  }

  private makeRoom(): void {
    const { length } = this.polygons.name
    if (this.parents.length >= length) return
    const labels = new Int32Array(length)
    labels.set(this.labels)
    this.labels = labels
    this.parents = new Int32Array(length).fill(NO_POLYGON)
    this.fronts = new Int32Array(length)
  }

  /** Drops the labels that are no longer used. */
  private renumber(): void {
    const fresh = new Map<number, number>()
    for (let polygon = 0; polygon < this.polygons.count; polygon++) {
      const island = this.islandOf(polygon)
      if (!fresh.has(island)) fresh.set(island, fresh.size)
      this.labels[polygon] = fresh.get(island)!
    }
    this.joined = [...fresh.values()]
  }
}
