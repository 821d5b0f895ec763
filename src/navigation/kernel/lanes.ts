// Arithmetic on several navigators at once. AssemblyScript gets simd/lanes.ts in place of this file, with four lanes.
// Here there is one, and each result is rounded to 32 bits as it is there.
import type { Bytes, Floats, Int, Ints } from './numbers.ts'

const fround = Math.fround

export const WIDTH: Int = 1

/** A float for each lane. */
export type Lanes = number
/** An integer for each lane. As a mask, it is -1 for true and 0 for false. */
export type Bits = number

export const all = (value: number): Lanes => fround(value)
export const allBits = (value: Int): Bits => value

export const read = (array: Floats, at: Int): Lanes => array[at]
export const readInts = (array: Ints, at: Int): Bits => array[at]
export const readBytes = (array: Bytes, at: Int): Bits => array[at]

export function write(array: Floats, at: Int, values: Lanes): void {
  array[at] = values
}

export function writeInts(array: Ints, at: Int, values: Bits): void {
  array[at] = values
}

export function writeBytes(array: Bytes, at: Int, values: Bits): void {
  array[at] = values
}

/** Reads one field of the rows of eight floats that `rows` names from `at` on. */
export const gather = (table: Floats, rows: Ints, at: Int, field: Int): Lanes => table[rows[at] * 8 + field]

/** Reads one field of the rows of eight floats from `row` on. */
export const readRows = (table: Floats, row: Int, field: Int): Lanes => table[row * 8 + field]

/** Writes four fields of the rows of eight floats from `row` on. */
export function writeRows(table: Floats, row: Int, field: Int, a: Lanes, b: Lanes, c: Lanes, d: Lanes): void {
  const at = row * 8 + field
  table[at] = a
  table[at + 1] = b
  table[at + 2] = c
  table[at + 3] = d
}

/**
 * Pushes pairs of rows apart, one pair after the other. From `field` on, adds (-u, -v, 1) times `ofFirst` to the first
 * row, and (u, v, 1) times `ofSecond` to the second.
 */
export function addToPairs(
  table: Floats,
  firsts: Ints,
  seconds: Ints,
  at: Int,
  field: Int,
  u: Lanes,
  v: Lanes,
  ofFirst: Lanes,
  ofSecond: Lanes,
): void {
  const first = firsts[at] * 8 + field
  const second = seconds[at] * 8 + field
  table[first] -= fround(u * ofFirst)
  table[first + 1] -= fround(v * ofFirst)
  table[first + 2] += ofFirst
  table[second] += fround(u * ofSecond)
  table[second + 1] += fround(v * ofSecond)
  table[second + 2] += ofSecond
}

/** Exact for entity ids. */
export const asLanes = (bits: Bits): Lanes => bits

export const plus = (a: Lanes, b: Lanes): Lanes => fround(a + b)
export const minus = (a: Lanes, b: Lanes): Lanes => fround(a - b)
export const times = (a: Lanes, b: Lanes): Lanes => fround(a * b)
export const over = (a: Lanes, b: Lanes): Lanes => fround(a / b)
export const root = (a: Lanes): Lanes => fround(Math.sqrt(a))
export const lesser = (a: Lanes, b: Lanes): Lanes => (b < a ? b : a)
export const greater = (a: Lanes, b: Lanes): Lanes => (a < b ? b : a)
export const choose = (mask: Bits, a: Lanes, b: Lanes): Lanes => (mask ? a : b)
export const dot = (aU: Lanes, aV: Lanes, bU: Lanes, bV: Lanes): Lanes => fround(fround(aU * bU) + fround(aV * bV))

export const isBelow = (a: Lanes, b: Lanes): Bits => (a < b ? -1 : 0)
export const differ = (a: Lanes, b: Lanes): Bits => (a !== b ? -1 : 0)
export const isBelowBits = (a: Bits, b: Bits): Bits => (a < b ? -1 : 0)
export const hasAny = (bits: Bits, flags: Int): Bits => ((bits & flags) !== 0 ? -1 : 0)
/**
 * False only if no lane is true. The SIMD form always returns true, since doing the work is quicker than testing the
 * mask.
 */
export const mayBe = (mask: Bits): boolean => mask !== 0
export const and = (a: Bits, b: Bits): Bits => a & b
export const andNot = (a: Bits, b: Bits): Bits => a & ~b
export const or = (a: Bits, b: Bits): Bits => a | b
export const plusBits = (a: Bits, b: Bits): Bits => (a + b) | 0
export const shiftLeft = (a: Bits, places: Int): Bits => a << places

/**
 * Appends to a list the ids from `first` on whose lanes are true, and returns its new end. It may write one entry past
 * that.
 */
export function enlist(list: Ints, end: Int, first: Int, mask: Bits): Int {
  list[end] = first
  return end - mask
}

/** How many of the eight entries from `at` on come before the first negative one. */
export function countOfEight(array: Ints, at: Int): Int {
  let count = 0
  while (count < 8 && array[at + count] >= 0) count++
  return count
}

export function isAmongEight(array: Ints, at: Int, value: Int): boolean {
  for (let index = at; index < at + 8 && array[index] >= 0; index++) if (array[index] === value) return true
  return false
}
