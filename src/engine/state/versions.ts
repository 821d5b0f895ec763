import { mix } from '../base/hash.ts'
import { NO_ENTITY } from '../base/value-types.ts'
import type { NumberArray } from '../runtime/blackboard/cell.ts'
import { withRoomFor } from '../runtime/blackboard/entities.ts'
import type { Host, Runtime } from '../runtime/runtime.ts'
import type { Arrival, EntityMap } from './parts.ts'
import { SaveError } from './save-file.ts'
import type { Saved } from './saved.ts'

// What saves, snapshots and hashes also need if ids have versions, since the rest of the state holds only indexes.

/** By index: the id of each entity, or 0. `buffer` is the last call's result, for reuse. */
export function livingIds({ ids, exists }: Host, buffer: Int32Array = new Int32Array(0)): Int32Array {
  const living = withRoomFor(buffer, ids.highest)
  for (let index = 0; index < living.length; index++) living[index] = exists(index) ? ids.idOf(index) : 0
  return living
}

/** For entities that keep their ids. `then` is what `livingIds` gave, or is empty for a world without versions. */
export function arrivalInPlace({ ids, exists }: Host, then: ArrayLike<number>): Arrival {
  const idOf = (index: number): number => then[index] || index
  if (!ids.versionBits) return { entityMap: undefined, exists, idOf }
  return { entityMap: undefined, exists: (index) => exists(index) && ids.idOf(index) === idOf(index), idOf }
}

const describeIds = (bits: number): string => (bits ? `withVersioning(${bits})` : 'no versioning')

/** A save without versions fits any world, as all its entities are of version 0. */
export function arrivalOf(host: Host, { versions }: Saved, given: EntityMap | undefined): Arrival {
  const { ids, exists } = host
  if (versions && versions.bits !== ids.versionBits) {
    throw new SaveError(
      `The save is of a world with ${describeIds(versions.bits)}, but this one has ${describeIds(ids.versionBits)}. ` +
        'Give createEntityIndex the same as then.',
    )
  }
  const inPlace = arrivalInPlace(host, versions?.ids ?? [])
  if (!given) return inPlace
  const idOf = (old: number): number => given.get(inPlace.idOf(old)) ?? inPlace.idOf(old)
  if (!ids.versionBits) return { entityMap: given, exists, idOf }
  const entityMap = new Map<number, number>()
  for (const [old, now] of given) {
    const index = versions ? old & (-1 >>> versions.bits) : old
    if (inPlace.idOf(index) === old) entityMap.set(index, ids.indexOf(now))
  }
  return { entityMap, exists, idOf }
}

/** Visits each row of each entity key that points at a living entity. */
function eachTarget({ roster, environment }: Runtime, visit: (targets: NumberArray, row: number) => void): void {
  function visitRows(targets: NumberArray, generations: NumberArray, count: number): void {
    for (let row = 0; row < count; row++)
      if (environment.generations.resolve(targets[row], generations[row]) !== NO_ENTITY) visit(targets, row)
  }
  for (const { pool } of roster.order) {
    for (const column of pool.owned) {
      const { type, part } = pool.tables.columns[column]
      if (type === 'entity' && part === 0) visitRows(pool.cells[column].data, pool.cells[column + 1].data, pool.count)
    }
  }
  for (const { columns, arrays } of environment.worldColumns.values)
    if (columns[0].type === 'entity') visitRows(arrays[0], arrays[1], arrays[0].length)
}

/**
 * Call this after a restore that left the entities as they are, so that no key points at a new entity that has its
 * target's index.
 */
export function dropLostTargets(runtime: Runtime, exists: (index: number) => boolean): void {
  eachTarget(runtime, (targets, row) => {
    if (!exists(targets[row])) targets[row] = NO_ENTITY
  })
}

/** A hash of the ids of the agents and of the keys' targets. Other entities count only through `entityState`. */
export function hashVersions(runtime: Runtime): number {
  const { ids } = runtime.environment
  let sum = 0
  const add = (entities: NumberArray, row: number): void => void (sum = (sum + mix(ids.idOf(entities[row]))) | 0)
  for (const { pool } of runtime.roster.order) for (let slot = 0; slot < pool.count; slot++) add(pool.entities, slot)
  eachTarget(runtime, add)
  return sum
}
