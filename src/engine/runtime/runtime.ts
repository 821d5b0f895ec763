import { arraysOf, type Bindings } from '../blackboard/bindings.ts'
import { checkEntityId, Generations } from '../blackboard/entities.ts'
import { SharedKeys } from '../blackboard/shared-keys.ts'
import { quote } from '../format/wording.ts'
import { RANDOM_COLUMN } from '../program/columns.ts'
import type { BehaviorError } from './behavior-error.ts'
import { checkDt, Clock, type Environment } from './environment.ts'
import { Faults } from './faults.ts'
import { Pool } from './pool.ts'
import { firstRandomState } from './random.ts'
import { Roster } from './roster.ts'
import type { Compiled } from './tree.ts'

export interface BehaviorSystemOptions {
  /** A whole number from which all agents' random numbers derive. 0 by default. */
  seed?: number
  /** Keys that read and write this world's own arrays. */
  bind?: Bindings
  /** Takes each error of a node, once its agent is halted. Without it, the first is thrown at the end of the tick. */
  onError?: (error: BehaviorError) => void
}

const RUNTIME = Symbol('hordetree')

export function runtimeOf(world: object): Runtime {
  const runtime = (world as { [RUNTIME]?: Runtime } | undefined)?.[RUNTIME]
  if (!runtime) throw new Error('This world has no behaviour system. Call createBehaviorSystem(world) first.')
  return runtime
}

/** Everything that the engine holds for one world. */
export class Runtime {
  readonly environment: Environment
  readonly roster: Roster
  private readonly seed: number
  private spawnCount = 0
  private isTicking = false
  /** How many removals are under way: a stop may begin another. */
  private removals = 0

  constructor(world: object, options: BehaviorSystemOptions, exists: (eid: number) => boolean) {
    const { seed = 0, bind = {}, onError } = options
    if (Object.hasOwn(world, RUNTIME))
      throw new Error('This world already has a behaviour system. One ticks all its trees.')
    if (!Number.isSafeInteger(seed)) throw new RangeError(`"seed" must be a whole number, not ${quote(seed)}.`)
    this.seed = seed ^ Math.floor(seed / 2 ** 32)
    this.environment = {
      world,
      clock: new Clock(),
      generations: new Generations(exists),
      sharedKeys: new SharedKeys(),
      bindings: new Map(Object.entries(bind)),
      faults: new Faults(onError),
    }
    this.roster = new Roster(this.environment)
    Object.defineProperty(world, RUNTIME, { value: this })
  }

  tick(world: object, dt: number): void {
    const { clock, faults } = this.environment
    if (world !== this.environment.world) throw new Error('This behaviour system belongs to another world.')
    checkDt(dt)
    if (this.isBusy) throw new Error('The behaviour system cannot be run from inside one of its own nodes.')
    clock.dt = dt
    clock.now += dt
    this.isTicking = true
    try {
      for (const pool of this.roster.pools) pool.tick()
    } finally {
      this.isTicking = false
      this.roster.settle()
    }
    faults.throwFirst()
  }

  add(eid: number, compiled: Compiled): void {
    const { generations } = this.environment
    checkEntityId(eid)
    if (!generations.exists(eid)) throw new Error(`Entity ${eid} does not exist in this world.`)
    this.roster.poolOf(compiled).checkBoundArraysReach(eid)
    const generation = generations.of(eid)
    this.release(eid)
    // One of the old tree's stops may have removed the entity.
    if (generations.of(eid) === generation) {
      const store = this.roster.add(eid, compiled, this.isTicking)
      store.cells[RANDOM_COLUMN].data[this.roster.slotOf(eid)] = firstRandomState(this.seed, this.spawnCount++)
    }
    this.reportFaults()
  }

  remove(eid: number): void {
    this.release(eid)
    this.reportFaults()
  }

  /** The entity itself is going. Errors wait for the next tick, since throwing would leave the ECS half done. */
  forget(eid: number): void {
    this.release(eid)
    this.environment.generations.retire(eid)
    this.environment.faults.deliver()
  }

  bind(bindings: Bindings): void {
    const entries = Object.entries(bindings)
    // All are checked before any is applied, so that a refusal changes nothing.
    for (const { tables } of this.roster.pools) {
      for (const [name, binding] of entries) if (tables.keys.has(name)) arraysOf(binding, tables.keys.get(name)!)
    }
    for (const [name, binding] of entries) this.environment.bindings.set(name, binding)
    for (const store of this.roster.stores) store.applyBindings()
  }

  private get isBusy(): boolean {
    return this.isTicking || this.removals > 0
  }

  private release(eid: number): void {
    const { roster } = this
    this.removals++
    // The agent stays on the roster while it is halted, so that a stop that removes it again halts the rest at once.
    // A stop may also give it a new tree, hence the loop.
    for (let store = roster.storeOf(eid); store; store = roster.storeOf(eid)) {
      const slot = roster.slotOf(eid)
      if (store instanceof Pool) store.halt(slot)
      if (store.entities[slot] === eid) roster.vacate(eid)
    }
    this.removals--
    if (!this.isBusy) roster.settle()
  }

  private reportFaults(): void {
    this.environment.faults.deliver()
    if (!this.isBusy) this.environment.faults.throwFirst()
  }
}
