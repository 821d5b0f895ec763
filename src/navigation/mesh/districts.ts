import { NO_POLYGON } from '../base/spot.ts'
import { Blocks } from './blocks.ts'
import { Beyond, Edge, type Polygons } from './polygons.ts'

export const NO_DISTRICT = -1

/** How one update changed the districts. */
export interface Redrawing {
  added: number[]
  /** For each group of adjacent removed districts: the remaining districts that bordered it. */
  shores: number[][]
}

/** An update that is under way. */
interface Draft {
  /** The polygons that have lost their district, or are new. */
  loose: number[]
  dissolved: Set<number>
  drawn: Set<number>
  /** Pairs of a new district, and a polygon just outside it. */
  borders: number[]
}

/**
 * Groups the connected polygons within each square of the level, since a flood fill over districts takes far fewer
 * steps than one over polygons. Districts' numbers and borders depend on past changes, but what is connected to what
 * does not.
 */
export class Districts {
  /** By polygon: its district, and the next polygon in that district. */
  of = new Int32Array(0)
  private next = new Int32Array(0)
  // By district. A list never changes, so copies share it.
  neighbours: (readonly number[])[] = []
  private first: number[] = []
  private numbers = new Blocks()

  constructor(
    private readonly polygons: Polygons,
    /** The side of a square. */
    private readonly side: number,
  ) {}

  /** One more than the highest number so far. */
  get count(): number {
    return this.numbers.end
  }

  /** Call this once the polygons have been stitched, and before the numbers of the removed ones are used again. */
  update(added: readonly number[], removed: readonly number[]): Redrawing {
    this.makeRoom()
    const draft: Draft = { loose: added.slice(), dissolved: new Set(), drawn: new Set(), borders: [] }
    const { loose, dissolved, drawn, borders } = draft
    for (const polygon of added) this.of[polygon] = NO_DISTRICT
    for (const polygon of removed) this.dissolve(this.of[polygon], draft)
    const gone = new Set(removed)
    for (let at = 0; at < loose.length; at++)
      if (this.of[loose[at]] === NO_DISTRICT && !gone.has(loose[at])) this.draw(loose[at], draft)
    const shores = this.shoresOf(dissolved)
    for (const district of new Set(shores.flat()))
      this.neighbours[district] = this.neighbours[district].filter((other) => !dissolved.has(other))
    for (let at = 0; at < borders.length; at += 2) this.join(borders[at], this.of[borders[at + 1]])
    for (const district of dissolved) this.numbers.giveBack(district, district + 1)
    return { added: [...drawn], shores }
  }

  copy(polygons: Polygons): Districts {
    return Object.assign(new Districts(polygons, this.side), {
      of: this.of.slice(),
      next: this.next.slice(),
      neighbours: this.neighbours.slice(),
      first: this.first.slice(),
      numbers: this.numbers.copy(),
    })
  }

  private dissolve(district: number, { loose, dissolved }: Draft): void {
    if (district === NO_DISTRICT) return
    dissolved.add(district)
    for (let polygon = this.first[district]; polygon !== NO_POLYGON; polygon = this.next[polygon]) {
      this.of[polygon] = NO_DISTRICT
      loose.push(polygon)
    }
  }

  /**
   * Makes a district of all the polygons connected to `start` within its square. It absorbs older districts, or
   * districts would get ever smaller.
   */
  private draw(start: number, draft: Draft): void {
    const { drawn, borders } = draft
    const { of, next, side } = this
    const { spans, beyond, leastU, leastV } = this.polygons
    const district = this.numbers.take(1)
    const column = Math.floor(leastU[start] / side)
    const row = Math.floor(leastV[start] / side)
    drawn.add(district)
    this.first[district] = start
    this.neighbours[district] = []
    of[start] = district
    next[start] = NO_POLYGON
    for (let polygon = start, last = start; polygon !== NO_POLYGON; polygon = next[polygon]) {
      for (let edge = spans[2 * polygon]; edge < spans[2 * polygon + 1]; edge += Edge.Size) {
        const other = beyond[2 * edge + Beyond.Across]
        if (other === NO_POLYGON || of[other] === district) continue
        const isInSquare = Math.floor(leastU[other] / side) === column && Math.floor(leastV[other] / side) === row
        if (!isInSquare || (of[other] !== NO_DISTRICT && drawn.has(of[other]))) {
          borders.push(district, other)
          continue
        }
        this.dissolve(of[other], draft)
        of[other] = district
        next[other] = NO_POLYGON
        last = next[last] = other
      }
    }
  }

  private shoresOf(dissolved: ReadonlySet<number>): number[][] {
    const left = new Set(dissolved)
    const shores: number[][] = []
    for (const first of left) {
      const group = new Set([first])
      for (const district of group)
        if (left.delete(district)) for (const other of this.neighbours[district]) group.add(other)
      shores.push([...group].filter((district) => !dissolved.has(district)))
    }
    return shores
  }

  private join(district: number, other: number): void {
    const { neighbours } = this
    if (other === district || neighbours[district].includes(other)) return
    neighbours[district] = [...neighbours[district], other]
    neighbours[other] = [...neighbours[other], district]
  }

  private makeRoom(): void {
    const { length } = this.polygons.name
    if (this.of.length >= length) return
    for (const name of ['of', 'next'] as const) {
      const longer = new Int32Array(length)
      longer.set(this[name])
      this[name] = longer
    }
  }
}
