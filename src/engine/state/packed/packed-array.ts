import { copyInto } from '../../runtime/blackboard/copy-rows.ts'
import { ARRAY_TYPES, type TypedArray } from '../typed-array.ts'
import { bitsOf, GROUP, type Bits } from './bits.ts'
import { CompactArray } from './compact-array.ts'
import { applyExceptions, listExceptions, MOST_LISTED, Pattern, startOfRun } from './words.ts'

/** In bytes. A smaller array takes less than what would describe it. */
export const LEAST_PACKED = 256

const NO_WORDS = new Int32Array(0)
const SAMPLES = 32
/**
 * How many samples must agree for a list to be begun, and to be kept. The gap keeps an array from switching back and
 * forth.
 */
const AGREEING = { toBegin: 20, toKeep: 12 }

/** A packed array as saves hold it, so none of this may change. */
export interface SavedArray {
  length: number
  /** Its type is that of the whole array. */
  rest: TypedArray
  /** The even and the odd word, if `data` is a list of exceptions to them. */
  usual?: [number, number] | undefined
  data: Int32Array
  run: [start: number, end: number, even: number, odd: number]
}

/**
 * A copy that does not store repeated values. Most columns hold one value in nearly every row: the default of a feature
 * that few use, or zero in spare rows. So a run at the end is kept as its value, and what comes before either as it is,
 * or as a usual value and a list of exceptions.
 */
export class PackedArray extends CompactArray {
  /** The words before the run, or their list. It has room to spare, so that it can be used again. */
  private data: Int32Array = NO_WORDS
  private isList = false
  private listSize = 0
  private readonly usual = new Pattern()
  private readonly run = new Pattern()
  private runStart = 0
  private runEnd = 0
  /** The entries that are in no whole group. */
  private rest: TypedArray | undefined

  get byteLength(): number {
    return this.data.byteLength + (this.rest?.byteLength ?? 0)
  }

  /** Replaces what it holds with the first entries of an array, up to the end of a group. */
  pack(source: TypedArray, length = source.length): this {
    const bits = bitsOf(source)
    const { words } = bits
    const bytesEach = source.BYTES_PER_ELEMENT
    const width = bytesEach === 8 ? 2 : 1
    const end = Math.min(words.length, Math.ceil((length * bytesEach) / (4 * GROUP)) * GROUP)
    const isWhole = end === words.length
    this.type = source[Symbol.toStringTag]
    this.length = isWhole ? source.length : (4 * end) / bytesEach
    this.rest = isWhole && bits.rest.length > 0 ? copyInto(this.rest, bits.rest) : undefined
    if (end > 0) this.run.takeFrom(words, end - width, width)
    this.runEnd = end
    this.runStart = startOfRun(bits, end, this.run)
    this.isList = this.findUsual(words, width) && this.list(bits)
    if (!this.isList) {
      this.resizeFor(this.runStart, words)
      this.data.set(bits.head(this.data.length))
    }
    return this
  }

  unpackInto(target: TypedArray): TypedArray {
    const { data, runStart, runEnd, rest } = this
    const { words } = bitsOf(target)
    if (target[Symbol.toStringTag] !== this.type || words.length < runEnd) {
      target.set(this.unpack())
      return target
    }
    if (this.isList) {
      this.usual.fill(words, 0, runStart)
      applyExceptions(words, data, this.listSize)
    } else words.set(data.length <= words.length ? data : data.subarray(0, runStart))
    this.run.fill(words, runStart, runEnd)
    if (rest) target.set(rest, this.length - rest.length)
    return target
  }

  toSaved(): SavedArray {
    const { length, isList, usual, run, runStart, runEnd } = this
    return {
      length,
      rest: this.rest ?? new ARRAY_TYPES[this.type](0),
      usual: isList ? [usual.even, usual.odd] : undefined,
      data: this.data.subarray(0, isList ? this.listSize : runStart),
      run: [runStart, runEnd, run.even, run.odd],
    }
  }

  static fromSaved({ length, rest, usual, data, run }: SavedArray): PackedArray {
    const packed = new PackedArray()
    packed.type = rest[Symbol.toStringTag]
    packed.length = length
    packed.rest = rest
    packed.data = data
    packed.listSize = data.length
    packed.isList = usual !== undefined
    if (usual) [packed.usual.even, packed.usual.odd] = usual
    ;[packed.runStart, packed.runEnd, packed.run.even, packed.run.odd] = run
    return packed
  }

  /** False if no value is common enough for a list to pay. */
  private findUsual(words: Int32Array, width: number): boolean {
    const { usual, runStart } = this
    if (runStart === 0 || runStart > MOST_LISTED) return false
    if (this.isList && (this.listSize < runStart / 4 || this.countUsual(words, width) >= AGREEING.toKeep)) return true
    // Boyer and Moore's vote, which a value wins if it has a majority.
    for (let sample = 0, lead = 0; sample < SAMPLES; sample++) {
      const at = placeOf(sample, runStart, width)
      if (lead === 0) usual.takeFrom(words, at, width)
      lead += usual.isAt(words, at, width) ? 1 : -1
    }
    return this.countUsual(words, width) >= AGREEING.toBegin
  }

  private countUsual(words: Int32Array, width: number): number {
    let count = 0
    for (let sample = 0; sample < SAMPLES; sample++)
      if (this.usual.isAt(words, placeOf(sample, this.runStart, width), width)) count++
    return count
  }

  /** False if the samples misled, and the list would be no smaller than the words. */
  private list(bits: Bits): boolean {
    const { runStart, usual } = this
    const size = (this.listSize = listExceptions(bits, runStart, usual, this.data))
    if (size + GROUP >= runStart) return false
    if (this.resizeFor(size + GROUP, bits.words)) listExceptions(bits, runStart, usual, this.data)
    return true
  }

  /** True if `data` had to be replaced. */
  private resizeFor(size: number, words: Int32Array): boolean {
    const room = Math.min(words.length, roundUp(size + (size >> 3) + (this.runEnd >> 5) + GROUP))
    const { length } = this.data
    if (length >= size && length <= 3 * room && length <= words.length) return false
    this.data = new Int32Array(room)
    return true
  }
}

/** Rounds up to one of eight steps in each doubling, so that snapshots need few distinct `head` views. */
function roundUp(size: number): number {
  const step = 1 << Math.max(0, 28 - Math.clz32(size))
  return Math.ceil(size / step) * step
}

/** Spread by the golden ratio, since even strides would keep meeting the same place in each entity's rows. */
function placeOf(sample: number, end: number, width: number): number {
  const share = Math.imul(sample + 1, 0x9e3779b1) >>> 8
  return Math.floor((share * end) / 0x1000000) & -width
}
