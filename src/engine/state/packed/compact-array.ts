import { ARRAY_TYPES, type TypedArray } from '../typed-array.ts'

/** A copy of a typed array, bit for bit, in less room than that takes. */
export abstract class CompactArray {
  type: keyof typeof ARRAY_TYPES = 'Int32Array'
  length = 0

  /** Not counting what it shares with other arrays. */
  abstract get byteLength(): number

  /** Writes the first `length` entries of an array that has at least as many. Those after them may change. */
  abstract unpackInto(target: TypedArray): TypedArray

  unpack(): TypedArray {
    return this.unpackInto(new ARRAY_TYPES[this.type](this.length))
  }
}

/** An array as a snapshot holds it. */
export type Kept = TypedArray | CompactArray

export const unpacked = (values: Kept): TypedArray => (values instanceof CompactArray ? values.unpack() : values)
