// An array is only the address of its first entry, so nothing checks an index.

export type Int = i32

/** Stores 32-bit floats, but reads and writes them as 64-bit numbers, as a Float32Array does. */
export class Floats {
  row(at: i32): Floats {
    return changetype<Floats>(addressOf(this, at))
  }
  @operator('[]') read(at: i32): f64 {
    return load<f32>(changetype<usize>(this) + (at << 2))
  }
  @operator('[]=') write(at: i32, value: f64): void {
    store<f32>(changetype<usize>(this) + (at << 2), f32(value))
  }
}

export class Doubles {
  @operator('[]') read(at: i32): f64 {
    return load<f64>(changetype<usize>(this) + (at << 3))
  }
  @operator('[]=') write(at: i32, value: f64): void {
    store<f64>(changetype<usize>(this) + (at << 3), value)
  }
}

export class Ints {
  row(at: i32): Ints {
    return changetype<Ints>(addressOf(this, at))
  }
  @operator('[]') read(at: i32): i32 {
    return load<i32>(changetype<usize>(this) + (at << 2))
  }
  @operator('[]=') write(at: i32, value: i32): void {
    store<i32>(changetype<usize>(this) + (at << 2), value)
  }
}

export class Bytes {
  @operator('[]') read(at: i32): i32 {
    return load<u8>(changetype<usize>(this) + at)
  }
  @operator('[]=') write(at: i32, value: i32): void {
    store<u8>(changetype<usize>(this) + at, value)
  }
}

/** The address of an entry in an array of 4-byte entries. */
export function addressOf<Column>(array: Column, at: i32): usize {
  return changetype<usize>(array) + (at << 2)
}

export function oneIf(condition: bool): i32 {
  return i32(condition)
}

/** Adding this leaves a whole number in the low bits of a float, which is quicker than a conversion. */
const ALIGNMENT: f64 = 6755399441055744

export function toInt(value: f64): i32 {
  return i32(reinterpret<i64>(value + ALIGNMENT)) & -i32(abs(value) < 1e15)
}

export function bitLength(value: i32): i32 {
  return 32 - clz(value)
}

export function clearInts(array: Ints, end: i32): void {
  memory.fill(addressOf(array, 0), 0, end << 2)
}

export function moveInts(array: Ints, to: i32, first: i32, end: i32): void {
  memory.copy(addressOf(array, to), addressOf(array, first), (end - first) << 2)
}

export function moveFloats(array: Floats, to: i32, first: i32, end: i32): void {
  moveInts(changetype<Ints>(array), to, first, end)
}

export function peek(array: Floats, at: i32): i32 {
  return load<i32>(addressOf(array, at))
}

export function fetchRange<Column>(array: Column, first: i32, end: i32, bytesEach: i32): i32 {
  const last = changetype<usize>(array) + end * bytesEach
  let sum = 0
  for (let at = changetype<usize>(array) + first * bytesEach; at < last; at += 64) sum ^= load<i32>(at)
  return sum
}

export function min(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmin(f64x2.splat(a), f64x2.splat(b)), 0)
}

export function max(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmax(f64x2.splat(a), f64x2.splat(b)), 0)
}
