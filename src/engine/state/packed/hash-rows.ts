import type { Hash } from '../../base/hash.ts'
import { ARRAY_TYPES, type TypedArray } from '../typed-array.ts'
import { bitsOf, GROUP } from './bits.ts'
import { isZero } from './words.ts'

const MAGNITUDE = 0x7fffffff
/** Added to the magnitude of a float's high word, each overflows for a NaN and for nothing else. */
const NAN_BIAS = { Float32Array: 0x7fffff, Float64Array: 0xfffff }

const LOOSE = new Int32Array(GROUP)
const LOOSE_VIEWS = new Map<string, TypedArray>(
  Object.entries(ARRAY_TYPES).map(([name, Type]) => [name, new Type(LOOSE.buffer)]),
)

function stir(lane: number, word: number): number {
  const product = Math.imul(lane ^ word, 0x9e3779b1)
  return product ^ (product >>> 15)
}

/** In four lanes, which a processor works on side by side. */
function hashGroup(words: Int32Array, at: number, group: number): number {
  const a = stir(stir(stir(1, group), words[at]), words[at + 1])
  const b = stir(stir(2, words[at + 2]), words[at + 3])
  const c = stir(stir(3, words[at + 4]), words[at + 5])
  const d = stir(stir(4, words[at + 6]), words[at + 7])
  return stir(stir(a, b), stir(stir(5, c), d))
}

/** For a group that is cut short, is not aligned, or holds a NaN, which can have many bit patterns. */
function hashLoose(data: TypedArray, group: number): number {
  const rows = LOOSE_VIEWS.get(data[Symbol.toStringTag])!
  const first = group * rows.length
  const width = GROUP / rows.length
  for (let row = 0; row < rows.length; row++) {
    rows[row] = first + row < data.length ? data[first + row] : 0
    if (Number.isNaN(rows[row])) LOOSE.fill(MAGNITUDE, row * width, (row + 1) * width)
  }
  return LOOSE.some(Boolean) ? hashGroup(LOOSE, 0, group) : 0
}

function holdsNaN(words: Int32Array, at: number, bias: number, width: number): boolean {
  let signs = 0
  for (let high = at + width - 1; high < at + GROUP; high += width) signs |= (words[high] & MAGNITUDE) + bias
  return signs < 0
}

/** Adds an array's bits to a hash. Groups of zeros count for nothing, so spare room does not show. */
export function hashRows(hash: Hash, data: TypedArray): Hash {
  const { words, doubles } = bitsOf(data)
  const bias = NAN_BIAS[data[Symbol.toStringTag] as keyof typeof NAN_BIAS] ?? 0
  const width = data.BYTES_PER_ELEMENT === 8 ? 2 : 1
  let sum = 0
  let group = 0
  for (let at = 0; doubles && at < words.length; at += GROUP, group++) {
    if (isZero(doubles, at >> 1)) continue
    const isLoose = bias !== 0 && holdsNaN(words, at, bias, width)
    sum = (sum + (isLoose ? hashLoose(data, group) : hashGroup(words, at, group))) | 0
  }
  for (; 4 * GROUP * group < data.byteLength; group++) sum = (sum + hashLoose(data, group)) | 0
  return hash.word(sum)
}
