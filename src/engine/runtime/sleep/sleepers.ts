import { withRoomFor } from '../blackboard/entities.ts'
import { Alarms } from './alarms.ts'
import { lowestBit } from './bits.ts'
import { Watch, type Source } from './watch.ts'

/** For each pool, so that a mask has a bit for each. An agent that would need a further watch stays awake. */
const MOST_WATCHES = 32

/**
 * Which of a pool's agents are asleep, and what will wake them. None of it is state: waking an agent early changes
 * nothing.
 */
export class Sleepers {
  count = 0
  /**
   * Counts the calls of `wake`. Whatever changes an agent from outside wakes it, so a recorder detects such changes
   * here.
   */
  wakes = 0
  readonly watches: Watch[] = []
  readonly alarms: Alarms = new Alarms(this)
  /** For each slot, a mask of the watches that it uses. */
  masks: Int32Array = new Int32Array(0)
  /** A bit for each slot. */
  private words: Int32Array = new Int32Array(0)
  /** A bit for each slot that has had no pass since it was woken. */
  private stirred: Int32Array = new Int32Array(0)
  /** A bit for each word, which is set if all of its slots sleep. */
  private fullWords: Int32Array = new Int32Array(0)
  /** For each word, a superset of its slots' masks. */
  private watched: Int32Array = new Int32Array(0)

  has(slot: number): boolean {
    return slot >> 5 < this.words.length && (this.words[slot >> 5] & (1 << slot)) !== 0
  }

  add(slot: number, wishes: { deadline: number }): void {
    const word = slot >> 5
    if (word >= this.words.length) this.makeRoomFor(word)
    if (this.words[word] === 0) this.watched[word] = 0
    if ((this.words[word] |= 1 << slot) === -1) this.fullWords[word >> 5] |= 1 << word
    if (wishes.deadline < Infinity) this.alarms.set(slot, wishes)
    this.count++
  }

  /** Makes a sleeper wake when an array's entry or an object's field changes. */
  watch(slot: number, source: Source, at: string | number): void {
    const { watches } = this
    this.masks = withRoomFor(this.masks, slot)
    let index = 0
    while (index < watches.length && !watches[index].suits(slot, source, at)) index++
    if (index === watches.length) for (index = 0; index < watches.length && watches[index].watchers > 0;) index++
    if (index === MOST_WATCHES) return this.wake(slot)
    this.watched[slot >> 5] |= 1 << index
    ;(watches[index] ??= new Watch(this, 1 << index)).add(slot, source, at)
  }

  wake(slot: number): void {
    this.wakes++
    if (!this.has(slot)) return
    const word = slot >> 5
    this.words[word] &= ~(1 << slot)
    this.stirred[word] |= 1 << slot
    this.fullWords[word >> 5] &= ~(1 << word)
    this.count--
    if (slot >= this.masks.length) return
    for (let mask = this.masks[slot]; mask !== 0; mask &= mask - 1) this.watches[lowestBit(mask)].remove(slot)
    this.masks[slot] = 0
  }

  /** True once after each waking. The next pass then most likely has something to do. */
  wasJustWoken(slot: number): boolean {
    const isSet = slot >> 5 < this.stirred.length && (this.stirred[slot >> 5] & (1 << slot)) !== 0
    if (isSet) this.stirred[slot >> 5] ^= 1 << slot
    return isSet
  }

  wakeAll(): void {
    if (this.count === 0) return
    this.count = 0
    this.masks.fill(0)
    this.words.fill(0)
    this.fullWords.fill(0)
    for (let index = 0; index < this.watches.length; index++) this.watches[index].clear()
  }

  /** All the slots from `first` up to `end` must be asleep. Wakes at least those whose watched values have changed. */
  wakeChanged(first: number, end: number): void {
    let mask = 0
    for (let word = first >> 5; word <= (end - 1) >> 5; word++) mask |= this.watched[word]
    for (; mask !== 0; mask &= mask - 1) this.watches[lowestBit(mask)].wakeChanged(first, end)
  }

  /** The first slot from `first` on that is asleep, or `end`. */
  findAsleep(first: number, end: number): number {
    const { words } = this
    for (let slot = first; slot < end && slot >> 5 < words.length; slot = (slot | 31) + 1) {
      const rest = words[slot >> 5] >> slot
      if (rest !== 0) return Math.min(end, slot + lowestBit(rest))
    }
    return end
  }

  /** The first slot from `first` on that is awake, or `end`. */
  findAwake(first: number, end: number): number {
    const { words, fullWords } = this
    let slot = first
    while (slot < end && slot >> 5 < words.length) {
      const rest = ~words[slot >> 5] >> slot
      if (rest !== 0) return Math.min(end, slot + lowestBit(rest))
      const next = (slot >> 5) + 1
      const open = next < words.length ? ~fullWords[next >> 5] >> next : 1
      slot = 32 * (open === 0 ? (next | 31) + 1 : next + lowestBit(open))
    }
    return Math.min(slot, end)
  }

  private makeRoomFor(word: number): void {
    this.words = withRoomFor(this.words, word)
    this.stirred = withRoomFor(this.stirred, word)
    this.watched = withRoomFor(this.watched, word)
    this.fullWords = withRoomFor(this.fullWords, this.words.length >> 5)
  }
}
