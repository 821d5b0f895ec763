import { checkBindings } from '../runtime/blackboard/bindings.ts'
import type { NumberArray } from '../runtime/blackboard/cell.ts'
import { copyInto, copyRows } from '../runtime/blackboard/copy-rows.ts'
import { Declarations } from '../runtime/blackboard/declarations.ts'
import type { WorldValue } from '../runtime/blackboard/world-columns.ts'
import { quote } from '../base/wording.ts'
import { ENTITY_COLUMN } from '../program/columns.ts'
import type { Home } from '../runtime/homes.ts'
import { abandonObjects, objectsIn } from '../runtime/object-state.ts'
import type { Pool } from '../runtime/pool.ts'
import { runtimeOf, type Runtime } from '../runtime/runtime.ts'
import { applyParts } from './apply-parts.ts'
import { Counters } from './counters.ts'
import { writeRows } from './fields.ts'
import { LEAST_PACKED, PackedArray, type Kept } from './packed/packed-array.ts'
import { Stage, type Arrival, type KeptState, type Part, type PartState } from './parts.ts'
import type { TypedArray } from './typed-array.ts'
import { StateList, type NamedPart, type StateOptions } from './state-list.ts'
import { arrivalInPlace, dropLostTargets, livingIds } from './versions.ts'

/** One world's state at one time, in buffers that are used again and again. */
export interface Snapshot {
  /** Replaces what it holds with the state as it is now. */
  capture(): void
  /** Puts the world back as it was, or throws and changes nothing. Calls no `start` and no `stop`. */
  restore(): void
  /** The memory that its buffers take, with their room to spare. */
  readonly byteLength: number
}

interface PoolCopy {
  home: Home
  pool: Pool
  count: number
  owned: readonly number[]
  /** By column. Each owned one is in one of the two: the entities and the references as they are, and the rest packed. */
  columns: (NumberArray | undefined)[]
  packed: (PackedArray | undefined)[]
}

type PartCopy = Omit<KeptState, 'arrays'> & { arrays: Kept[] }

class WorldSnapshot implements Snapshot {
  private readonly counters = new Counters()
  private readonly generations = new PackedArray()
  private readonly pools: PoolCopy[] = []
  private readonly worldValues: WorldValue[] = []
  private named: readonly NamedPart[] = []
  private parts: Part[] = []
  private readonly partCopies: PartCopy[] = []
  private readonly gathered: PartState[] = []
  /** By index. It stays empty unless ids have versions and no part brings the entities back. */
  private ids: Int32Array = new Int32Array(0)
  private arrival!: Arrival
  private readonly runtime: Runtime

  constructor(private readonly list: StateList) {
    this.runtime = list.runtime
    this.capture()
  }

  get byteLength(): number {
    const holders: { arrays: readonly (NumberArray | Kept)[] }[] = [...this.worldValues, ...this.partCopies]
    const all = [
      this.generations,
      this.ids,
      ...this.pools.flatMap(({ columns, packed }) => [...columns, ...packed]),
      ...holders.flatMap(({ arrays }) => arrays),
    ]
    return all.reduce(
      (sum, data) => sum + (data ? ((data as Partial<TypedArray>).byteLength ?? 8 * data.length) : 0),
      0,
    )
  }

  capture(): void {
    const { counters, generations, order, worldValues, parts } = this.list.read('Capturing a snapshot')
    const { gathered, partCopies } = this
    // First, since a part may throw, and the snapshot is then to stay as it was.
    for (let at = 0; at < parts.length; at++) gathered[at] = parts[at].part.gather()
    if (parts !== this.named) this.follow(parts)
    for (let at = 0; at < parts.length; at++) {
      const copy = (partCopies[at] ??= { names: [], arrays: [], extra: undefined })
      copy.names = gathered[at].names
      copy.extra = gathered[at].extra
      keepAll(copy.arrays, gathered[at].arrays, parts[at].part)
    }
    if (this.needsIds) this.captureIds()
    this.counters.copy(counters)
    this.generations.pack(generations)
    for (let at = 0; at < order.length; at++) this.capturePool(at, order[at])
    this.pools.length = order.length
    for (let at = 0; at < worldValues.length; at++) {
      const copy = (this.worldValues[at] ??= { columns: [], arrays: [] })
      copy.columns = worldValues[at].columns
      copyAll(copy.arrays, worldValues[at].arrays)
    }
  }

  restore(): void {
    const { runtime, pools, parts, partCopies } = this
    const { roster, environment } = runtime
    const live = this.list.read('Restoring a snapshot').parts
    if (live !== this.named) this.checkParts(live)
    this.check()

    runtime.beginReplacing()
    try {
      this.abandonLaterObjects()
      for (let at = 0; at < pools.length; at++) if (pools[at].home.isFreed) roster.homes.open(pools[at].home)
      // Before, so that a removed entity has no agent to halt; after, since the game's observers may have added some.
      roster.clear()
      applyParts(parts, partCopies, undefined, environment.faults)
      if (roster.idLimit > 0) roster.clear()
      for (let at = 0; at < pools.length; at++) this.restorePool(pools[at])
      environment.worldColumns.putBack(this.worldValues)
      writeRows(environment.generations.counts, this.generations)
      if (this.needsIds) dropLostTargets(runtime, this.arrival.exists!)
      this.counters.giveTo(runtime)
    } finally {
      runtime.endReplacing(true)
    }
  }

  private follow(named: readonly NamedPart[]): void {
    this.named = named
    this.parts = named.map(({ part }) => part)
    this.partCopies.length = this.gathered.length = named.length
    this.arrival = arrivalInPlace(this.runtime.host, this.ids)
    if (this.parts.some(({ stage }) => stage === Stage.Entities)) this.arrival.exists = undefined
  }

  private get needsIds(): boolean {
    return this.runtime.host.ids.versionBits > 0 && this.arrival.exists !== undefined
  }

  private captureIds(): void {
    const { host } = this.runtime
    const ids = livingIds(host, this.ids)
    if (ids !== this.ids) this.arrival = arrivalInPlace(host, (this.ids = ids))
  }

  private capturePool(at: number, home: Home): void {
    const { pool } = home
    const { owned, cells, count } = pool
    if (this.pools[at]?.pool !== pool) this.pools[at] = { home, pool, count, owned, columns: [], packed: [] }
    const copy = this.pools[at]
    copy.count = count
    copy.owned = owned
    for (let index = 0; index < owned.length; index++) {
      const column = owned[index]
      const { data } = cells[column]
      if (column === ENTITY_COLUMN || Array.isArray(data)) copy.columns[column] = copyInto(copy.columns[column], data)
      else (copy.packed[column] ??= new PackedArray()).pack(data as TypedArray, count)
    }
  }

  private restorePool({ home, pool, count, columns, packed }: PoolCopy): void {
    const { owned, cells, tables } = pool
    pool.count = count
    for (let index = 0; index < owned.length; index++) {
      const column = owned[index]
      // The rows beyond the count are cleared when they are given out.
      if (packed[column]) packed[column].unpackInto(cells[column].data as TypedArray)
      else copyRows(cells[column].data, columns[column], tables.columns[column])
    }
    this.runtime.roster.enrol(home)
  }

  private checkParts(live: readonly NamedPart[]): void {
    const changed = [...live, ...this.named].find((each) => !live.includes(each) || !this.named.includes(each))
    if (changed)
      throw new Error(
        `${quote(changed.name)} has come, gone or been replaced in "include" since this snapshot was captured.`,
      )
  }

  private check(): void {
    const { pools, parts, arrival } = this
    const { homes } = this.runtime.roster
    let hasFreed = false
    for (let at = 0; at < pools.length; at++) {
      const { home, pool, count, owned, columns } = pools[at]
      if (home.pool !== pool || !homes.isCurrent(home))
        throw new Error(
          'A tree has been reloaded since this snapshot was captured. Only a save can be taken across a reload.',
        )
      if (owned !== pool.owned) checkStillOwned(pool, owned)
      hasFreed ||= home.isFreed
      const entities = columns[ENTITY_COLUMN]!
      for (let slot = 0; arrival.exists && slot < count; slot++)
        if (!arrival.exists(entities[slot])) refuseGone(arrival.idOf(entities[slot]))
    }
    if (hasFreed) this.checkFreedTrees()
    for (let at = 0; at < parts.length; at++) parts[at].check(this.partCopies[at], arrival)
  }

  private checkFreedTrees(): void {
    const { roster, environment } = this.runtime
    Declarations.of([...roster.homes.all, ...this.pools].map(({ pool }) => pool.tables))
    checkBindings(
      environment.bindings,
      this.pools.map(({ pool }) => [pool.tables, -1]),
    )
  }

  private abandonLaterObjects(): void {
    const { roster } = this.runtime
    let hasObjects = false
    for (let at = 0; at < roster.order.length; at++) hasObjects ||= roster.order[at].pool.objectState.length > 0
    if (hasObjects) abandonObjects(roster, this.objects())
  }

  private objects(): Set<unknown> {
    return new Set(
      this.pools.flatMap(({ pool, count, columns }) => objectsIn(pool, (column) => columns[column]!, count)),
    )
  }
}

function copyAll<Data extends NumberArray>(copies: Data[], arrays: readonly Data[]): void {
  for (let at = 0; at < arrays.length; at++) copies[at] = copyInto(copies[at], arrays[at])
  copies.length = arrays.length
}

function keepAll(copies: Kept[], arrays: readonly TypedArray[], part: Part): void {
  for (let at = 0; at < arrays.length; at++) {
    const old = copies[at]
    const isPacked = old instanceof PackedArray
    if (arrays[at].byteLength >= LEAST_PACKED && part.canPack(at))
      copies[at] = (isPacked ? old : new PackedArray()).pack(arrays[at])
    else copies[at] = copyInto(isPacked ? undefined : old, arrays[at])
  }
  copies.length = arrays.length
}

function checkStillOwned(pool: Pool, owned: readonly number[]): void {
  const key = [...pool.tables.keys.values()].find(
    ({ column }) => owned.includes(column) && !pool.owned.includes(column),
  )
  if (key) throw new Error(`The key ${quote(key.name)} has been bound since this snapshot was captured.`)
}

function refuseGone(eid: number): never {
  throw new Error(
    `Entity ${eid} runs a tree in the snapshot, but has been removed since. Include entityState(), or put it back first.`,
  )
}

/** Captures the state as it is now. For a ring of frames, make one for each. */
export function createSnapshot(world: object, options: StateOptions = {}): Snapshot {
  return new WorldSnapshot(StateList.of('createSnapshot', runtimeOf(world), options))
}
