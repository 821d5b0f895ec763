import type { Column } from '../../program/columns.ts'
import { isWithin, limitsOf, refuseNumber, type Limits } from './limits.ts'

/** A typed array, or a plain array of numbers. */
export interface NumberArray {
  [index: number]: number
  readonly length: number
}

export const isNumberArray = (value: unknown): value is NumberArray => Array.isArray(value) || ArrayBuffer.isView(value)

const TYPED_ARRAYS = { u8: Uint8Array, i32: Int32Array, f32: Float32Array, f64: Float64Array }

/**
 * Filled with the column's initial value. A column of references is typed as numbers, but only its own accessor reads
 * it.
 */
export function newArray({ storage, initial }: Column, length: number): NumberArray {
  if (storage === 'reference') return Array.from({ length }, () => initial as number)
  return new TYPED_ARRAYS[storage](length).fill(initial as number)
}

export function resized(data: NumberArray, column: Column, length: number): NumberArray {
  const grown = newArray(column, length)
  if (Array.isArray(grown)) return Object.assign(grown, data)
  ;(grown as Float64Array).set(data)
  return grown
}

/** The current row of a column. One cursor serves many cells, so moving to the next agent is a single store. */
export class Cursor {
  index = 0
}

/** One column, as seen from the agent that is being ticked. `data` changes when the column grows or is bound. */
export class Cell {
  limits!: Limits
  /**
   * A value of at least this needs no further check. -Infinity for an array of floats, and otherwise NaN, so that all
   * are checked.
   */
  safeFrom = NaN
  /** The name of the key or the field that is written through this cell, for errors. */
  name = ''

  constructor(
    public data: NumberArray,
    public cursor: Cursor,
  ) {
    this.limitTo(limitsOf(data))
  }

  limitTo(limits: Limits): void {
    this.limits = limits
    this.safeFrom = limits.isWhole ? NaN : -Infinity
  }

  check(value: number): void {
    if (!isWithin(this.limits, value)) refuseNumber(this.name, value, this.limits, this.data)
  }

  // These stay tiny so that V8 always inlines them, and a float is never boxed on its way to a leaf. The caller must
  // check a value from game code before setting it.

  get value(): number {
    return this.data[this.cursor.index]
  }

  set value(value: number) {
    this.data[this.cursor.index] = value
  }
}
