// Most of a capture is spent in these loops, so they take a group at a time.
import { lowestBit } from '../../runtime/sleep/bits.ts'
import { GROUP, type Bits } from './bits.ts'

/** A value that repeats, as its even and its odd word. Those differ only for a 64-bit float. */
export class Pattern {
  even = 0
  odd = 0

  get isZero(): boolean {
    return (this.even | this.odd) === 0
  }

  /** `width` is the number of words in a value. */
  takeFrom(words: Int32Array, at: number, width: number): void {
    this.even = words[at]
    this.odd = words[at + width - 1]
  }

  isAt(words: Int32Array, at: number, width: number): boolean {
    return words[at] === this.even && words[at + width - 1] === this.odd
  }

  fillsGroup(words: Int32Array, at: number): boolean {
    const { even, odd } = this
    const evens = (words[at] ^ even) | (words[at + 2] ^ even) | (words[at + 4] ^ even) | (words[at + 6] ^ even)
    const odds = (words[at + 1] ^ odd) | (words[at + 3] ^ odd) | (words[at + 5] ^ odd) | (words[at + 7] ^ odd)
    return (evens | odds) === 0
  }

  /** `start` is even. */
  fill(words: Int32Array, start: number, end: number): void {
    const { even, odd } = this
    if (even === odd) return void words.fill(even, start, end)
    for (let at = start; at < end; at += 2) {
      words[at] = even
      words[at + 1] = odd
    }
  }
}

/** The start of the run of groups, ending at `end`, that hold only the pattern. */
export function startOfRun({ words, doubles }: Bits, end: number, pattern: Pattern): number {
  let at = end
  if (doubles && pattern.isZero) while (at > 0 && isZero(doubles, (at - GROUP) >> 1)) at -= GROUP
  else while (at > 0 && pattern.fillsGroup(words, at - GROUP)) at -= GROUP
  return at
}

/** A list names a group in 24 bits. */
export const MOST_LISTED = GROUP << 24

/**
 * Lists the words that differ from the pattern. A group that has any gets a head, with its number and a bit for each,
 * and then those words. Returns the list's size. It is whole only if `list` has room for `GROUP` more.
 */
export function listExceptions({ words, doubles }: Bits, end: number, pattern: Pattern, list: Int32Array): number {
  const { even, odd } = pattern
  const isOfZeros = doubles !== undefined && pattern.isZero
  const last = list.length - GROUP - 1
  let size = 0
  for (let at = 0; at < end; at += GROUP) {
    if (isOfZeros ? isZero(doubles, at >> 1) : pattern.fillsGroup(words, at)) continue
    const head = size++
    if (head > last) {
      for (let each = 0; each < GROUP; each++) size += +(words[at + each] !== (each & 1 ? odd : even))
      continue
    }
    // Every word is written, and overwritten unless it is an exception, since the processor could not predict that
    // branch.
    let bits = 0
    for (let each = 0; each < GROUP; each += 2) {
      const first = +((list[size] = words[at + each]) !== even)
      const second = +((list[size + first] = words[at + each + 1]) !== odd)
      size += first + second
      bits |= (first | (second << 1)) << each
    }
    list[head] = (at << 5) | bits
  }
  return size
}

export function applyExceptions(words: Int32Array, list: Int32Array, size: number): void {
  for (let next = 0; next < size;) {
    const head = list[next++]
    const at = (head >>> 8) * GROUP
    for (let bits = head & 0xff; bits !== 0; bits &= bits - 1) words[at + lowestBit(bits)] = list[next++]
  }
}

/** Whether a group is all zero bits, in half the reads: a difference is -0 only if it subtracts +0 from -0. */
export function isZero(doubles: Float64Array, at: number): boolean {
  return Object.is(-0 - doubles[at] - doubles[at + 1] - doubles[at + 2] - doubles[at + 3], -0)
}
