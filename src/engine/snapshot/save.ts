import type { NumberArray } from '../blackboard/cell.ts'
import type { Column } from '../program/columns.ts'
import { runtimeOf } from '../runtime/runtime.ts'
import { blueprintOf, type Blueprint } from './blueprint.ts'
import { revisionOf } from './choose-trees.ts'
import { Counters } from './counters.ts'
import { includedIn, partsOf, type StateOptions, type TypedArray } from './parts.ts'
import { encodeSave } from './save-file.ts'

export interface SavedPool {
  blueprint: Blueprint
  revision: number
  count: number
  /** By column. Null where the pool did not own it, or it held objects. */
  columns: (NumberArray | null)[]
}

export interface Saved {
  counters: Counters
  generations: Int32Array
  /** In the order in which they tick. */
  pools: SavedPool[]
  worldColumns: { column: Column; data: NumberArray }[]
  parts: Record<string, { arrays: Record<string, TypedArray>; extra?: unknown }>
}

const firstRows = (data: NumberArray, count: number): NumberArray =>
  Array.isArray(data) ? data.slice(0, count) : (data as TypedArray).subarray(0, count)

/** All the running state of a world's agents. Objects in keys are left out, and so are keys bound to the game's arrays. */
export function saveBehaviors(world: object, options: StateOptions = {}): Uint8Array<ArrayBuffer> {
  const runtime = runtimeOf(world)
  runtime.checkIdle('Saving')
  const { generations, worldColumns } = runtime.environment
  const saved: Saved = {
    counters: new Counters().takeFrom(runtime),
    generations: generations.counts.subarray(0, generations.counts.findLastIndex(Boolean) + 1),
    pools: runtime.roster.pools.map(({ compiled, tables, cells, owned, count }) => {
      const columns: SavedPool['columns'] = cells.map(() => null)
      for (const column of owned)
        if (tables.columns[column].type !== 'object') columns[column] = firstRows(cells[column].data, count)
      return { blueprint: blueprintOf(tables), revision: revisionOf(compiled), count, columns }
    }),
    worldColumns: [...worldColumns.arrays.values()].filter(({ column }) => column.type !== 'object'),
    parts: Object.fromEntries(
      partsOf(world, includedIn('saveBehaviors', options)).map(([name, part]) => {
        const { arrays, extra } = part.gather()
        return [name, { arrays: Object.fromEntries(part.names.map((each, index) => [each, arrays[index]])), extra }]
      }),
    ),
  }
  return encodeSave(saved)
}
