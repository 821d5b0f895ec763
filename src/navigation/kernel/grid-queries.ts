// A query has three parts, so that a batch of them can go through each part together and overlap its cache misses.
import type { Crowd } from './crowd.ts'
import { allBits, readInts, WIDTH, writeInts } from './lanes.ts'
import { toInt, type Int } from './numbers.ts'
import { Count, MOST_ROWS } from './rows.ts'

/**
 * A span with more bodies than `HEAP_IN_CELL` for each cell, plus `HEAP_BESIDES`, is a pile-up. Bodies that do not
 * overlap are never that dense.
 */
const HEAP_IN_CELL: Int = 32
const HEAP_BESIDES: Int = 16

function addSpan(crowd: Crowd, at: Int, firstCell: Int, endCell: Int, owner: Int, pick: Int): Int {
  crowd.spanFirst[at] = firstCell
  crowd.spanEnd[at] = endCell
  crowd.spanOwner[at] = owner
  crowd.spanPick[at] = pick
  return at + 1
}

/**
 * Appends the spans of cells that hold all the bodies that touched `area` at the last sort, and returns the new number
 * of spans. Only part of a pile-up is read, which keeps the cost linear. `pick`, any number from 0 on, decides which
 * part.
 */
export function addSpans(crowd: Crowd, spans: Int, owner: Int, pick: Int): Int {
  const area = crowd.area
  for (let size = 0, classes = crowd.counts[Count.Classes]; size < classes; size++) {
    const scale = crowd.cellsPerUnit[size]
    const reach = area.reach + crowd.widest[size]
    const base = crowd.firstCell[size]
    const cells = crowd.cellMask[size] + 1
    const shift = crowd.rowShift[size]
    const left = Math.floor((area.u - reach) * scale)
    const top = Math.floor((area.v - reach) * scale)
    const width = Math.floor((area.u + reach) * scale) - left + 1
    const height = Math.floor((area.v + reach) * scale) - top + 1
    const inRow = 1 << shift
    const inColumn = cells >> shift
    // A position that is not finite has no neighbours.
    if (!(width + height > 0)) continue
    if (width > inRow || height > MOST_ROWS || height > inColumn) {
      spans = addSpan(crowd, spans, base, base + cells, owner, pick)
      continue
    }
    const columns = toInt(width)
    let first = ((toInt(top) << shift) + toInt(left)) & (cells - 1)
    for (let rows = toInt(height); rows > 0; rows--) {
      const end = first + columns
      spans = addSpan(crowd, spans, base + first, base + (end < cells ? end : cells), owner, pick)
      if (end > cells) spans = addSpan(crowd, spans, base, base + end - cells, owner, pick)
      first = (first + inRow) & (cells - 1)
    }
  }
  return spans
}

/** Turns the spans of cells into spans of `sorted`. */
export function openSpans(crowd: Crowd, spans: Int): void {
  for (let span = 0; span < spans; span++) {
    const firstCell = crowd.spanFirst[span]
    const endCell = crowd.spanEnd[span]
    let first = crowd.firstIn[firstCell]
    let end = crowd.firstIn[endCell]
    const most = HEAP_IN_CELL * (endCell - firstCell) + HEAP_BESIDES
    if (end - first > most) {
      first += crowd.spanPick[span] % (end - first - most + 1)
      end = first + most
    }
    crowd.spanFirst[span] = first
    crowd.spanEnd[span] = end
  }
}

/** Appends an opened span's bodies to `found`, with its owner in `owners`, and returns the new length. */
export function takeSpan(crowd: Crowd, span: Int, filled: Int): Int {
  const first = crowd.spanFirst[span]
  const count = crowd.spanEnd[span] - first
  const owner = allBits(crowd.spanOwner[span])
  // Loop once even for an empty span: most spans take one iteration, so the branch is predictable.
  let done = 0
  do {
    writeInts(crowd.found, filled + done, readInts(crowd.sorted, first + done))
    writeInts(crowd.owners, filled + done, owner)
    done += WIDTH
  } while (done < count)
  return filled + count
}

/** Lists in `found`, once each, the bodies that touched `area` at the last sort, among some others. Returns how many. */
export function findBodies(crowd: Crowd, owner: Int, pick: Int): Int {
  const spans = addSpans(crowd, 0, owner, pick)
  openSpans(crowd, spans)
  let filled = 0
  for (let span = 0; span < spans; span++) filled = takeSpan(crowd, span, filled)
  return filled
}
