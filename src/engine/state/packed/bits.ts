import type { TypedArray } from '../typed-array.ts'

/** How many 32-bit words are looked at together. */
export const GROUP = 8

const NO_BUFFER = new ArrayBuffer(0)

/** Views of an array's bits, so that one piece of machine code serves every type, and -0 and NaN stay as they are. */
export class Bits {
  readonly byteLength: number
  /** The array's whole groups. An array that begins within a word has none. */
  readonly words: Int32Array
  /** The same, if they are aligned for it. */
  readonly doubles: Float64Array | undefined
  /** The entries after those. */
  readonly rest: TypedArray
  private heads: Map<number, Int32Array> | undefined

  constructor(data: TypedArray) {
    const { buffer, byteOffset, byteLength } = data
    const length = Math.floor(byteLength / (4 * GROUP)) * GROUP
    this.byteLength = byteLength
    this.words = byteOffset % 4 ? new Int32Array(NO_BUFFER) : new Int32Array(buffer, byteOffset, length)
    this.doubles = byteOffset % 8 ? undefined : new Float64Array(buffer, byteOffset, length / 2)
    this.rest = data.subarray(this.words.byteLength / data.BYTES_PER_ELEMENT)
  }

  /** A view of the first words. Views are cached by length. */
  head(length: number): Int32Array {
    if (length === this.words.length) return this.words
    const heads = (this.heads ??= new Map<number, Int32Array>())
    if (!heads.has(length)) heads.set(length, this.words.subarray(0, length))
    return heads.get(length)!
  }
}

const KNOWN = new WeakMap<TypedArray, Bits>()

/** Cached, since making a view allocates. */
export function bitsOf(data: TypedArray): Bits {
  let bits = KNOWN.get(data)
  if (bits?.byteLength !== data.byteLength) KNOWN.set(data, (bits = new Bits(data)))
  return bits
}
