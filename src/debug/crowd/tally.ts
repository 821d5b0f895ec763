import type { Clock, Pool } from '../../engine/runtime/index.ts'
import { blueprintOf, Match } from '../../engine/state/index.ts'
import { NO_NODE, type Shape } from '../shape.ts'
import type { Flips } from './flips.ts'
import { Registers } from './registers.ts'

/** Rates are taken over the last whole period and the one that has begun. */
const PERIOD_SECONDS = 1

/** When a pool's agents entered their nodes. */
export type EntryTimes = Pick<Tally, 'shape' | 'registers' | 'since'>

const placeIn = ({ width, register }: Registers, eid: number, node: number): number => eid * width + register[node]

/** How often one pool's nodes are entered, and when each agent entered those that it is in. */
export class Tally {
  readonly registers: Registers
  /** By leader. They wrap around, which does their differences no harm. */
  readonly entries: Int32Array
  /** The registers, by entity id: slots move, and ids do not. */
  since = new Float64Array(0)
  /** For generated code: the node whose loop is going round, and which is therefore not entered again. */
  looping = NO_NODE
  private readonly clock: Clock
  /** The entries and the seconds that had been counted when the last two periods began. */
  private periods: { entries: Int32Array; seconds: number }[]
  /** Apart from the clock, which a load may set back. */
  private seconds = 0

  constructor(
    private readonly pool: Pool,
    readonly shape: Shape,
    readonly flips: Flips,
    former: Tally | undefined,
  ) {
    this.clock = pool.environment.clock
    this.registers = new Registers(shape)
    this.entries = new Int32Array(shape.refs.length)
    this.periods = [0, 1].map(() => ({ entries: this.entries.slice(), seconds: 0 }))
    let idLimit = 0
    for (let slot = 0; slot < pool.count; slot++) idLimit = Math.max(idLimit, pool.entities[slot] + 1)
    this.makeRoomFor(idLimit)
    if (former) this.carryTimes(former)
  }

  beginTick(idLimit: number): void {
    this.makeRoomFor(idLimit)
  }

  endTick(): void {
    const { periods } = this
    this.seconds += this.clock.systemDt
    if (this.seconds - periods[1].seconds < PERIOD_SECONDS) return
    periods.reverse()
    periods[1].entries.set(this.entries)
    periods[1].seconds = this.seconds
  }

  /** What `tallyProbe` writes into generated code. */
  enter(eid: number, node: number): void {
    const { leader, register, width } = this.registers
    if (leader[node] !== node) return
    this.entries[node]++
    if (register[node] >= 0) this.since[eid * width + register[node]] = this.clock.now
    if (this.shape.isAction[node]) this.flips.noteStart(eid, node)
  }

  entriesPerSecond(node: number): number {
    const [{ entries, seconds }] = this.periods
    const leader = this.registers.leader[node]
    return this.seconds > seconds ? ((this.entries[leader] - entries[leader]) >>> 0) / (this.seconds - seconds) : 0
  }

  /** For a node that the agent has started. */
  secondsIn(eid: number, node: number): number {
    return this.clock.now - this.since[this.placeOf(eid, node)]
  }

  /** After a rollback, what was entered before that time still was. A save may be of any time. */
  restart(idLimit: number, isRollback: boolean): void {
    this.makeRoomFor(idLimit)
    const { since } = this
    const { now } = this.clock
    for (let index = 0; index < since.length; index++) if (!isRollback || since[index] > now) since[index] = now
  }

  copyTimes(): EntryTimes {
    return { shape: this.shape, registers: this.registers, since: this.since.slice() }
  }

  /** Forgets all times but these. */
  recall(times: EntryTimes | undefined): void {
    this.since.fill(this.clock.now)
    if (times?.shape === this.shape) this.since.set(times.since.subarray(0, this.since.length))
    else if (times) this.carryTimes(times)
  }

  private placeOf(eid: number, node: number): number {
    return placeIn(this.registers, eid, node)
  }

  private makeRoomFor(idLimit: number): void {
    const { since } = this
    const length = idLimit * this.registers.width
    if (length <= since.length) return
    this.since = new Float64Array(Math.max(length, 2 * since.length)).fill(this.clock.now)
    this.since.set(since)
  }

  /** An agent that was stuck before a reload still is. */
  private carryTimes(former: EntryTimes): void {
    const { pool, shape } = this
    const { nodes, isKept } = new Match(blueprintOf(former.shape.tables), shape.tables)
    const oldNodes = new Map(nodes.flatMap((node, old) => (isKept[old] ? [[node, old]] : [])))
    for (let slot = 0; slot < pool.count; slot++) {
      const eid = pool.entities[slot]
      this.flips.forget(eid)
      shape.visitRunning(pool, slot, (node) => {
        const old = oldNodes.get(node)
        if (old === undefined || this.registers.leader[node] !== node) return
        this.since[this.placeOf(eid, node)] = former.since[placeIn(former.registers, eid, old)] ?? this.clock.now
      })
    }
  }
}
