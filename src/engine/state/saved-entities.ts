import type { NumberArray } from '../runtime/blackboard/cell.ts'
import { checkEntityId } from '../runtime/blackboard/entities.ts'
import { NO_ENTITY } from '../base/value-types.ts'
import type { Meaning } from '../program/columns.ts'
import type { Runtime } from '../runtime/runtime.ts'
import type { Arrival } from './parts.ts'
import { SaveError } from './save-file.ts'
import { columnOf, type Saved } from './saved.ts'

// Both of these change only the decoded copy of a save.

/** Gives the saved agents their present ids, and returns the highest in each pool. */
export function identifyAgents({ pools }: Saved, { entityMap, exists, idOf }: Arrival): number[] {
  const seen = new Set<number>()
  return pools.map((pool) => {
    const entities = columnOf(pool, 'entity')!
    let highest = NO_ENTITY
    for (let slot = 0; slot < pool.count; slot++) {
      const eid = entityMap ? entityMap.get(entities[slot]) : entities[slot]
      if (eid === undefined)
        throw new SaveError(`Entity ${idOf(entities[slot])} runs a tree in the save, but "entityMap" lacks it.`)
      checkEntityId(eid)
      if (seen.has(eid)) throw new SaveError(`"entityMap" gives two agents the id ${idOf(entities[slot])}.`)
      if (exists && !exists(eid)) {
        throw new SaveError(
          `Entity ${idOf(entities[slot])} runs a tree in the save, but does not exist in this world. Put the entities back first` +
            (entityMap ? '.' : ', and give "entityMap" if their ids have changed.'),
        )
      }
      highest = Math.max(highest, eid)
      seen.add((entities[slot] = eid))
    }
    return highest
  })
}

/** Points each entity key at the same entity as before, or at none if that is gone. */
export function retargetKeys({ environment }: Runtime, saved: Saved, { entityMap, exists }: Arrival): void {
  const holders: [readonly Meaning[], (NumberArray | null)[]][] = [
    ...saved.pools.map(({ blueprint, columns }): (typeof holders)[0] => [blueprint.columns, columns]),
    ...saved.worldValues.map(({ columns, arrays }): (typeof holders)[0] => [columns, arrays]),
  ]
  for (const [meanings, arrays] of holders) {
    for (const [column, { type, part }] of meanings.entries()) {
      const ids = arrays[column]
      if (type !== 'entity' || part !== 0 || !ids) continue
      const generations = arrays[column + 1]!
      for (let row = 0; row < ids.length; row++) {
        const wasAlive = ids[row] !== NO_ENTITY && (saved.generations[ids[row]] ?? 0) === generations[row]
        if (!wasAlive && !entityMap) continue
        const eid = entityMap ? entityMap.get(ids[row]) : ids[row]
        const isAlive = wasAlive && eid !== undefined && exists!(eid)
        ids[row] = isAlive ? eid : NO_ENTITY
        generations[row] = isAlive ? environment.generations.of(eid) : 0
      }
    }
  }
}
