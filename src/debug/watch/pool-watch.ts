import { StepOp } from '../../engine/program/index.ts'
import { haltLane, type PoolObserver, type Pool } from '../../engine/runtime/index.ts'
import type { Trap } from '../breakpoints.ts'
import { LeafCosts } from '../crowd/leaf-costs.ts'
import { Tally } from '../crowd/tally.ts'
import { NO_NODE, shapeOf, type Shape } from '../shape.ts'
import type { Subject } from '../subject.ts'
import { EVENT_KINDS, eventOf, HALT } from './events.ts'
import { WatchedRunner } from './watched-runner.ts'
import type { WorldWatch } from './world-watch.ts'

/** Takes what happens in one pool to the timeline, the breakpoints and the crowd's counts. */
export class PoolWatch implements PoolObserver {
  readonly shape: Shape
  /** While the crowd is watched. */
  tally: Tally | undefined
  costs: LeafCosts | undefined
  /** Whose every event is needed in this tick: all agents', or those of some ascending slots. */
  observesAll = false
  readonly observedSlots: number[] = []
  private trapsAll = false
  private subjects: Subject[] = []
  /** By event. */
  private traps: (Trap[] | undefined)[] = []
  private runner: WatchedRunner | undefined
  private hasTakenOver = false
  private isKept: readonly boolean[] | undefined

  constructor(
    readonly pool: Pool,
    readonly world: WorldWatch,
  ) {
    this.shape = shapeOf(pool.compiled)
    pool.observer = this
  }

  /** Catches up with what is traced, trapped and counted. `former` watched the same agents before a reload. */
  configure(former?: PoolWatch): void {
    const { pool, world } = this
    const traps = world.breakpoints.trapsIn(pool)
    this.traps = Array.from({ length: eventOf(this.shape.refs.length, 0) })
    for (const trap of traps) (this.traps[trap.event] ??= []).push(trap)
    this.trapsAll = traps.some(({ subject }) => !subject)
    this.observesAll = this.trapsAll || world.ear?.hearsAllIn?.(pool) === true
    this.subjects = [world.timeline, world.ear, ...traps].flatMap((each) => each?.subject ?? [])

    const { crowd } = world
    if (crowd?.flips === this.tally?.flips) return
    this.tally = crowd && new Tally(pool, this.shape, crowd.flips, former?.tally)
    this.costs = crowd && new LeafCosts(pool, crowd.sampler)
    this.takeOver()
  }

  beginTick(): void {
    const { pool, subjects, observedSlots } = this
    const { roster } = this.world.runtime
    this.tally?.beginTick(roster.idLimit)
    observedSlots.length = 0
    for (const { eid, exists } of subjects)
      if (exists && roster.storeOf(eid) === pool) observedSlots.push(roster.slotOf(eid))
    if (observedSlots.length > 1) observedSlots.sort((a, b) => a - b)
    // Their passes are wanted even if they change nothing.
    if (this.trapsAll || this.world.ear?.wakesAll) pool.sleepers.wakeAll()
    for (let index = 0; index < observedSlots.length; index++) pool.sleepers.wake(observedSlots[index])
    if (this.runner?.isStale) this.takeOver()
    // Not sooner, since V8 has to optimise a pool's code again after each switch.
    if (!this.hasTakenOver && (this.observesAll || observedSlots.length > 0)) this.takeOver()
  }

  release(): void {
    this.pool.observer = undefined
    if (this.hasTakenOver) this.pool.switchBackend(this.pool.compiled.start)
  }

  /** False if the agent's events matter only to the crowd's counts. */
  beginPass(slot: number): boolean {
    const { timeline, ear } = this.world
    ear?.beginPass?.(this, slot)
    if (!this.observedSlots.includes(slot)) return this.observesAll
    if (timeline?.subject.is(this.pool.entities[slot])) timeline.notePass()
    return true
  }

  /** An event of the current agent. */
  tell(node: number, kind: number): void {
    const { pool, world } = this
    const eid = pool.entity.index
    if (world.timeline?.subject.is(eid)) world.timeline.noteEvent({ ...this.shape.refs[node], kind: EVENT_KINDS[kind] })
    world.ear?.hear(this, node, kind)
    const traps = this.traps[eventOf(node, kind)]
    if (traps) for (let index = 0; index < traps.length; index++) world.spring(traps[index], pool)
  }

  /** A node is halted, and with it those above it that begin in the same lane. */
  tellHalts(lowest: number, lane: number): void {
    const { parent, above } = this.shape
    for (let node = lowest; node > above[lane] && !this.isKept?.[node]; node = parent[node]) this.tell(node, HALT)
  }

  halting(lane: number, aborted: boolean): void {
    if (!this.tally) return
    const step = this.pool.startedIn(lane)
    if (step < 0) return
    // A parallel that has its result, or a timeout, ends its actions as planned. A guard or a choice changes its mind.
    const op: StepOp = this.shape.tables.steps.op[step]
    if (!aborted && op !== StepOp.While && op !== StepOp.Choose) return
    const action = this.actionIn(lane)
    if (action !== NO_NODE) this.tally.flips.noteHalt(this.pool.entity.index, action)
  }

  halted(step: number): void {
    if (this.observesAll || this.isSubject(this.pool.entity.index))
      this.tellHalts(this.shape.nodeOfStep[step], this.shape.tables.steps.lane[step])
  }

  interrupt(lane: number, isKept: readonly boolean[] | undefined): void {
    const { pool, world, isKept: outer } = this
    const eid = pool.entity.index
    this.isKept = isKept
    if (world.timeline?.subject.is(eid)) world.timeline.noteInterruption(pool)
    this.runner?.observing.abandon(pool.slot.index)
    haltLane(pool, lane)
    this.tally?.flips.forget(eid)
    this.isKept = outer
  }

  private isSubject(eid: number): boolean {
    for (let index = 0; index < this.subjects.length; index++) if (this.subjects[index].is(eid)) return true
    return false
  }

  /** The current agent's first running action in or below a lane. */
  private actionIn(lane: number): number {
    const { nodeOfStep, isAction, tables } = this.shape
    const step = this.pool.startedIn(lane)
    if (step < 0) return NO_NODE
    let action = nodeOfStep[step] !== NO_NODE && isAction[nodeOfStep[step]] ? nodeOfStep[step] : NO_NODE
    for (let inner = 0; action === NO_NODE && inner < tables.steps.laneCount[step]; inner++)
      action = this.actionIn(tables.steps.firstLane[step] + inner)
    return action
  }

  private takeOver(): void {
    this.hasTakenOver = true
    this.runner = undefined
    this.pool.switchBackend(() => (this.runner = new WatchedRunner(this)))
  }
}
