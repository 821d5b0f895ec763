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
import type { Runtime } from '../runtime/runtime.ts'
import { applyParts } from './apply-parts.ts'
import { Counters } from './counters.ts'
import { writeRows } from './fields.ts'
import { CompactArray, type Kept } from './packed/compact-array.ts'
import { LEAST_PACKED, PackedArray } from './packed/packed-array.ts'
import { Stage, type Arrival, type KeptState, type Part, type PartState } from './parts.ts'
import type { TypedArray } from './typed-array.ts'
import type { NamedPart, StateList } from './state-list.ts'
import { arrivalInPlace, dropLostTargets, livingIds } from './versions.ts'

interface PoolCopy {
  home: Home
  pool: Pool
  count: number
  owned: readonly number[]
  /** By column. The entities and the references are never packed. */
  columns: (NumberArray | Kept | undefined)[]
}

type PartCopy = Omit<KeptState, 'arrays'> & { arrays: Kept[]; canPack: boolean[] }

/** All of a world's state at one time, which can be put back. Each capture reuses the last one's buffers. */
export class StateCopy {
  private readonly counters = new Counters()
  private generations: Kept = new PackedArray()
  private pools: PoolCopy[] = []
  private worldValues: WorldValue[] = []
  private named: readonly NamedPart[] = []
  private parts: Part[] = []
  private partCopies: PartCopy[] = []
  private readonly gathered: PartState[] = []
  /** By index. It stays empty unless ids have versions and no part brings the entities back. */
  private ids: Int32Array = new Int32Array(0)
  private arrival!: Arrival
  private readonly runtime: Runtime

  /** Without packing, a capture is about three times as quick, and takes four times the room. */
  constructor(
    private readonly list: StateList,
    private readonly packs = true,
  ) {
    this.runtime = list.runtime
  }

  get byteLength(): number {
    const holders: { arrays: readonly (NumberArray | Kept)[] }[] = [...this.worldValues, ...this.partCopies]
    const all = [
      this.generations,
      this.ids,
      ...this.pools.flatMap(({ columns }) => columns),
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
      const copy = (partCopies[at] ??= { names: [], arrays: [], canPack: [], extra: undefined })
      copy.names = gathered[at].names
      copy.extra = gathered[at].extra
      this.keepAll(copy, gathered[at].arrays, parts[at].part)
    }
    if (this.needsIds) this.captureIds()
    this.counters.copy(counters)
    this.generations = keep(this.generations, generations, this.packs)
    for (let at = 0; at < order.length; at++) this.capturePool(at, order[at])
    this.pools.length = order.length
    for (let at = 0; at < worldValues.length; at++) {
      const copy = (this.worldValues[at] ??= { columns: [], arrays: [] })
      copy.columns = worldValues[at].columns
      copyAll(copy.arrays, worldValues[at].arrays)
    }
  }

  /**
   * `bringBackTrees` lets a restore cross reloads. It is called once there are no agents, to give the homes their old
   * pools.
   */
  restore(bringBackTrees?: () => void): void {
    const { runtime, pools, parts, partCopies } = this
    const { roster, environment } = runtime
    const live = this.list.read('Restoring a snapshot').parts
    if (live !== this.named) this.checkParts(live)
    if (!bringBackTrees) this.checkTrees()
    this.check()

    runtime.beginReplacing()
    try {
      this.abandonLaterObjects()
      // Clear before, so that a removed entity has no agent to halt, and after, since the game's observers may have
      // added agents.
      roster.clear()
      bringBackTrees?.()
      for (let at = 0; at < pools.length; at++) if (pools[at].home.isFreed) roster.homes.open(pools[at].home)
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

  /**
   * A copy that is never captured again, and holds what `replace` returns for each typed array. `replace` is called in
   * the same order each time, and is told whether a restore could use a compact array in that place.
   */
  withArrays(replace: (array: Kept, canPack: boolean) => Kept): StateCopy {
    const copy = new StateCopy(this.list)
    copy.counters.copy(this.counters)
    copy.named = this.named
    copy.parts = this.parts
    copy.ids = this.ids.slice()
    copy.arrival = {
      ...arrivalInPlace(this.runtime.host, copy.ids),
      ...(!this.arrival.exists && { exists: undefined }),
    }
    copy.partCopies = this.partCopies.map((part) => ({
      ...part,
      arrays: part.arrays.map((array, at) => replace(array, part.canPack[at])),
      canPack: part.canPack.slice(),
    }))
    copy.generations = replace(this.generations, true)
    copy.pools = this.pools.map((pool) => ({
      ...pool,
      columns: pool.columns.map((data, column) =>
        Array.isArray(data) ? data.slice(0, pool.count) : data && replace(data as Kept, column !== ENTITY_COLUMN),
      ),
    }))
    copy.worldValues = this.worldValues.map(({ columns, arrays }) => ({
      columns,
      arrays: arrays.map((data) => copyInto(undefined, data)),
    }))
    return copy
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

  private keepAll(copy: PartCopy, arrays: readonly TypedArray[], part: Part): void {
    for (let at = 0; at < arrays.length; at++) {
      const canPack = (copy.canPack[at] = arrays[at].byteLength >= LEAST_PACKED && part.canPack(at))
      copy.arrays[at] = keep(copy.arrays[at], arrays[at], this.packs && canPack)
    }
    copy.arrays.length = arrays.length
  }

  private capturePool(at: number, home: Home): void {
    const { pool } = home
    const { owned, cells, count } = pool
    if (this.pools[at]?.pool !== pool) this.pools[at] = { home, pool, count, owned, columns: [] }
    const copy = this.pools[at]
    copy.count = count
    copy.owned = owned
    for (let index = 0; index < owned.length; index++) {
      const column = owned[index]
      const { data } = cells[column]
      const packs = this.packs && column !== ENTITY_COLUMN && !Array.isArray(data)
      copy.columns[column] = keep(copy.columns[column] as Kept | undefined, data as TypedArray, packs, count)
    }
  }

  private restorePool({ home, pool, count, columns }: PoolCopy): void {
    const { owned, cells, tables } = pool
    pool.count = count
    for (let index = 0; index < owned.length; index++) {
      const column = owned[index]
      // The rows beyond the count are cleared when they are given out.
      const kept = columns[column]
      if (kept instanceof CompactArray) kept.unpackInto(cells[column].data as TypedArray)
      else copyRows(cells[column].data, kept, tables.columns[column])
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

  private checkTrees(): void {
    const { pools } = this
    const { homes } = this.runtime.roster
    let hasFreed = false
    for (let at = 0; at < pools.length; at++) {
      const { home, pool } = pools[at]
      if (home.pool !== pool || !homes.isCurrent(home))
        throw new Error(
          'A tree has been reloaded since this snapshot was captured. Only a save can be taken across a reload.',
        )
      hasFreed ||= home.isFreed
    }
    if (hasFreed) this.checkFreedTrees()
  }

  private check(): void {
    const { pools, parts, arrival } = this
    for (let at = 0; at < pools.length; at++) {
      const { pool, count, owned, columns } = pools[at]
      if (owned !== pool.owned) checkStillOwned(pool, owned)
      const entities = columns[ENTITY_COLUMN] as Int32Array
      for (let slot = 0; arrival.exists && slot < count; slot++)
        if (!arrival.exists(entities[slot])) refuseGone(arrival.idOf(entities[slot]))
    }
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
    if (hasObjects) abandonObjects(roster, new Set([...this.objects(), ...(this.list.spared ?? [])]))
  }

  /** The objects in its agents' `ctx.state`. */
  objects(): Set<unknown> {
    return new Set(
      this.pools.flatMap(({ pool, count, columns }) =>
        objectsIn(pool, (column) => columns[column] as NumberArray, count),
      ),
    )
  }
}

function copyAll<Data extends NumberArray>(copies: Data[], arrays: readonly Data[]): void {
  for (let at = 0; at < arrays.length; at++) copies[at] = copyInto(copies[at], arrays[at])
  copies.length = arrays.length
}

/** Uses the old copy again if it can. A packed one holds no more than `length` rows. */
function keep(old: Kept | undefined, data: TypedArray, packs: boolean, length = data.length): Kept {
  if (packs) return (old instanceof PackedArray ? old : new PackedArray()).pack(data, length)
  return copyInto(old instanceof CompactArray ? undefined : old, data)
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
