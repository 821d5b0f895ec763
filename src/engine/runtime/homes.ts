import { checkBindings } from './blackboard/bindings.ts'
import { Declarations } from './blackboard/declarations.ts'
import { NO_ENTITY } from '../base/value-types.ts'
import { ColumnStore } from './column-store.ts'
import type { Environment } from './environment.ts'
import { identityOf, isSameTree, keyOf, revisionOf } from './identity.ts'
import { Pool } from './pool.ts'
import type { Compiled } from './tree.ts'

/** At least this many trees without agents keep their pools, and with them the code that V8 has optimised. */
const SPARE_HOMES = 32

const FREED = -1

/** One tree's place in a world. It lasts through reloads, which replace its stores. */
export class Home {
  pool!: Pool
  /** Where agents that are added during a tick wait for its end. */
  nursery!: ColumnStore
  number = FREED
  /** Whether it is in the roster's order. */
  isListed = false
  /** The tick on which it last had an agent, or was asked for. */
  lastUsed = 0
  /** How many reloads there had been when the home was freed. */
  reloads = 0
  /** The homes of the same tree, including this one. A reload can make two trees the same. */
  twins: Home[] = []
  /** Slots whose agents have left, and that wait to be freed: the pool's, and the nursery's. */
  readonly vacated: [number[], number[]] = [[], []]

  get isFreed(): boolean {
    return this.number === FREED
  }
}

/**
 * The trees that a world runs or has recently run. Other trees' homes are freed, and come back when they are asked for.
 */
export class Homes {
  all: Home[] = []
  /** By twice a home's number: its pool. Its nursery comes just after. */
  readonly stores: (ColumnStore | undefined)[] = []
  readonly byNumber: (Home | undefined)[] = []
  declarations = new Declarations()
  /** Gives the revision of a tree that this world runs. */
  revise = (compiled: Compiled): Compiled => compiled
  reloads = 0
  /** Counts the pools that have come, gone or been replaced. */
  changes = 0
  hasScheduleColumns = false
  private readonly ofTree = new WeakMap<Compiled, Home>()
  /** Lists of twins, by a hash of their tree. */
  private readonly likeTrees = new Map<string, Home[][]>()
  /** Each lasts for as long as the game holds its tree. */
  private freed: WeakRef<Home>[] = []
  private readonly freeNumbers: number[] = []

  constructor(private readonly environment: Environment) {
    environment.worldColumns.onReplace = () => this.stores.forEach((store) => store?.applyWorldColumns())
  }

  /** Throws, and changes nothing, if the tree cannot run in this world. */
  of(given: Compiled): Home {
    const known = this.ofTree.get(given)
    if (known && !known.isFreed) return known
    const compiled = this.currentOf(given)
    const home =
      this.twinsOf(compiled)?.[0] ?? (known?.pool.compiled === compiled ? this.open(known) : this.add(compiled))
    this.ofTree.set(given, home)
    return home
  }

  /** The revision of a tree that this world would run. */
  currentOf(given: Compiled): Compiled {
    const home = this.ofTree.get(given)
    return home && this.isCurrent(home) ? home.pool.compiled : this.revise(given)
  }

  isCurrent(home: Home): boolean {
    return !home.isFreed || home.reloads === this.reloads
  }

  /** The trees of this name that the world has run, and that the world or the game still holds. */
  named(name: string): Compiled[] {
    const homes = [...this.all, ...this.freed.flatMap((reference) => reference.deref() ?? [])]
    return homes
      .filter(({ pool }) => pool.tables.name === name)
      .map((home) => (this.isCurrent(home) ? home.pool.compiled : this.revise(home.pool.compiled)))
  }

  twinsOf(compiled: Compiled): Home[] | undefined {
    return this.likeTrees.get(hashOf(compiled))?.find(([{ pool }]) => isSameTree(pool.compiled, compiled))
  }

  /** Adds a home, even if the tree has one already. */
  add(compiled: Compiled): Home {
    checkBindings(this.environment.bindings, [[compiled.tables, NO_ENTITY]])
    this.declarations.add(compiled.tables)
    return this.enter(this.furnish(new Home(), compiled))
  }

  /** Puts a freed home back in use. */
  open(home: Home): Home {
    checkBindings(this.environment.bindings, [[home.pool.tables, NO_ENTITY]])
    this.declarations.add(home.pool.tables)
    for (const store of [home.pool, home.nursery]) {
      store.applyBindings()
      store.applyWorldColumns()
    }
    return this.enter(home)
  }

  /** Gives homes empty stores for their next revisions. */
  replace(successors: ReadonlyMap<Home, Compiled>): void {
    for (const [home, compiled] of successors) this.publish(this.furnish(home, compiled))
    this.takeStock()
  }

  addScheduleColumns(): void {
    if (this.hasScheduleColumns) return
    this.hasScheduleColumns = true
    for (const home of this.all) this.publish(home)
  }

  /** Frees the homes that have been empty longest, once there are many. `listed` is how many are in use. */
  freeSpares(listed: number): void {
    if (this.all.length - listed <= 2 * SPARE_HOMES) return
    const spares = this.all.filter(({ isListed }) => !isListed).sort((a, b) => a.lastUsed - b.lastUsed)
    this.free(spares.slice(0, -SPARE_HOMES))
  }

  free(spares: readonly Home[]): void {
    this.freed = this.freed.filter((reference) => reference.deref()?.isFreed)
    for (const home of spares) {
      this.byNumber[home.number] = this.stores[2 * home.number] = this.stores[2 * home.number + 1] = undefined
      this.freeNumbers.push(home.number)
      Object.assign(home, { number: FREED, reloads: this.reloads, twins: [] })
      this.freed.push(new WeakRef(home))
    }
    this.all = this.all.filter(({ isFreed }) => !isFreed)
    this.changes++
    this.takeStock()
  }

  private furnish(home: Home, compiled: Compiled): Home {
    home.pool = new Pool(compiled, this.environment)
    home.nursery = new ColumnStore(compiled.tables, this.environment)
    return home
  }

  private enter(home: Home): Home {
    home.number = this.freeNumbers.pop() ?? this.byNumber.length
    this.byNumber[home.number] = home
    this.all.push(home)
    this.publish(home)
    this.joinTwins(home)
    return home
  }

  publish({ number, pool, nursery }: Home): void {
    for (const [offset, store] of [pool, nursery].entries()) {
      if (this.hasScheduleColumns && !store.hasScheduleColumns) store.addScheduleColumns()
      this.stores[2 * number + offset] = store
    }
    this.changes++
  }

  private joinTwins(home: Home): void {
    const { compiled } = home.pool
    home.twins = this.twinsOf(compiled) ?? []
    if (home.twins.push(home) > 1) return
    const alike = this.likeTrees.get(hashOf(compiled))
    if (alike) alike.push(home.twins)
    else this.likeTrees.set(hashOf(compiled), [home.twins])
  }

  private takeStock(): void {
    this.declarations = Declarations.of(this.all.map(({ pool }) => pool.tables))
    this.likeTrees.clear()
    for (const home of this.all) this.joinTwins(home)
  }
}

const hashOf = (compiled: Compiled): string => `${revisionOf(compiled)} ${keyOf(identityOf(compiled))}`
