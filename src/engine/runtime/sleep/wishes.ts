import { quote } from '../../base/wording.ts'
import { CLAIMS, type Claimant } from '../../program/claim-calls.ts'
import { MINDS_KEYS } from '../../program/definitions/definition.ts'
import { TIME_TOLERANCE } from '../../program/terms.ts'
import type { Pool } from '../pool.ts'
import type { Source } from './watch.ts'

/** What one rehearsal found that the agent depends on. It is also the `ctx` of a node's `canSleep`. */
export class Wishes {
  deadline = Infinity
  /** How many of `sources` and `places` are in use. The lists keep their length, so that they never reallocate. */
  watched = 0
  readonly sources: Source[] = []
  readonly places: (string | number)[] = []
  state: object = {};
  [MINDS_KEYS] = true
  /** Whether the pass would call a node's `tick`, which a rehearsal has had to take on trust. */
  hasTicks = false
  /** The agent's own columns that were read, and what they held. */
  private noted = 0
  private readonly columns: number[] = []
  private readonly numbers: number[] = []
  private readonly references: unknown[] = []

  constructor(private readonly pool: Pool) {}

  get now(): number {
    return this.pool.environment.clock.now
  }

  get [CLAIMS](): Claimant {
    return this.pool.claims
  }

  clear(): void {
    this.deadline = Infinity
    this.watched = this.noted = 0
    this.hasTicks = false
  }

  // Fields, so that they can be destructured.

  readonly wakeAt = (time: number): true => {
    if (typeof time !== 'number' || Number.isNaN(time))
      throw new TypeError(`wakeAt needs a time in seconds, not ${quote(time)}.`)
    // Early enough for a node that applies `TIME_TOLERANCE`, as the engine's timers do.
    this.deadline = Math.min(this.deadline, time - 2 * TIME_TOLERANCE)
    return true
  }

  readonly wakeOnChange = (source: object, at: string | number): true => {
    // What a Map or a Set holds is no property of it, so a watch would never see it change.
    const isCollection = source instanceof Map || source instanceof Set
    if (isCollection && !(at in source))
      throw new TypeError(
        'wakeOnChange cannot see into a Map or a Set. Watch its "size", or call wake when it changes.',
      )
    const isPlace = typeof at === 'string' || (at === (at | 0) && at >= 0 && at < 0x7fff_ffff)
    if (typeof source !== 'object' || source === null || !isPlace) {
      const given = `${quote(source)} and ${quote(at)}`
      throw new TypeError(`wakeOnChange needs an array and an index, or an object and a field's name, not ${given}.`)
    }
    if (this.isWholeId(source, at))
      throw new RangeError(
        `wakeOnChange needs an index, but ${at} is an id with a version. Pass getId(entityIndex, eid).`,
      )
    this.watch(source, at)
    return true
  }

  /**
   * Notes that the pass reads a column. Any column but the agent's own can be written without waking it, and so needs a
   * watch.
   */
  read(column: number): void {
    const { pool } = this
    const { data, cursor } = pool.cells[column]
    if (cursor === pool.slot) this.columns[this.noted++] = column
    else if (pool.tables.columns[column].scope !== 'scratch') this.watch(data, cursor.index)
  }

  /** Notes that the pass reads the entity in a pair of columns. That entity may be removed. */
  readEntity(column: number): void {
    const { generations } = this.pool.environment
    const id = this.pool.cells[column].value
    this.read(column)
    this.read(column + 1)
    if (id < 0) return
    this.watch(generations, 'counts')
    if (id < generations.counts.length) this.watch(generations.counts, id)
  }

  /** Drops the watches from `first` up to `end`. */
  forget(first: number, end: number): void {
    const count = this.watched
    this.watched = first
    for (let at = end; at < count; at++) this.watch(this.sources[at], this.places[at])
  }

  noteValues(slot: number): void {
    for (let at = 0; at < this.noted; at++) {
      const { data } = this.pool.cells[this.columns[at]]
      const isReference = Array.isArray(data)
      this.numbers[at] = isReference ? 0 : data[slot]
      this.references[at] = isReference ? (data as unknown[])[slot] : undefined
    }
  }

  /** Whether the agent's own columns still hold the values that were noted. */
  stillHold(slot: number): boolean {
    for (let at = 0; at < this.noted; at++) {
      const { data } = this.pool.cells[this.columns[at]]
      if (Array.isArray(data) ? data[slot] !== this.references[at] : !Object.is(data[slot], this.numbers[at]))
        return false
    }
    return true
  }

  private watch(source: object, at: string | number): void {
    this.sources[this.watched] = source as Source
    this.places[this.watched++] = at
  }

  /** Whether `at` is an id with a version: no entity has such an index, and a typed array cannot grow to reach it. */
  private isWholeId(source: object, at: string | number): boolean {
    const { versionBits } = this.pool.environment.ids
    if (versionBits === 0 || typeof at === 'string') return false
    return at >>> (32 - versionBits) > 0 && ArrayBuffer.isView(source) && !(at in source)
  }
}
