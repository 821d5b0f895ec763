import type { SpotColumns } from '../base/spot.ts'

/** In a crush a navigator looks at only this many others, which keeps a frame's cost linear. */
const MOST_LOOKS = 24

export interface Discs {
  position: SpotColumns
  radius: Float32Array
  /** The mean of all the radii above 0 that were ever given. The grid's cells are made to fit it. */
  usualRadius: { mean: number }
}

/** At least four cells for each navigator, so that few who are far apart share one. */
const sideBitsFor = (navigators: number): number => Math.max(4, (33 - Math.clz32(Math.max(1, navigators) * 4 - 1)) >> 1)

/**
 * Returns a function that calls `meet` once for each two navigators that overlap, seen from above. Its grid wraps around,
 * and so fits any level. A closure, because V8 builds the addresses of its constant arrays into the code.
 */
export function createContactFinder(
  { position: { u, v }, radius, usualRadius }: Discs,
  meet: (eid: number, other: number) => void,
): (navigators: ArrayLike<number>) => void {
  const firstInCell = new Int32Array(1 << (2 * sideBitsFor(radius.length)))
  const nextInCell = new Int32Array(radius.length)
  const large = new Int32Array(radius.length)
  const grid = { sideBits: 0, cellsPerMetre: NaN, widest: NaN }

  /** Returns the looks that are left. */
  const meetAll = (eid: number, first: number, looks: number): number => {
    for (let other = first; other >= 0 && looks > 0; other = nextInCell[other], looks--) {
      const du = u[eid] - u[other]
      const dv = v[eid] - v[other]
      const apart = radius[eid] + radius[other]
      if (du * du + dv * dv < apart * apart) meet(eid, other)
    }
    return looks
  }

  /** Each meets those who are in the grid already. Returns how many were too large, and left for later. */
  const enterOrdinary = (navigators: ArrayLike<number>): number => {
    const { sideBits, widest } = grid
    const halvesPerMetre = 2 * grid.cellsPerMetre
    const mask = (1 << sideBits) - 1
    let largeCount = 0
    for (let index = 0; index < navigators.length; index++) {
      const eid = navigators[index]
      if (!(radius[eid] > 0 && radius[eid] <= widest)) {
        if (radius[eid] > 0) large[largeCount++] = eid
        continue
      }
      // All who can touch it are in its own cell and the three around the nearest corner of that.
      const halfU = Math.floor(u[eid] * halvesPerMetre) | 0
      const halfV = Math.floor(v[eid] * halvesPerMetre) | 0
      const column = (halfU >> 1) & mask
      const row = ((halfV >> 1) & mask) << sideBits
      const otherColumn = ((halfU >> 1) + ((halfU & 1) << 1) - 1) & mask
      const otherRow = (((halfV >> 1) + ((halfV & 1) << 1) - 1) & mask) << sideBits
      const own = firstInCell[row | column]
      const beside = firstInCell[row | otherColumn]
      const above = firstInCell[otherRow | column]
      const across = firstInCell[otherRow | otherColumn]
      nextInCell[eid] = own
      firstInCell[row | column] = eid
      if ((own & beside & above & across) !== -1)
        meetAll(eid, across, meetAll(eid, above, meetAll(eid, beside, meetAll(eid, own, MOST_LOOKS))))
    }
    return largeCount
  }

  const enterLarge = (eid: number): void => {
    const { sideBits, cellsPerMetre } = grid
    const mask = (1 << sideBits) - 1
    const across = u[eid] * cellsPerMetre
    const down = v[eid] * cellsPerMetre
    const reach = Math.min((mask - 1) / 2, (radius[eid] + grid.widest) * cellsPerMetre)
    if (!(Math.abs(across) + Math.abs(down) < 1 << 30)) return
    for (let row = Math.floor(down - reach); row <= down + reach; row++) {
      for (let column = Math.floor(across - reach); column <= across + reach; column++)
        meetAll(eid, firstInCell[((row & mask) << sideBits) | (column & mask)], MOST_LOOKS)
    }
    const cell = ((Math.floor(down) & mask) << sideBits) | (Math.floor(across) & mask)
    nextInCell[eid] = firstInCell[cell]
    firstInCell[cell] = eid
    grid.widest = Math.max(grid.widest, radius[eid])
  }

  return (navigators) => {
    if (usualRadius.mean === 0) return
    // The few who are larger than this go in last, so that only they have to look further.
    grid.widest = 1.15 * usualRadius.mean
    grid.cellsPerMetre = 1 / (4 * grid.widest)
    grid.sideBits = sideBitsFor(navigators.length)
    firstInCell.fill(-1, 0, 1 << (2 * grid.sideBits))
    const largeCount = enterOrdinary(navigators)
    for (let index = 0; index < largeCount; index++) enterLarge(large[index])
  }
}
