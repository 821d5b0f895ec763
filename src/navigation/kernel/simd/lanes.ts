// ../lanes.ts says what each of these does.
import { addressOf, Bytes, Floats, Ints } from './numbers'

export const WIDTH: i32 = 4

export type Lanes = v128
export type Bits = v128

export function all(value: f64): v128 {
  return f32x4.splat(f32(value))
}

export function allBits(value: i32): v128 {
  return i32x4.splat(value)
}

export function read(array: Floats, at: i32): v128 {
  return v128.load(addressOf(array, at))
}

export function readInts(array: Ints, at: i32): v128 {
  return v128.load(addressOf(array, at))
}

export function readBytes(array: Bytes, at: i32): v128 {
  return i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(changetype<usize>(array) + at)))
}

export function write(array: Floats, at: i32, values: v128): void {
  v128.store(addressOf(array, at), values)
}

export function writeInts(array: Ints, at: i32, values: v128): void {
  v128.store(addressOf(array, at), values)
}

export function writeBytes(array: Bytes, at: i32, values: v128): void {
  const halves = i16x8.narrow_i32x4_u(values, values)
  v128.store32_lane(changetype<usize>(array) + at, i8x16.narrow_i16x8_u(halves, halves), 0)
}

/** Half of a transposition. The optimiser shares the loads and the first shuffles among the fields. */
function fieldOf(a: v128, b: v128, c: v128, d: v128, field: i32): v128 {
  const first = field & 2 ? v128.shuffle<f32>(a, b, 2, 6, 3, 7) : v128.shuffle<f32>(a, b, 0, 4, 1, 5)
  const second = field & 2 ? v128.shuffle<f32>(c, d, 2, 6, 3, 7) : v128.shuffle<f32>(c, d, 0, 4, 1, 5)
  return field & 1 ? v128.shuffle<f64>(first, second, 1, 3) : v128.shuffle<f64>(first, second, 0, 2)
}

function quarterOf(table: Floats, row: i32, field: i32): v128 {
  return read(table.row(row * 8), field & ~3)
}

export function gather(table: Floats, rows: Ints, at: i32, field: i32): v128 {
  const a = quarterOf(table, rows[at], field)
  const b = quarterOf(table, rows.row(at)[1], field)
  const c = quarterOf(table, rows.row(at)[2], field)
  return fieldOf(a, b, c, quarterOf(table, rows.row(at)[3], field), field)
}

export function readRows(table: Floats, row: i32, field: i32): v128 {
  const a = quarterOf(table, row, field)
  const b = quarterOf(table.row(row * 8), 1, field)
  const c = quarterOf(table.row(row * 8), 2, field)
  return fieldOf(a, b, c, quarterOf(table.row(row * 8), 3, field), field)
}

export function writeRows(table: Floats, row: i32, field: i32, a: v128, b: v128, c: v128, d: v128): void {
  const first = addressOf(table, row * 8 + field)
  const lowAB = v128.shuffle<f32>(a, b, 0, 4, 1, 5)
  const lowCD = v128.shuffle<f32>(c, d, 0, 4, 1, 5)
  const highAB = v128.shuffle<f32>(a, b, 2, 6, 3, 7)
  const highCD = v128.shuffle<f32>(c, d, 2, 6, 3, 7)
  v128.store(first, v128.shuffle<f64>(lowAB, lowCD, 0, 2))
  v128.store(first, v128.shuffle<f64>(lowAB, lowCD, 1, 3), 32)
  v128.store(first, v128.shuffle<f64>(highAB, highCD, 0, 2), 64)
  v128.store(first, v128.shuffle<f64>(highAB, highCD, 1, 3), 96)
}

function addToRow(table: Floats, row: i32, field: i32, values: v128): void {
  write(table.row(row * 8), field, f32x4.add(read(table.row(row * 8), field), values))
}

export function addToPairs(
  table: Floats,
  firsts: Ints,
  seconds: Ints,
  at: i32,
  field: i32,
  u: v128,
  v: v128,
  ofFirst: v128,
  ofSecond: v128,
): void {
  const firstU = f32x4.neg(f32x4.mul(u, ofFirst))
  const firstV = f32x4.neg(f32x4.mul(v, ofFirst))
  const secondU = f32x4.mul(u, ofSecond)
  const secondV = f32x4.mul(v, ofSecond)
  const none = f32x4.splat(0)
  addToRow(table, firsts.row(at)[0], field, fieldOf(firstU, firstV, ofFirst, none, 0))
  addToRow(table, seconds.row(at)[0], field, fieldOf(secondU, secondV, ofSecond, none, 0))
  addToRow(table, firsts.row(at)[1], field, fieldOf(firstU, firstV, ofFirst, none, 1))
  addToRow(table, seconds.row(at)[1], field, fieldOf(secondU, secondV, ofSecond, none, 1))
  addToRow(table, firsts.row(at)[2], field, fieldOf(firstU, firstV, ofFirst, none, 2))
  addToRow(table, seconds.row(at)[2], field, fieldOf(secondU, secondV, ofSecond, none, 2))
  addToRow(table, firsts.row(at)[3], field, fieldOf(firstU, firstV, ofFirst, none, 3))
  addToRow(table, seconds.row(at)[3], field, fieldOf(secondU, secondV, ofSecond, none, 3))
}

export function asLanes(bits: v128): v128 {
  return f32x4.convert_i32x4_s(bits)
}

export function plus(a: v128, b: v128): v128 {
  return f32x4.add(a, b)
}

export function minus(a: v128, b: v128): v128 {
  return f32x4.sub(a, b)
}

export function times(a: v128, b: v128): v128 {
  return f32x4.mul(a, b)
}

export function over(a: v128, b: v128): v128 {
  return f32x4.div(a, b)
}

export function root(a: v128): v128 {
  return f32x4.sqrt(a)
}

export function lesser(a: v128, b: v128): v128 {
  return f32x4.pmin(a, b)
}

export function greater(a: v128, b: v128): v128 {
  return f32x4.pmax(a, b)
}

export function choose(mask: v128, a: v128, b: v128): v128 {
  return v128.bitselect(a, b, mask)
}

export function dot(aU: v128, aV: v128, bU: v128, bV: v128): v128 {
  return f32x4.add(f32x4.mul(aU, bU), f32x4.mul(aV, bV))
}

export function isBelow(a: v128, b: v128): v128 {
  return f32x4.lt(a, b)
}

export function differ(a: v128, b: v128): v128 {
  return f32x4.ne(a, b)
}

export function isBelowBits(a: v128, b: v128): v128 {
  return i32x4.lt_s(a, b)
}

export function hasAny(bits: v128, flags: i32): v128 {
  return i32x4.ne(v128.and(bits, i32x4.splat(flags)), i32x4.splat(0))
}

export function mayBe(_mask: v128): bool {
  return true
}

export function and(a: v128, b: v128): v128 {
  return v128.and(a, b)
}

export function andNot(a: v128, b: v128): v128 {
  return v128.andnot(a, b)
}

export function or(a: v128, b: v128): v128 {
  return v128.or(a, b)
}

export function plusBits(a: v128, b: v128): v128 {
  return i32x4.add(a, b)
}

export function shiftLeft(a: v128, places: i32): v128 {
  return i32x4.shl(a, places)
}

export function enlist(list: Ints, end: i32, first: i32, mask: v128): i32 {
  const lanes = i32x4.bitmask(mask)
  list[end] = first
  list[end + (lanes & 1)] = first + 1
  list[end + popcnt(lanes & 3)] = first + 2
  list[end + popcnt(lanes & 7)] = first + 3
  return end + popcnt(lanes)
}

function signsOfEight(low: v128, high: v128): i32 {
  return i32x4.bitmask(low) | (i32x4.bitmask(high) << 4)
}

export function countOfEight(array: Ints, at: i32): i32 {
  return ctz(signsOfEight(readInts(array, at), readInts(array, at + 4)) | 256)
}

export function isAmongEight(array: Ints, at: i32, value: i32): bool {
  const sought = i32x4.splat(value)
  const matches = signsOfEight(i32x4.eq(readInts(array, at), sought), i32x4.eq(readInts(array, at + 4), sought))
  return ctz(matches) < countOfEight(array, at)
}
