import { NO_DISTRICT, type Districts } from './districts.ts'
import type { Polygons } from './polygons.ts'

const NO_LABEL = -1

/** Union-find: the root of the set that `member` is in. */
function rootOf(parents: Int32Array | number[], member: number): number {
  let at = member
  while (parents[at] !== at) at = parents[at] = parents[parents[at]]
  return at
}

/**
 * Flood fills that spread from many districts at once, and merge where they meet. Each is identified by one of its
 * districts.
 */
class Floods {
  readonly reached: number[] = []
  private done = 0

  /** Both arrays are by district. `parents` must be all `NO_DISTRICT`, and `clear` leaves it so. */
  constructor(
    private readonly districts: Districts,
    private readonly parents: Int32Array,
    private readonly fronts: Int32Array,
  ) {}

  start(district: number): void {
    if (this.parents[district] !== NO_DISTRICT) return
    this.reached.push((this.parents[district] = district))
    this.fronts[district] = 1
  }

  floodOf(district: number): number {
    return rootOf(this.parents, district)
  }

  /** A flood that has ended has covered a whole island. */
  hasEnded(flood: number): boolean {
    return this.fronts[flood] === 0
  }

  /** Spreads from all the districts that have been reached so far, and from a quarter as many more. */
  spread(): void {
    const { reached, parents, fronts } = this
    const { neighbours } = this.districts
    for (const end = reached.length + (reached.length >> 2); this.done < Math.min(end, reached.length); this.done++) {
      const district = reached[this.done]
      const flood = rootOf(parents, district)
      fronts[flood]--
      const around = neighbours[district]
      for (let at = 0; at < around.length; at++) {
        this.start(around[at])
        const other = rootOf(parents, around[at])
        if (other === flood) continue
        parents[other] = flood
        fronts[flood] += fronts[other]
      }
    }
  }

  clear(): void {
    for (const district of this.reached) this.parents[district] = NO_DISTRICT
  }
}

/**
 * Gives each island, a set of polygons connected by their edges, a number. When an island splits, the update costs in
 * proportion to the smaller part.
 */
export class IslandLabels {
  /** By district. */
  private labels = new Int32Array(0)
  /** By label: a label that it has been merged into, or itself. */
  private joined: number[] = []
  private parents = new Int32Array(0)
  private fronts = new Int32Array(0)

  constructor(private readonly districts: Districts) {}

  islandOf(polygon: number): number {
    return rootOf(this.joined, this.labels[this.districts.of[polygon]])
  }

  /** Takes the added and removed polygons. Call it after stitching. */
  update(addedPolygons: readonly number[], removedPolygons: readonly number[]): void {
    const { added, shores } = this.districts.update(addedPolygons, removedPolygons)
    this.makeRoom()
    const { labels, joined } = this
    const floods = new Floods(this.districts, this.parents, this.fronts)
    for (const district of added) labels[district] = NO_LABEL
    for (const district of [added, ...shores].flat()) floods.start(district)
    do floods.spread()
    while (this.maySplit(floods, shores))

    // A flood that is still spreading lies in an island that keeps its labels, so only its new districts need one.
    const labelOf = new Map<number, number>()
    for (let at = 0, last = NO_DISTRICT, label = NO_LABEL; at < floods.reached.length; at++) {
      const district = floods.reached[at]
      const flood = floods.floodOf(district)
      if (flood !== last && !labelOf.has(flood)) labelOf.set(flood, joined.push(joined.length) - 1)
      if (flood !== last) label = labelOf.get((last = flood))!
      if (labels[district] === NO_LABEL || floods.hasEnded(flood)) labels[district] = label
      else joined[rootOf(joined, labels[district])] = rootOf(joined, label)
    }
    floods.clear()
    if (joined.length > 2 * labels.length) this.renumber()
  }

  copy(polygons: Polygons): IslandLabels {
    return Object.assign(new IslandLabels(this.districts.copy(polygons)), {
      labels: this.labels.slice(),
      joined: this.joined.slice(),
    })
  }

  /**
   * Whether two floods that still spread were connected by the removed districts, perhaps by way of floods that have
   * ended.
   */
  private maySplit(floods: Floods, shores: readonly number[][]): boolean {
    const ties = shores.map((_, shore) => shore)
    const shoreOf = new Map<number, number>()
    for (const [shore, districts] of shores.entries()) {
      for (const flood of districts.map((district) => floods.floodOf(district))) {
        if (!floods.hasEnded(flood)) continue
        ties[rootOf(ties, shoreOf.get(flood) ?? shore)] = rootOf(ties, shore)
        shoreOf.set(flood, shore)
      }
    }
    const spreading = new Map<number, number>()
    return shores.some((districts, shore) =>
      districts.some((district) => {
        const [flood, tie] = [floods.floodOf(district), rootOf(ties, shore)]
        if (floods.hasEnded(flood)) return false
        if (!spreading.has(tie)) spreading.set(tie, flood)
        return spreading.get(tie) !== flood
      }),
    )
  }

  private makeRoom(): void {
    if (this.parents.length >= this.districts.count) return
    const length = Math.max(2 * this.districts.count, this.labels.length)
    const labels = new Int32Array(length)
    labels.set(this.labels)
    this.labels = labels
    this.parents = new Int32Array(length).fill(NO_DISTRICT)
    this.fronts = new Int32Array(length)
  }

  /** Drops the labels that are no longer used. */
  private renumber(): void {
    const fresh = new Map<number, number>()
    for (let district = 0; district < this.districts.count; district++) {
      const island = rootOf(this.joined, this.labels[district])
      if (!fresh.has(island)) fresh.set(island, fresh.size)
      this.labels[district] = fresh.get(island)!
    }
    this.joined = [...fresh.values()]
  }
}
