// A counting sort of bodies into cells, row by row. The table of cells wraps around, and so fits any level.
import type { Crowd } from './crowd.ts'
import { bitLength, clearInts, max, toInt, type Int } from './numbers.ts'
import { Body, Count, LOOKS_PER_SECOND, MOST_CLASSES, NOBODY } from './rows.ts'

const CLASS_RATIO: number = 2
const CELL_RADII = 5.2
/**
 * Cells are sized for at least this share of the mean radius, or most queries would cover the whole class of tiny
 * bodies.
 */
const LEAST_OF_MEAN = 0.125
const NO_CLASS: Int = MOST_CLASSES

/**
 * At least two cells for each body, and enough that the bodies of a small class seldom share a cell with a distant
 * body.
 */
function tableBits(count: Int, total: Int): Int {
  return bitLength((2 * count - 1) | (total >> 2) | 255)
}

/**
 * Sorts bodies into size classes, leaving out those of radius 0. Call it before a sort if a body was added or removed,
 * or a radius changed.
 */
export function classify(crowd: Crowd): void {
  const navigators = crowd.counts[Count.Navigators]
  let total = 0
  let radii: number = 0
  let smallest: number = Infinity
  for (let turn = 0; turn < navigators; turn++) {
    const radius = crowd.radius[crowd.navigators[turn]]
    crowd.classOf[turn] = NO_CLASS
    if (!(radius > 0)) continue
    total++
    radii += radius
    if (radius < smallest) smallest = radius
  }
  let size = 0
  let cells = 0
  for (; smallest < Infinity; size++) {
    let limit = smallest * CLASS_RATIO
    if (size + 1 === MOST_CLASSES) limit = Infinity
    smallest = Infinity
    let widest: number = 0
    let count = 0
    for (let turn = 0; turn < navigators; turn++) {
      if (crowd.classOf[turn] !== NO_CLASS) continue
      const radius = crowd.radius[crowd.navigators[turn]]
      if (!(radius > 0)) continue
      if (radius <= limit) {
        crowd.classOf[turn] = size
        count++
        if (radius > widest) widest = radius
      } else if (radius < smallest) smallest = radius
    }
    const bits = tableBits(count, total)
    crowd.widest[size] = widest
    crowd.cellsPerUnit[size] = 1 / (CELL_RADII * max(widest, (radii / total) * LEAST_OF_MEAN))
    crowd.firstCell[size] = cells
    crowd.cellMask[size] = (1 << bits) - 1
    crowd.rowShift[size] = (bits + 1) >> 1
    cells += 1 << bits
  }
  crowd.counts[Count.Classes] = size
  crowd.counts[Count.Cells] = cells
}

/** Each body is sorted by where it will be half way to the next sort. */
export function notePlaces(crowd: Crowd): void {
  const bodies = crowd.bodies
  for (let turn = 0, count = crowd.counts[Count.Navigators]; turn < count; turn++) {
    const eid = crowd.navigators[turn]
    const body = eid * Body.Size
    crowd.sortedU[eid] = bodies[body + Body.U] + bodies[body + Body.VelocityU] * (0.5 / LOOKS_PER_SECOND)
    crowd.sortedV[eid] = bodies[body + Body.V] + bodies[body + Body.VelocityV] * (0.5 / LOOKS_PER_SECOND)
  }
}

function findCells(crowd: Crowd, navigators: Int): void {
  for (let turn = 0; turn < navigators; turn++) {
    const eid = crowd.navigators[turn]
    const size = crowd.classOf[turn]
    crowd.cellOf[turn] = NOBODY
    if (size === NO_CLASS) continue
    const scale = crowd.cellsPerUnit[size]
    const row = toInt(Math.floor(crowd.sortedV[eid] * scale)) << crowd.rowShift[size]
    const cell = (row + toInt(Math.floor(crowd.sortedU[eid] * scale))) & crowd.cellMask[size]
    crowd.cellOf[turn] = crowd.firstCell[size] + cell
  }
}

/** Each loop's body is short, so that its cache misses overlap. */
export function sortGrid(crowd: Crowd): void {
  const firstIn = crowd.firstIn
  const cellOf = crowd.cellOf
  const navigators = crowd.counts[Count.Navigators]
  const cells = crowd.counts[Count.Cells]
  findCells(crowd, navigators)
  clearInts(firstIn, cells + 1)
  for (let turn = 0; turn < navigators; turn++) {
    const cell = cellOf[turn]
    if (cell !== NOBODY) firstIn[cell] += 1
  }
  for (let cell = 0, sum = 0; cell <= cells; cell++) {
    sum = (sum + firstIn[cell]) | 0
    firstIn[cell] = sum
  }
  // Backwards, so that each cell's count runs down to its first index, and its bodies are in ascending order of id.
  for (let turn = navigators - 1; turn >= 0; turn--) {
    const cell = cellOf[turn]
    if (cell === NOBODY) continue
    const place = firstIn[cell] - 1
    firstIn[cell] = place
    crowd.sorted[place] = crowd.navigators[turn]
  }
}
