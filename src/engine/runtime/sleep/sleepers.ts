import { Watch, type Source } from './watch.ts'

/** In one pool, so that a mask has a bit for each. An agent that would need a further one stays awake. */
const MOST_WATCHES = 32

const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits)

/** Who in a pool is asleep, and what will wake them. None of it is state: waking anybody early changes nothing. */
export class Sleepers {
  count = 0
  readonly watches: Watch[] = []
  /** A bit for each slot. */
  private words = new Int32Array(0)
  private deadlines = new Float64Array(0)
  /** For each word, a time before which none of its sleepers is due. */
  private earliest = new Float64Array(0)
  /** For each word, a mask of the watches that its sleepers may use. */
  private watched = new Int32Array(0)

  get bytes(): number {
    const own = 2 * this.words.byteLength + this.deadlines.byteLength + this.earliest.byteLength
    return this.watches.reduce((sum, { bytes }) => sum + bytes, own)
  }

  has(slot: number): boolean {
    return slot < this.deadlines.length && (this.words[slot >> 5] & (1 << slot)) !== 0
  }

  add(slot: number, { deadline }: { deadline: number }): void {
    if (slot >= this.deadlines.length) this.makeRoomFor(slot)
    if (this.words[slot >> 5] === 0) this.watched[slot >> 5] = 0
    this.words[slot >> 5] |= 1 << slot
    this.deadlines[slot] = deadline
    this.earliest[slot >> 5] = Math.min(this.earliest[slot >> 5], deadline)
    this.count++
  }

  /** Has a sleeper woken when an entry or a field changes. */
  watch(slot: number, source: Source, at: string | number): void {
    const { watches } = this
    let index = 0
    while (index < watches.length && !watches[index].suits(slot, source, at)) index++
    if (index === watches.length) for (index = 0; index < watches.length && watches[index].watchers > 0;) index++
    if (index === MOST_WATCHES) return this.wake(slot)
    this.watched[slot >> 5] |= 1 << index
    ;(watches[index] ??= new Watch(this)).add(slot, source, at)
  }

  wake(slot: number): void {
    if (!this.has(slot)) return
    this.words[slot >> 5] &= ~(1 << slot)
    this.count--
    for (let mask = this.watched[slot >> 5]; mask !== 0; mask &= mask - 1) this.watches[lowestBit(mask)].remove(slot)
  }

  wakeAll(): void {
    if (this.count === 0) return
    this.count = 0
    this.words.fill(0)
    for (let index = 0; index < this.watches.length; index++) this.watches[index].clear()
  }

  wakeDue({ now }: { now: number }): void {
    const { earliest, deadlines, words } = this
    for (let word = 0; word < earliest.length; word++) {
      if (earliest[word] > now) continue
      earliest[word] = Infinity
      for (let slot = 32 * word; words[word] !== 0 && slot < 32 * word + 32; slot++) {
        if (deadlines[slot] <= now) this.wake(slot)
        else if (this.has(slot)) earliest[word] = Math.min(earliest[word], deadlines[slot])
      }
    }
  }

  /** All from `first` up to `end` sleep. Wakes at least those of them for whom something has changed. */
  wakeChanged(first: number, end: number): void {
    let mask = 0
    for (let word = first >> 5; word <= (end - 1) >> 5; word++) mask |= this.watched[word]
    for (; mask !== 0; mask &= mask - 1) this.watches[lowestBit(mask)].wakeChanged(first, end)
  }

  /** The first slot from `first` on that is asleep, or else awake; or `end`. */
  find(isAsleep: boolean, first: number, end: number): number {
    const { words } = this
    const flip = isAsleep ? 0 : -1
    for (let slot = first; slot < end; slot = (slot | 31) + 1) {
      if (slot >> 5 >= words.length) return isAsleep ? end : slot
      const rest = (words[slot >> 5] ^ flip) >> slot
      if (rest !== 0) return Math.min(end, slot + lowestBit(rest))
    }
    return end
  }

  private makeRoomFor(slot: number): void {
    const { words, watched, deadlines, earliest } = this
    const length = Math.max((slot >> 5) + 1, 2 * words.length)
    ;(this.words = new Int32Array(length)).set(words)
    ;(this.watched = new Int32Array(length)).set(watched)
    ;(this.deadlines = new Float64Array(32 * length)).set(deadlines)
    ;(this.earliest = new Float64Array(length).fill(Infinity)).set(earliest)
  }
}
