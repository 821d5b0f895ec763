import type { NumberArray } from '../blackboard/cell.ts'
import type { Column } from '../program/columns.ts'
import type { Pool } from '../runtime/pool.ts'
import { runtimeOf, type Runtime } from '../runtime/runtime.ts'
import { Counters } from './counters.ts'
import { applyParts, includedIn, overwrite, partsOf, type Part, type StateOptions, type TypedArray } from './parts.ts'

/** One world's state at one time, in buffers that are used again and again. */
export interface Snapshot {
  /** Replaces what it holds with the state as it is now. */
  capture(): void
  /** Puts the world back as it was. Calls no `start` and no `stop`. */
  restore(): void
  /** How much it holds. */
  readonly byteLength: number
}

// Whole arrays are copied, spare rows and all, since a view of the rows in use would be garbage.

/** Returns the copy, which is the old one if that is of the right size. */
function copyInto<Data extends NumberArray>(copy: NumberArray | undefined, data: Data): Data {
  if (copy?.length !== data.length) return (data as NumberArray as TypedArray).slice() as NumberArray as Data
  if (Array.isArray(data)) for (let row = 0; row < data.length; row++) copy[row] = data[row]
  else (copy as TypedArray).set(data)
  return copy as Data
}

/** Rows that did not exist at the time get their initial value. */
function copyBack(data: NumberArray, copy: NumberArray | undefined, column: Column): void {
  if (Array.isArray(copy)) for (let row = 0; row < copy.length; row++) data[row] = copy[row] as number
  else if (copy) (data as TypedArray).set(copy)
  if (copy?.length !== data.length) (data as unknown[]).fill(column.initial, copy?.length ?? 0)
}

class WorldSnapshot implements Snapshot {
  private readonly counters = new Counters()
  private readonly order: Pool[] = []
  private readonly counts: number[] = []
  /** By the cell, or the entry of the world's columns, that each is a copy of. */
  private readonly copies = new Map<object, NumberArray>()
  private generations: Int32Array | undefined
  private homeOfAgent: Int32Array | undefined
  private slotOfAgent: Int32Array | undefined
  private readonly partStates: { arrays: TypedArray[]; extra: unknown }[]
  private replacements = 0

  constructor(
    private readonly runtime: Runtime,
    private readonly parts: readonly Part[],
  ) {
    this.partStates = parts.map(() => ({ arrays: [], extra: undefined }))
    this.capture()
  }

  get byteLength(): number {
    const own = [this.generations!, this.homeOfAgent!, this.slotOfAgent!, ...this.copies.values()]
    const all = [...own, ...this.partStates.flatMap(({ arrays }) => arrays)]
    return all.reduce((sum, data) => sum + ((data as Partial<TypedArray>).byteLength ?? 8 * data.length), 0)
  }

  capture(): void {
    const { runtime, copies, order, counts } = this
    const { roster, environment } = runtime
    runtime.checkIdle('Capturing a snapshot')
    if (this.replacements !== roster.replacements) copies.clear()
    this.replacements = roster.replacements
    this.counters.takeFrom(runtime)
    this.generations = copyInto(this.generations, environment.generations.counts)
    this.homeOfAgent = copyInto(this.homeOfAgent, roster.homeOfAgent)
    this.slotOfAgent = copyInto(this.slotOfAgent, roster.slotOfAgent)
    order.length = roster.pools.length
    for (let index = 0; index < order.length; index++) {
      const { owned, cells, count } = (order[index] = roster.pools[index])
      counts[index] = count
      for (let at = 0; at < owned.length; at++) this.keep(cells[owned[at]])
    }
    environment.worldColumns.arrays.forEach(this.keep)
    for (let index = 0; index < this.parts.length; index++) {
      const { arrays, extra } = this.parts[index].gather()
      const state = this.partStates[index]
      for (let at = 0; at < arrays.length; at++) state.arrays[at] = copyInto(state.arrays[at], arrays[at])
      state.extra = extra
    }
  }

  restore(): void {
    const { runtime, order } = this
    const { roster, environment } = runtime
    runtime.checkIdle('Restoring a snapshot')
    if (this.replacements !== roster.replacements)
      throw new Error(
        'A tree has been reloaded since this snapshot was captured. Only a save can be taken across a reload.',
      )
    // First, so that an entity that a part removes has no agent to halt.
    roster.homeOfAgent.fill(0)
    applyParts(this.parts, this.partStates, undefined)

    for (let index = 0; index < roster.allPools.length; index++) roster.allPools[index].count = 0
    roster.pools.length = order.length
    for (let index = 0; index < order.length; index++) {
      const pool = (roster.pools[index] = order[index])
      const { owned, cells, tables } = pool
      pool.count = this.counts[index]
      for (let at = 0; at < owned.length; at++)
        copyBack(cells[owned[at]].data, this.copies.get(cells[owned[at]]), tables.columns[owned[at]])
    }
    environment.worldColumns.arrays.forEach(this.putBack)
    overwrite(environment.generations.counts, this.generations!)
    overwrite(roster.homeOfAgent, this.homeOfAgent!)
    overwrite(roster.slotOfAgent, this.slotOfAgent!)
    this.counters.giveTo(runtime)
    runtime.schedule.recount()
    runtime.observer?.restored(true)
  }

  private readonly keep = (holder: { data: NumberArray }): void => {
    const copy = this.copies.get(holder)
    const next = copyInto(copy, holder.data)
    if (next !== copy) this.copies.set(holder, next)
  }

  private readonly putBack = (entry: { data: NumberArray; column: Column }): void =>
    copyBack(entry.data, this.copies.get(entry), entry.column)
}

/** Captures the state as it is now. For a ring of frames, make one for each. */
export function createSnapshot(world: object, options: StateOptions = {}): Snapshot {
  return new WorldSnapshot(
    runtimeOf(world),
    partsOf(world, includedIn('createSnapshot', options)).map(([, part]) => part),
  )
}
