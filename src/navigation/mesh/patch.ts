import type { Box } from '../shapes/box.ts'
import type { Polygons } from './polygons.ts'

/** A patch is divided into this many bands along each axis. It is also the number of bits in a mask. */
export const BANDS = 32

/** Keeps a number of steps within the integers that V8 never boxes, even after a subtraction. */
export const MOST_STEPS = 1 << 28

/** A cell, or a part of one. It has either two halves or polygons. It never changes, so copies of a carving share it. */
export class Patch {
  // The box again, in whole steps. V8 stores integers inside the object, whereas each float would cost another cache
  // miss.
  readonly left: number
  readonly top: number
  readonly right: number
  readonly bottom: number
  readonly first: Patch | undefined
  readonly second: Patch | undefined
  /**
   * Made on first use. For each 32 polygons: a mask for each band along `u`, of the polygons whose boxes reach into it;
   * the same along `v`; and then the polygons' numbers.
   */
  bands: Int32Array | undefined = undefined

  constructor(
    readonly box: Box,
    readonly polygons: readonly number[],
    /** The length of a step. */
    step: number,
    first?: Patch,
    second?: Patch,
  ) {
    this.left = Math.floor(box.leastU / step) | 0
    this.top = Math.floor(box.leastV / step) | 0
    this.right = Math.floor(box.mostU / step) | 0
    this.bottom = Math.floor(box.mostV / step) | 0
    this.first = first
    this.second = second
  }

  /** The band along `u` of a place that is given in steps. */
  columnAt(u: number): number {
    return ((BANDS * (Math.max(this.left, Math.min(this.right, u)) - this.left)) / (this.right - this.left + 1)) | 0
  }

  rowAt(v: number): number {
    return ((BANDS * (Math.max(this.top, Math.min(this.bottom, v)) - this.top)) / (this.bottom - this.top + 1)) | 0
  }

  makeBands({ leastU, leastV, mostU, mostV }: Polygons, step: number): Int32Array {
    const { polygons } = this
    const bands = new Int32Array(3 * BANDS * Math.ceil(polygons.length / BANDS))
    for (let at = 0; at < polygons.length; at++) {
      const polygon = polygons[at]
      const start = 3 * (at - (at % BANDS))
      const bit = 1 << (at % BANDS)
      const lastColumn = this.columnAt(Math.floor(mostU[polygon] / step) | 0)
      const lastRow = this.rowAt(Math.floor(mostV[polygon] / step) | 0)
      for (let column = this.columnAt(Math.floor(leastU[polygon] / step) | 0); column <= lastColumn; column++)
        bands[start + column] |= bit
      for (let row = this.rowAt(Math.floor(leastV[polygon] / step) | 0); row <= lastRow; row++)
        bands[start + BANDS + row] |= bit
      bands[start + 2 * BANDS + (at % BANDS)] = polygon
    }
    return (this.bands = bands)
  }
}
