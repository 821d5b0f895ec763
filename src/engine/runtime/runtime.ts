import { checkBindings, WorldBindings, type Bindings } from './blackboard/bindings.ts'
import { checkEntityId, checkGroup, Generations } from './blackboard/entities.ts'
import type { EntityIds } from './blackboard/entity-ids.ts'
import { findKey } from './blackboard/values.ts'
import { WorldColumns } from './blackboard/world-columns.ts'
import { isRecord } from '../base/json.ts'
import { checkOptions } from '../base/options.ts'
import { quote } from '../base/wording.ts'
import { Flag, FLAGS_COLUMN, RANDOM_COLUMN } from '../program/columns.ts'
import { checkInterval, Schedule } from './schedule/schedule.ts'
import { announceWorld } from './announce-world.ts'
import type { ColumnStore } from './column-store.ts'
import { Batch, checkDt, Clock, type Environment } from './environment.ts'
import { Faults } from './faults.ts'
import type { WorldObserver } from './observers.ts'
import { firstRandomState, foldSeed } from './random.ts'
import { Roster } from './roster.ts'
import { recountClaims } from './semaphores.ts'
import { logToConsole, type AgentOptions, type BehaviorSystemOptions } from './system-options.ts'
import type { Compiled } from './tree.ts'

/** What the engine needs to know from the ECS. It asks by index. */
export interface Host {
  ids: EntityIds
  exists: (eid: number) => boolean
  /** False as soon as the engine is told of the entity's removal, which other observers may hear of later. */
  isStaying: (eid: number) => boolean
}

const RUNTIME = Symbol('hordetree')

export function runtimeOf(world: object): Runtime {
  const runtime = (world as { [RUNTIME]?: Runtime } | undefined)?.[RUNTIME]
  if (!runtime) throw new Error('This world has no behaviour system. Call createBehaviorSystem(world) first.')
  return runtime
}

/** For components, which a world may have without a behaviour system. It takes an index, as components do. */
export function wakeAnyAgent(world: object, index: number): void {
  ;(world as { [RUNTIME]?: Runtime })[RUNTIME]?.roster.wake(index)
}

/** Everything that the engine holds for one world. An `id` is as the game gave it, and an `eid` is its index. */
export class Runtime {
  readonly environment: Environment
  readonly roster: Roster
  readonly schedule: Schedule
  seed: number
  spawnCount = 0
  observer: WorldObserver | undefined
  private isTicking = false
  /** A load or a restore is under way, and the game's observers may be listening. */
  private isReplacing = false
  /** How many halts are under way: a stop may begin another. */
  private halts = 0

  constructor(
    world: object,
    options: BehaviorSystemOptions,
    readonly host: Host,
  ) {
    checkOptions('createBehaviorSystem', options, ['seed', 'bind', 'budget', 'sleep', 'onError', 'onFinish', 'onLog'])
    const { seed = 0, bind = {}, budget, sleep = true, onError, onFinish, onLog = logToConsole } = options
    if (Object.hasOwn(world, RUNTIME))
      throw new Error('This world already has a behaviour system. One ticks all its trees.')
    if (!Number.isSafeInteger(seed)) throw new RangeError(`"seed" must be a whole number, not ${quote(seed)}.`)
    if (typeof sleep !== 'boolean' && sleep !== 'eager')
      throw new TypeError(`"sleep" must be true, false or "eager", not ${quote(sleep)}.`)
    this.seed = foldSeed(seed)
    this.environment = {
      world,
      clock: new Clock(),
      batch: new Batch(),
      ids: host.ids,
      generations: new Generations(host.isStaying),
      worldColumns: new WorldColumns(),
      bindings: new WorldBindings(bind),
      faults: new Faults(onError),
      claimCounts: new Map(),
      sleep,
      wake: (id) => this.roster.wake(this.environment.ids.indexOf(id)),
      onFinish,
      onLog,
    }
    this.roster = new Roster(this.environment)
    this.schedule = new Schedule(this.roster, this.environment.clock)
    this.schedule.setBudget(budget)
    Object.defineProperty(world, RUNTIME, { value: this })
    announceWorld(world)
  }

  tick(world: object, dt: number): void {
    const { clock, faults } = this.environment
    if (world !== this.environment.world) {
      if (typeof world === 'object') throw new Error('This behaviour system belongs to another world.')
      throw new TypeError(`The behaviour system takes the world and then dt, but was first given ${quote(world)}.`)
    }
    checkDt(dt)
    if (this.isBusy) throw new Error('The behaviour system cannot be run from inside one of its own nodes.')
    this.checkIdle('A tick')
    announceWorld(world)
    if (this.observer?.beginTick() === false) return
    faults.bringBack()
    clock.advance(dt)
    this.isTicking = true
    try {
      this.schedule.tick()
    } finally {
      this.isTicking = false
      this.settle()
    }
    this.roster.freeSpareHomes()
    faults.throwFirst()
  }

  add(id: number, compiled: Compiled, { values = {}, group = 0, once = false, interval = 1 }: AgentOptions): void {
    const { roster } = this
    const { ids, generations, worldColumns } = this.environment
    const eid = ids.indexOf(id)
    checkEntityId(eid)
    checkInterval(interval)
    checkGroup(group)
    if (!isRecord(values) || values instanceof Map)
      throw new TypeError(`"values" must be a plain object, as in { health: 50 }, not ${quote(values)}.`)
    if (!this.host.exists(eid)) throw new Error(`Entity ${id} does not exist in this world.`)
    const { pool } = roster.homeOf(compiled)
    pool.checkBoundArraysReach(eid)
    const given = Object.keys(values).map((name) => ({
      name,
      value: pool.checkedValue(findKey(pool.tables, name, 'agent'), values[name]),
    }))
    worldColumns.makeRoomFor(group)
    const generation = generations.of(eid)
    const staysInGroup = roster.storeOf(eid) !== undefined && roster.groupOf(eid) === group
    if (staysInGroup) roster.hold(group)
    this.release(eid)
    // The entity may be on its way out, or one of the old tree's stops may have removed it.
    if (this.host.isStaying(eid) && generations.of(eid) === generation) {
      const store = roster.add(eid, roster.homeOf(compiled), group, this.isTicking)
      const slot = roster.slotOf(eid)
      store.cells[RANDOM_COLUMN].data[slot] = firstRandomState(this.seed, this.spawnCount++)
      store.cells[FLAGS_COLUMN].data[slot] = once ? Flag.RunsOnce : 0
      this.schedule.admit(store, slot, interval)
      store.fillUnsetEntries(slot, slot + 1)
      for (const { name, value } of given)
        store.visit(slot, () => (store.accessTo(store.tables.keys.get(name)!).value = value))
    }
    if (staysInGroup) roster.release(group)
    this.reportFaults()
  }

  remove(id: number): void {
    this.release(this.environment.ids.indexOf(id))
    this.reportFaults()
  }

  /** Where an agent's row is. */
  find(id: number): { store: ColumnStore; slot: number } {
    const eid = this.environment.ids.indexOf(id)
    const store = this.roster.storeOf(eid)
    if (!store) throw new Error(`Entity ${quote(id)} runs no tree. Call addBehavior first.`)
    return { store, slot: this.roster.slotOf(eid) }
  }

  /** Halts an agent and then changes it, unless one of its stops has removed it. */
  interrupt(id: number, change: (store: ColumnStore, slot: number) => void): void {
    const { store, slot } = this.find(id)
    const eid = store.entities[slot]
    this.whileHalting(() => {
      store.halt(slot)
      if (store.entities[slot] === eid) change(store, slot)
    })
  }

  /** No row moves during `work`, and errors from stops are thrown only at the end. */
  whileHalting(work: () => void): void {
    this.halts++
    try {
      work()
    } finally {
      this.endHalt()
    }
    this.reportFaults()
  }

  checkIdle(what: string): void {
    if (this.isBusy) throw new Error(`${what} cannot be done from inside a node. Do it between ticks.`)
    if (this.isReplacing) throw new Error(`${what} cannot be done from an observer of a load or a restore.`)
  }

  beginReplacing(): void {
    this.isReplacing = true
  }

  /** Throws any error that an observer threw meanwhile. */
  endReplacing(isRollback: boolean): void {
    this.isReplacing = false
    this.schedule.recount()
    if (isRollback) recountClaims(this)
    this.observer?.restored(isRollback)
    this.environment.faults.throwFirst()
  }

  /**
   * The entity itself is being removed. Errors wait for the next tick, since throwing would leave the ECS half way
   * through.
   */
  forget(eid: number): void {
    this.release(eid)
    this.environment.faults.deliver()
    this.environment.generations.retire(eid)
    if (!this.isBusy) this.environment.faults.putOff()
  }

  bind(bindings: Bindings): void {
    const stores = this.roster.homes.stores.filter((store) => store !== undefined)
    const live = this.environment.bindings
    const given = live.extendedBy(bindings)
    // All are checked before any is applied, so that an error changes nothing.
    checkBindings(
      { given, used: live.used },
      stores.map((store) => [store.tables, store.highestEntity]),
    )
    live.given = given
    for (const store of stores) store.applyBindings()
  }

  get isBusy(): boolean {
    return this.isTicking || this.halts > 0
  }

  private release(eid: number): void {
    const { roster } = this
    this.halts++
    // The agent stays on the roster while it is halted, so that a stop that removes it again halts the rest at once.
    // A stop may also give it a new tree, hence the loop.
    for (let store = roster.storeOf(eid); store; store = roster.storeOf(eid)) {
      const slot = roster.slotOf(eid)
      store.halt(slot)
      if (store.entities[slot] !== eid) continue
      this.schedule.dismiss(store, slot)
      roster.vacate(eid)
    }
    this.endHalt()
  }

  private endHalt(): void {
    this.halts--
    if (!this.isBusy) this.settle()
  }

  private settle(): void {
    this.roster.settle()
    this.observer?.settled()
  }

  private reportFaults(): void {
    this.environment.faults.deliver()
    if (!this.isBusy) this.environment.faults.throwFirst()
  }
}
