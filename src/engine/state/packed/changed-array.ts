import type { TypedArray } from '../typed-array.ts'
import { bitsOf, GROUP } from './bits.ts'
import { CompactArray, type Kept } from './compact-array.ts'
import { LEAST_PACKED, PackedArray } from './packed-array.ts'
import { applyExceptions, MOST_LISTED } from './words.ts'

/**
 * Unpacking one array unpacks the whole chain before it. These limit that chain's length, and its size as a multiple of
 * its start's.
 */
const DEEPEST = 64
const MOST_CHANGES = 4

/** An array stored as an earlier one, plus the words that have changed since. */
class ChangedArray extends CompactArray {
  readonly start: CompactArray
  readonly depth: number
  /** The bytes of all the lists since the chain's start. */
  readonly changedBytes: number

  constructor(
    private readonly earlier: CompactArray,
    private readonly list: Int32Array,
    private readonly rest: TypedArray | undefined,
  ) {
    super()
    const chain = earlier instanceof ChangedArray ? earlier : undefined
    this.type = earlier.type
    this.length = earlier.length
    this.start = chain?.start ?? earlier
    this.depth = (chain?.depth ?? 0) + 1
    this.changedBytes = (chain?.changedBytes ?? 0) + list.byteLength
  }

  get byteLength(): number {
    return this.list.byteLength + (this.rest?.byteLength ?? 0)
  }

  unpackInto(target: TypedArray): TypedArray {
    const { earlier, list, rest } = this
    const { words } = bitsOf(target)
    if (target[Symbol.toStringTag] === this.type && words.length > 0) {
      earlier.unpackInto(target)
      applyExceptions(words, list, list.length)
      if (rest) target.set(rest, this.length - rest.length)
    } else target.set(this.unpack())
    return target
  }
}

/** An array's size, including the earlier arrays that it is made from. */
export const wholeSizeOf = (kept: Kept): number =>
  kept instanceof ChangedArray ? kept.start.byteLength + kept.changedBytes : kept.byteLength

/** Lists the words of `now` that differ, as `listExceptions` does. Returns the list's size, or -1 if it has no room. */
function listChanges(now: Int32Array, then: Int32Array, list: Int32Array, room: number): number {
  // Most groups are the same, and 64-bit reads find that out in half the time.
  const nowWide = new BigInt64Array(now.buffer, now.byteOffset, now.length / 2)
  const thenWide = new BigInt64Array(then.buffer, then.byteOffset, then.length / 2)
  let size = 0
  for (let at = nextChange(nowWide, thenWide, 0); at < now.length; at = nextChange(nowWide, thenWide, at + GROUP)) {
    if (size + GROUP >= room) return -1
    const head = size++
    let bits = 0
    for (let each = 0; each < GROUP; each++) {
      const differs = +((list[size] = now[at + each]) !== then[at + each])
      size += differs
      bits |= differs << each
    }
    list[head] = (at << 5) | bits
  }
  return size
}

/** In words: the start of the first group from there on that differs, or the end. */
function nextChange(now: BigInt64Array, then: BigInt64Array, from: number): number {
  let at = from >> 1
  for (; at < now.length; at += GROUP / 2) {
    if (now[at] !== then[at] || now[at + 1] !== then[at + 1]) break
    if (now[at + 2] !== then[at + 2] || now[at + 3] !== then[at + 3]) break
  }
  return 2 * at
}

function hasSameBits(a: TypedArray, b: TypedArray): boolean {
  for (let row = 0; row < a.length; row++) if (!Object.is(a[row], b[row])) return false
  return true
}

/** Makes lasting copies of arrays that are seen again and again, each in little more room than its changes take. */
export class ChangeKeeper {
  private list = new Int32Array(0)
  /**
   * The arrays of this round that were packed afresh. One may equal another, as navigation's places equal the game's
   * positions.
   */
  private readonly fresh = new Map<string, [TypedArray, PackedArray]>()

  /** Call this when the arrays seen so far may have changed. */
  beginRound(): void {
    this.fresh.clear()
  }

  /** `earlier` is what this returned for `then`. Both arrays must begin at the start of their buffers. */
  keep(now: TypedArray, then?: TypedArray, earlier?: Kept): Kept {
    const isAlike = then?.length === now.length && then.constructor === now.constructor
    if (now.byteLength < LEAST_PACKED) return isAlike && hasSameBits(now, then) ? earlier! : now.slice()
    return (isAlike && this.asChanges(now, then, earlier as CompactArray)) || this.packed(now)
  }

  private packed(now: TypedArray): PackedArray {
    const { words, rest } = bitsOf(now)
    const looks = `${now[Symbol.toStringTag]} ${now.length} ${words[GROUP]} ${words[words.length >> 1]}`
    const [other, itsCopy] = this.fresh.get(looks) ?? []
    const isMirror =
      other && listChanges(words, bitsOf(other).words, this.list, 0) === 0 && hasSameBits(rest, bitsOf(other).rest)
    const packed = isMirror ? itsCopy! : new PackedArray().pack(now)
    this.fresh.set(looks, [now, packed])
    return packed
  }

  /** Undefined if it is better packed afresh. */
  private asChanges(now: TypedArray, then: TypedArray, earlier: CompactArray): CompactArray | undefined {
    const { words, rest } = bitsOf(now)
    const chain = earlier instanceof ChangedArray ? earlier : undefined
    const startBytes = (chain?.start ?? earlier).byteLength
    const room = Math.floor(Math.min(0.75 * startBytes, MOST_CHANGES * startBytes - (chain?.changedBytes ?? 0)) / 4)
    if (words.length > MOST_LISTED) return undefined
    if (this.list.length < room) this.list = new Int32Array(room)
    const size = listChanges(words, bitsOf(then).words, this.list, room)
    if (size === 0 && hasSameBits(rest, bitsOf(then).rest)) return earlier
    if (size < 0 || chain?.depth === DEEPEST) return undefined
    return new ChangedArray(earlier, this.list.slice(0, size), rest.length > 0 ? rest.slice() : undefined)
  }
}
