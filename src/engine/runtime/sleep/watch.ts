import { withRoomFor } from '../blackboard/entities.ts'
import { lowestBit } from './bits.ts'

/** An array, or an object with fields. */
export type Source = Record<string | number, unknown>

const enum Kind {
  /** Entries of four bytes, which are compared as bits. */
  Words,
  Bytes,
  Float64,
  OtherNumbers,
  /** Strings and objects, and the fields of objects. */
  Anything,
}

const views = new WeakMap<object, Int32Array>()

function wordsOf(source: object): Int32Array {
  const { buffer, byteOffset, length } = source as Int32Array
  if (views.get(source)?.length !== length) views.set(source, new Int32Array(buffer, byteOffset, length))
  return views.get(source)!
}

function kindOf(source: Source, at: string | number): Kind {
  if (typeof at === 'string' || typeof source[at] !== 'number') return Kind.Anything
  if (source instanceof Float32Array || source instanceof Int32Array) return Kind.Words
  return source instanceof Uint8Array ? Kind.Bytes : source instanceof Float64Array ? Kind.Float64 : Kind.OtherNumbers
}

/**
 * The row that is used while all watchers watch the same entry. Its entry is 0 if they differ. A slot's row is its
 * number plus one.
 */
const COMMON = 0

/**
 * Detects writes that nothing reports, by comparing values. It serves one array or one field, for any of a pool's
 * sleepers. While all of them watch the same entry, as with a shared key, one comparison does for all.
 */
export class Watch {
  watchers = 0
  private source: Source = {}
  private field: string | undefined
  private kind = Kind.Anything
  private words: Int32Array = new Int32Array(0)
  /**
   * Two for each row: the index that it watches plus one, and the word or byte that was there. Other kinds of value are
   * in the lists below. Slots get their rows only once the watchers differ.
   */
  private entries: Int32Array = new Int32Array(2)
  private numbers = new Float64Array(1)
  private readonly others: unknown[] = []
  /** A bit for each row that is in use, so that a few watchers in a crowd cost little. */
  private used: Int32Array = new Int32Array(1)
  /** The watchers' rows lie from `firstRow` up to `endRow`. */
  private firstRow = 0
  private endRow = 0

  /** `bit` stands for this watch in each sleeper's mask. */
  constructor(
    private readonly sleepers: { masks: Int32Array; wake(slot: number): void },
    private readonly bit: number,
  ) {}

  /**
   * Whether this watch is in use for this array or field, and the slot either does not use it or already watches this
   * entry.
   */
  suits(slot: number, source: Source, at: string | number): boolean {
    if (this.watchers === 0 || source !== this.source) return false
    if (typeof at === 'string') return at === this.field
    const isAlike = this.kind === Kind.Words ? at < this.words.length : this.kind === kindOf(source, at)
    if (!isAlike || this.field !== undefined) return false
    return !this.has(slot + 1) || (this.entries[COMMON] || this.entries[2 * slot + 2]) === at + 1
  }

  add(slot: number, source: Source, at: string | number): void {
    const row = slot + 1
    const entry = typeof at === 'string' ? 1 : at + 1
    if (this.has(row)) return
    this.wakeChanged(0, 0)
    if (this.watchers++ === 0) {
      this.source = source
      this.field = typeof at === 'string' ? at : undefined
      this.kind = kindOf(source, at)
      if (this.kind === Kind.Words) this.words = wordsOf(source)
      this.firstRow = this.endRow = row
      this.keep(COMMON, entry)
    }
    const common = this.entries[COMMON]
    if (common !== entry) {
      for (let each = this.firstRow; common > 0 && each < this.endRow; each++)
        if (this.has(each)) this.keep(each, common)
      this.entries[COMMON] = 0
      this.keep(row, entry)
    }
    this.sleepers.masks[slot] |= this.bit
    this.firstRow = Math.min(this.firstRow, row)
    this.endRow = Math.max(this.endRow, row + 1)
  }

  remove(slot: number): void {
    this.watchers--
    if (this.entries[COMMON] > 0) return
    this.used[(slot + 1) >> 5] &= ~(1 << (slot + 1))
    if (this.kind === Kind.Anything) this.others[slot + 1] = undefined
  }

  clear(): void {
    this.used.fill(0)
    this.others.length = this.watchers = 0
  }

  /** Wakes at least those of the slots from `first` up to `end` whose entries have changed. */
  wakeChanged(first: number, end: number): void {
    if (this.watchers === 0) return
    const { sleepers, firstRow, endRow } = this
    if (this.entries[COMMON] === 0) {
      const stop = Math.min(end + 1, endRow)
      for (let row = Math.max(first + 1, firstRow); (row = this.findChanged(row, stop)) < stop;) sleepers.wake(row - 1)
    } else if (this.findChanged(COMMON, COMMON + 1) === COMMON) {
      for (let row = firstRow; row < endRow; row++) if (this.has(row)) sleepers.wake(row - 1)
    }
  }

  private has(row: number): boolean {
    return (this.sleepers.masks[row - 1] & this.bit) !== 0
  }

  private findChanged(firstRow: number, endRow: number): number {
    const { used, entries, kind, numbers, words } = this
    const source = this.source as Record<number, number>
    for (let start = firstRow; start < endRow; start = (start | 31) + 1) {
      if (kind === Kind.Words && this.isStretchSame(start, Math.min(endRow, (start | 31) + 1))) continue
      for (let rest = (used[start >> 5] >>> start) | 0; rest !== 0; rest &= rest - 1) {
        const row = start + lowestBit(rest)
        if (row >= endRow) return endRow
        const at = entries[2 * row] - 1
        // A separate load for each kind of array, since V8 keeps a load fast only while it sees few kinds.
        if (kind <= Kind.Bytes) {
          if ((kind === Kind.Words ? words[at] : source[at]) !== entries[2 * row + 1]) return row
          continue
        }
        let value: number
        if (kind === Kind.Float64) value = source[at]
        else if (kind === Kind.OtherNumbers) value = typeof source[at] === 'number' ? source[at] : NaN
        else if (Object.is(this.source[this.field ?? at], this.others[row])) continue
        else return row
        // The same test as `Object.is`, which takes four times as long.
        const was = numbers[row]
        if (value === was ? value === 0 && 1 / value !== 1 / was : !(Number.isNaN(value) && Number.isNaN(was)))
          return row
      }
    }
    return endRow
  }

  /** The usual case, in a loop without a branch: all these rows, within one word of `used`, are in use and unchanged. */
  private isStretchSame(firstRow: number, endRow: number): boolean {
    const { entries, words } = this
    if ((~this.used[firstRow >> 5] >>> firstRow) << (firstRow - endRow) !== 0) return false
    let differences = 0
    for (let at = 2 * firstRow; at < 2 * endRow; at += 2) differences |= words[entries[at] - 1] ^ entries[at + 1]
    return differences === 0
  }

  private keep(row: number, entry: number): void {
    const { source, numbers, others } = this
    ;(this.entries = withRoomFor(this.entries, 2 * row + 1))[2 * row] = entry
    ;(this.used = withRoomFor(this.used, row >> 5))[row >> 5] |= 1 << row
    if (this.kind === Kind.Words) this.entries[2 * row + 1] = this.words[entry - 1]
    else if (this.kind === Kind.Bytes) this.entries[2 * row + 1] = source[entry - 1] as number
    else if (this.kind === Kind.Anything) {
      while (others.length <= row) others.push(undefined)
      others[row] = source[this.field ?? entry - 1]
    } else {
      if (row >= numbers.length) (this.numbers = new Float64Array(this.entries.length >> 1)).set(numbers)
      this.numbers[row] = source[entry - 1] as number
    }
  }
}
