import { Hash } from '../../engine/base/index.ts'
import { WALL } from './areas.ts'

/** The sheet of the smallest agents, with no area barred. Every level has it. */
export const OPEN_SHEET = 0

/**
 * The polygons on which one kind of agent can stand. The sheets of a level lie side by side in one table and never
 * touch, so that walking and searching need not know of sizes or barred areas.
 */
export interface Sheet {
  /** Depends on the order in which sheets were asked for, so it must never be saved. */
  readonly index: number
  /** A hash of the fields below. */
  readonly name: number
  readonly radius: number
  /** Flags the areas that count as walls. */
  readonly barred: Uint8Array
  /** Whether any area other than the wall is barred. */
  readonly barsAreas: boolean
  /** Whether it has polygons under breakable obstacles. */
  readonly breaks: boolean
}

/** What a sheet depends on, apart from a body's size. */
export type Terms = Pick<Sheet, 'barred' | 'breaks'>

/** A body larger than all the level's agent radii is rounded up to one of this many sizes for each doubling. */
const SIZES_PER_DOUBLING = 4

/** Rounds up to 1, 1.25, 1.5 or 1.75 times a power of two. */
function roundedUp(radius: number): number {
  let power = 1
  while (power > radius) power /= 2
  while (2 * power <= radius) power *= 2
  return (Math.ceil((radius / power) * SIZES_PER_DOUBLING) * power) / SIZES_PER_DOUBLING
}

/** Lists the sheets that have been asked for. */
export class Sheets {
  readonly all: Sheet[] = []
  private readonly byTerms = new WeakMap<Terms, Map<number, Sheet>>()

  /** `radii` are in ascending order. The first also serves bodies up to `usualRadius`. */
  constructor(
    private readonly radii: readonly number[],
    private readonly usualRadius: number,
    areas: number,
  ) {
    const barred = new Uint8Array(areas).fill(1, WALL, WALL + 1)
    this.sheetFor(0, { barred, breaks: true })
  }

  sheetFor(bodyRadius: number, terms: Terms): Sheet {
    const radius = this.sizeOf(Math.fround(bodyRadius))
    const known = this.byTerms.get(terms) ?? new Map<number, Sheet>()
    if (!known.has(radius)) this.byTerms.set(terms, known.set(radius, this.find(radius, terms)))
    return known.get(radius)!
  }

  /** The sheet radius for a body. Navigators' radii are 32-bit floats, so they are compared at that precision. */
  private sizeOf(bodyRadius: number): number {
    if (bodyRadius <= Math.fround(this.usualRadius)) return this.radii[0]
    return this.radii.find((radius) => bodyRadius <= Math.fround(radius)) ?? roundedUp(bodyRadius)
  }

  private find(radius: number, { barred, breaks }: Terms): Sheet {
    const isSame = (sheet: Sheet): boolean =>
      sheet.radius === radius && sheet.breaks === breaks && sheet.barred.every((flag, area) => flag === barred[area])
    const name = new Hash().number(radius).rows(barred, barred.length).word(+breaks).value | 0
    const sheet = { index: this.all.length, name, radius, barred, barsAreas: barred.includes(1, WALL + 1), breaks }
    return this.all.find(isSame) ?? this.all[this.all.push(sheet) - 1]
  }
}
