import type { ColumnStore } from '../runtime/column-store.ts'
import type { Home } from '../runtime/homes.ts'
import type { Pool } from '../runtime/pool.ts'
import type { Runtime } from '../runtime/runtime.ts'
import { adopt, revisionsOf, type Revisions } from './revisions.ts'

/** Which revision of each tree a world ran at one time. With it, a copy of the state can be put back across reloads. */
export class Lineup {
  /** The same for all lineups between two reloads. */
  readonly revisions: Revisions | undefined
  private readonly stores: ReadonlyMap<Home, { pool: Pool; nursery: ColumnStore }>

  constructor(private readonly runtime: Runtime) {
    this.revisions = revisionsOf(runtime)
    this.stores = new Map(runtime.roster.homes.all.map((home) => [home, { pool: home.pool, nursery: home.nursery }]))
  }

  /** The documents of its trees, as JSON, by name. */
  get sources(): Map<string, string> {
    return new Map([...this.stores.values()].flatMap(({ pool }) => [...pool.compiled.sources]))
  }

  /** Restores these revisions. The world must have no agents. */
  bringBack(): void {
    const { runtime, stores, revisions } = this
    const { homes } = runtime.roster
    const isOfNow = revisionsOf(runtime) === revisions
    if (isOfNow && [...stores].every(([home, { pool }]) => home.pool === pool && homes.isCurrent(home))) return

    for (const [home, { pool, nursery }] of stores) {
      Object.assign(home, { pool, nursery })
      pool.truncate(0)
      if (home.isFreed) continue
      for (const store of [pool, nursery]) {
        store.applyBindings()
        store.applyWorldColumns()
      }
      homes.publish(home)
    }
    // Trees that came later may be in a later revision. Each gets a new home if it is asked for.
    homes.free(homes.all.filter((home) => !stores.has(home)))
    adopt(runtime, revisions)
    for (const home of stores.keys()) home.reloads = homes.reloads
  }
}
