import type { NumberArray } from '../runtime/blackboard/cell.ts'
import { MAX_INDEX } from '../runtime/blackboard/entities.ts'
import type { WorldValue } from '../runtime/blackboard/world-columns.ts'
import { widthOf } from '../base/value-types.ts'
import type { Column } from '../program/columns.ts'
import type { Blueprint } from './blueprint.ts'
import type { Counters } from './counters.ts'
import type { PartState } from './parts.ts'
import type { TypedArray } from './typed-array.ts'
import { decodeSave } from './save-file.ts'

export interface SavedPool {
  blueprint: Blueprint
  variant?: string | undefined
  revision: number
  count: number
  /** By column. Null where the pool did not own it. In place of objects, 1 for each agent that had one. */
  columns: (NumberArray | null)[]
}

/** What a save holds. */
export interface Saved {
  counters: Counters
  generations: Int32Array
  /** Only of a world whose ids have versions. By index: each entity's id, or 0. */
  versions?: { bits: number; ids: Int32Array }
  /** In the order in which they tick. */
  pools: SavedPool[]
  /** Without the last rows, if they hold the default. */
  worldValues: WorldValue[]
  /** The roles of the group and shared keys that held objects. */
  worldObjects: string[]
  parts: (PartState & { name: string })[]
  /** Set for an old save, which does not say which variants its trees were, or which agents held objects. */
  isVague?: true
}

interface Version1 extends Pick<Saved, 'counters' | 'generations' | 'pools'> {
  worldColumns: { column: Column; data: NumberArray }[]
  parts: Record<string, { arrays: Record<string, TypedArray>; extra?: unknown }>
}

function worldValuesIn({ worldColumns }: Version1): WorldValue[] {
  const byRole = new Map<string, { columns: Column[]; arrays: NumberArray[] }>()
  for (const { column, data } of worldColumns) {
    const value = byRole.get(column.role) ?? { columns: [], arrays: [] }
    byRole.set(column.role, value)
    // Version 1 does not say which tree gave a default, only that the key's values are in use and must stay.
    value.columns[column.part ?? 0] = { ...column, defaultFrom: column.type && '' }
    value.arrays[column.part ?? 0] = (data as TypedArray).slice(0, MAX_INDEX + 1)
  }
  // A key that had lost an axis in a reload kept that column.
  return Array.from(byRole.values(), ({ columns, arrays }) => {
    const width = columns[0].type ? widthOf(columns[0].type) : 1
    return { columns: columns.slice(0, width), arrays: arrays.slice(0, width) }
  })
}

const fromVersion1 = (saved: Version1): Saved => ({
  counters: saved.counters,
  generations: saved.generations,
  pools: saved.pools,
  worldValues: worldValuesIn(saved),
  worldObjects: [],
  parts: Object.entries(saved.parts).map(([name, { arrays, extra }]) => ({
    name,
    names: Object.keys(arrays),
    arrays: Object.values(arrays),
    extra,
  })),
  isVague: true,
})

/** A copy that the caller may change. */
export function readSave(bytes: Uint8Array | ArrayBuffer): Saved {
  const { version, content } = decodeSave(bytes)
  return version === 1 ? fromVersion1(content as Version1) : (content as Saved)
}

/** One of the columns that every tree has. */
export const columnOf = ({ blueprint, columns }: SavedPool, role: string): NumberArray | null =>
  columns[blueprint.columns.findIndex((meaning) => meaning.role === role && meaning.node === undefined)]
