import { carryValues } from '../blackboard/carry-values.ts'
import type { NumberArray } from '../blackboard/cell.ts'
import { checkEntityId, withRoomFor } from '../blackboard/entities.ts'
import { worldName } from '../blackboard/world-columns.ts'
import { NO_ENTITY } from '../format/read-key.ts'
import { quote, suggestion } from '../format/wording.ts'
import type { Meaning } from '../program/columns.ts'
import type { Pool } from '../runtime/pool.ts'
import { runtimeOf, type Runtime } from '../runtime/runtime.ts'
import { recountSemaphores } from '../runtime/semaphores.ts'
import { compiledOf, type Tree } from '../runtime/tree.ts'
import { blueprintOf, isSameBlueprint } from './blueprint.ts'
import { Counters } from './counters.ts'
import { Match } from './match.ts'
import { overwrite, partsOf, type EntityMap, type Part, type PartState, type StateOptions } from './parts.ts'
import { decodeSave, SaveError } from './save-file.ts'
import type { Saved, SavedPool } from './save.ts'
import { Transfer, type RunningNode } from './transfer.ts'

export interface LoadOptions<World> extends StateOptions {
  /** The trees that the saved agents run, in today's revisions. Those that the world already runs can be left out. */
  trees?: readonly Tree<World>[]
  /** From the saved entity ids to those that the same entities have now, as bitECS's snapshot deserializer returns it. */
  entityMap?: EntityMap
}

const columnOf = ({ blueprint, columns }: SavedPool, role: string): NumberArray | null =>
  columns[blueprint.columns.findIndex((meaning) => meaning.role === role && meaning.node === undefined)]

/** A pool for each saved one. One without agents needs none. */
function findPools({ roster }: Runtime, saved: readonly SavedPool[], given: readonly Pool[]): (Pool | undefined)[] {
  const taken = new Set<Pool>()
  return saved.map(({ blueprint, count }) => {
    const named = (pools: readonly Pool[]): Pool[] =>
      [...new Set(pools)].filter(({ tables }) => tables.name === blueprint.name)
    const candidates = named(given).length > 0 ? named(given) : named(roster.allPools)
    const exact = candidates.filter(({ tables }) => isSameBlueprint(blueprint, blueprintOf(tables)))
    const choices = exact.length > 0 ? exact : candidates
    if (choices.length === 0 && count === 0) return undefined
    if (choices.length === 0) {
      const hint = suggestion(
        blueprint.name,
        roster.allPools.map(({ tables }) => tables.name),
      )
      throw new SaveError(`The save has agents of the tree ${quote(blueprint.name)}. Give it in "trees".${hint}`)
    }
    if (exact.length === 0 && new Set(choices.map(({ compiled }) => compiled)).size > 1)
      throw new SaveError(`Several trees are named ${quote(blueprint.name)}. Give just one of them in "trees".`)
    const { compiled } = choices[0]
    const twins = [...choices, ...roster.allPools.filter((pool) => pool.compiled === compiled)]
    const pool = twins.find((each) => !taken.has(each)) ?? roster.addPool(compiled)
    taken.add(pool)
    return pool
  })
}

function stateOf(name: string, part: Part, { parts }: Saved): PartState {
  if (!Object.hasOwn(parts, name))
    throw new SaveError(`The save does not include ${quote(name)}.${suggestion(name, Object.keys(parts))}`)
  const { arrays, extra } = parts[name]
  const missing = part.names.find((each) => !Object.hasOwn(arrays, each))
  if (missing !== undefined) throw new SaveError(`The save's ${quote(name)} has no ${quote(missing)}.`)
  return { arrays: part.names.map((each) => arrays[each]), extra }
}

/** Gives the saved agents their present ids. It changes only the decoded copy. */
function identify(
  runtime: Runtime,
  saved: SavedPool,
  pool: Pool,
  entityMap: EntityMap | undefined,
  willExist: boolean,
  seen: Set<number>,
): void {
  const entities = columnOf(saved, 'entity')!
  for (let slot = 0; slot < saved.count; slot++) {
    const eid = entityMap ? entityMap.get(entities[slot]) : entities[slot]
    if (eid === undefined)
      throw new SaveError(`Entity ${entities[slot]} runs a tree in the save, but "entityMap" lacks it.`)
    checkEntityId(eid)
    if (seen.has(eid)) throw new SaveError(`"entityMap" gives two agents the id ${eid}.`)
    if (!willExist && !runtime.host.exists(eid)) {
      throw new SaveError(
        `Entity ${eid} runs a tree in the save, but does not exist in this world. Put the entities back first` +
          (entityMap ? '.' : ', and give "entityMap" if their ids have changed.'),
      )
    }
    pool.checkBoundArraysReach(eid)
    seen.add((entities[slot] = eid))
  }
}

/** Points each entity key at the same entity as before, or at none if that is gone. */
function retarget(runtime: Runtime, saved: Saved, entityMap: EntityMap | undefined): void {
  const all: [Meaning, NumberArray | null][] = [
    ...saved.pools.flatMap(({ blueprint, columns }) =>
      blueprint.columns.map((meaning, index): (typeof all)[0] => [meaning, columns[index]]),
    ),
    ...saved.worldColumns.map(({ meaning, data }): (typeof all)[0] => [meaning, data]),
  ]
  for (const [index, [{ type, part }, ids]] of all.entries()) {
    if (type !== 'entity' || part !== 0 || !ids) continue
    const generations = all[index + 1][1]!
    for (let row = 0; row < ids.length; row++) {
      const wasAlive = ids[row] !== NO_ENTITY && (saved.generations[ids[row]] ?? 0) === generations[row]
      if (!wasAlive && !entityMap) continue
      const eid = entityMap ? entityMap.get(ids[row]) : ids[row]
      const isAlive = wasAlive && eid !== undefined && runtime.host.exists(eid)
      ids[row] = isAlive ? eid : NO_ENTITY
      generations[row] = isAlive ? runtime.environment.generations.of(eid) : 0
    }
  }
}

function fillWorldColumns(runtime: Runtime, { worldColumns }: Saved): void {
  const { arrays } = runtime.environment.worldColumns
  for (const { scope, data } of worldColumns) if (scope === 'group') runtime.makeRoomForGroup(data.length - 1)
  for (const { column, data } of arrays.values()) (data as unknown[]).fill(column.initial)
  for (const { meaning, scope, data } of worldColumns) {
    const entry = arrays.get(worldName(meaning))
    if (entry?.column.scope === scope) carryValues(meaning, data, entry.column, entry.data, data.length)
  }
}

function fillPool(runtime: Runtime, saved: SavedPool, pool: Pool): RunningNode[] {
  const transfer = new Transfer(new Match(saved.blueprint, pool.tables))
  const source = saved.columns.map((data) => data ?? undefined)
  const fates = Array.from({ length: transfer.match.isIdentity ? 0 : saved.count }, (_, slot) =>
    transfer.fateOf(source, slot),
  )
  if (columnOf(saved, 'interval')) runtime.roster.addScheduleColumns()
  transfer.fill(pool, source, saved.count, fates)
  runtime.roster.enrol(pool)
  const groups = columnOf(saved, 'group')!
  for (let slot = 0; slot < saved.count; slot++) runtime.makeRoomForGroup(groups[slot])
  return fates.flatMap(({ lost }, slot) => lost.map((node) => transfer.describe(pool.entities[slot], node)))
}

/**
 * Replaces all the agents, and the clock, with those of a save. Calls no `start` and no `stop`.
 * Returns the leaves that were running but no longer fit their trees. If it throws, the world is as it was.
 */
export function loadBehaviors<World extends object>(
  world: World,
  bytes: Uint8Array | ArrayBuffer,
  { trees = [], entityMap, include }: LoadOptions<NoInfer<World>> = {},
): { dropped: RunningNode[] } {
  const runtime = runtimeOf(world)
  const { roster } = runtime
  const { generations } = runtime.environment
  runtime.checkIdle('Loading')
  const saved = decodeSave(bytes) as Saved
  const parts = partsOf(world, include).map(([name, part]) => ({ part, state: stateOf(name, part, saved) }))
  for (const { part, state } of parts) part.check(state, entityMap)
  const pools = findPools(
    runtime,
    saved.pools,
    trees.map((tree) => roster.poolOf(compiledOf(tree))),
  )
  const bringsEntities = parts.some(({ part }) => part.stage === 1)
  const seen = new Set<number>()
  for (const [index, pool] of pools.entries())
    if (pool) identify(runtime, saved.pools[index], pool, entityMap, bringsEntities, seen)

  roster.clear()
  for (const { part, state } of parts) part.apply(state, entityMap)
  if (!entityMap) {
    generations.counts = withRoomFor(generations.counts, saved.generations.length)
    overwrite(generations.counts, saved.generations)
  }
  retarget(runtime, saved, entityMap)
  fillWorldColumns(runtime, saved)
  const counters = Object.assign(new Counters(), saved.counters)
  // The budget's place counts pools, and those whose trees are gone are left out.
  if (counters.turnPool >= 0)
    counters.turnPool = pools[counters.turnPool] ? pools.slice(0, counters.turnPool).filter(Boolean).length : -1
  if (counters.isKeepingTime) roster.addScheduleColumns()
  counters.giveTo(runtime)
  const dropped = pools.flatMap((pool, index) => (pool ? fillPool(runtime, saved.pools[index], pool) : []))
  runtime.schedule.recount()
  recountSemaphores(runtime)
  return { dropped }
}
