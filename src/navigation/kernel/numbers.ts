// AssemblyScript gets simd/numbers.ts in place of this file.

/** A 32-bit integer. A plain `number` is a 64-bit float. */
export type Int = number

export type Floats = Float32Array
export type Doubles = Float64Array
export type Ints = Int32Array
export type Bytes = Uint8Array

/** For counting without a branch, which the processor could not predict. */
export const oneIf = (condition: boolean): Int => +condition

/** Converts a whole number to an `Int`. It wraps round, and gives 0 from 1e15 on. */
export const toInt = (value: number): Int => (Math.abs(value) < 1e15 ? value | 0 : 0)

export const bitLength = (value: Int): Int => 32 - Math.clz32(value)

export function clearInts(array: Ints, end: Int): void {
  array.fill(0, 0, end)
}

export function moveInts(array: Ints, to: Int, first: Int, end: Int): void {
  array.copyWithin(to, first, end)
}

export function moveFloats(array: Floats, to: Int, first: Int, end: Int): void {
  array.copyWithin(to, first, end)
}

// In WebAssembly, these two read a float, or an entry in each cache line of a range, only to prefetch it. The cache
// misses of a short loop overlap. Their results must be stored, or the compiler would drop the reads. In JavaScript
// that gains nothing, so they do nothing.
export const peek = (_array: Floats, _at: Int): Int => 0
export const fetchRange = (_array: Floats | Ints | Bytes, _first: Int, _end: Int, _bytesEach: Int): Int => 0

// Unlike `Math.min` and `Math.max`, these take no branch in WebAssembly.
export const min = (a: number, b: number): number => (b < a ? b : a)
export const max = (a: number, b: number): number => (a < b ? b : a)
