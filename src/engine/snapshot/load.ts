import { checkBindings } from '../blackboard/bindings.ts'
import type { NumberArray } from '../blackboard/cell.ts'
import { checkEntityId, withRoomFor } from '../blackboard/entities.ts'
import { agreedDeclarations } from '../blackboard/world-columns.ts'
import { checkOptions } from '../format/options.ts'
import { NO_ENTITY } from '../format/read-key.ts'
import { quote } from '../format/wording.ts'
import type { Meaning } from '../program/columns.ts'
import type { Pool } from '../runtime/pool.ts'
import { runtimeOf, type Runtime } from '../runtime/runtime.ts'
import { recountSemaphores } from '../runtime/semaphores.ts'
import { compiledOf, type Compiled, type Tree } from '../runtime/tree.ts'
import { chooseTrees } from './choose-trees.ts'
import { Counters } from './counters.ts'
import { Match } from './match.ts'
import {
  applyParts,
  overwrite,
  partsOf,
  Stage,
  type EntityMap,
  type Part,
  type PartState,
  type StateOptions,
} from './parts.ts'
import { decodeSave, SaveError } from './save-file.ts'
import type { Saved, SavedPool } from './save.ts'
import { Transfer, type RunningNode } from './transfer.ts'

export interface LoadOptions<World> extends StateOptions {
  /** The trees that the saved agents run, in today's revisions. Those that the world already runs can be left out. */
  trees?: readonly Tree<World>[]
  /** From the saved entity ids to those that the same entities have now, as bitECS's snapshot deserializer returns it. */
  entityMap?: EntityMap
}

export interface Loaded {
  /** The leaves that were running, but no longer fit their trees. */
  dropped: RunningNode[]
  /** What `include` names but the save lacks. It is left as it was. */
  missing: string[]
}

const columnOf = ({ blueprint, columns }: SavedPool, role: string): NumberArray | null =>
  columns[blueprint.columns.findIndex((meaning) => meaning.role === role && meaning.node === undefined)]

/** What the save lacks stays as it is, and is listed in `missing`: a patch may have added it. */
function statesOf(parts: readonly [string, Part][], saved: Saved, missing: string[]): [Part, PartState][] {
  const states: [Part, PartState][] = []
  for (const [name, part] of parts) {
    if (!Object.hasOwn(saved.parts, name)) {
      missing.push(name)
      continue
    }
    const { arrays, extra } = saved.parts[name]
    const live = part.gather().arrays
    const isSaved = (array: string): boolean => Object.hasOwn(arrays, array)
    missing.push(...part.names.filter((each) => !isSaved(each)).map((each) => `${name}.${each}`))
    states.push([
      part,
      { arrays: part.names.map((each, at) => (isSaved(each) ? arrays[each] : live[at].slice())), extra },
    ])
  }
  return states
}

/** One that the world has, if no other saved pool has taken it. */
function poolFor({ roster }: Runtime, compiled: Compiled, taken: readonly Pool[]): Pool {
  return roster.allPools.find((pool) => pool.compiled === compiled && !taken.includes(pool)) ?? roster.addPool(compiled)
}

/** Gives the saved agents their present ids, and returns the highest. It changes only the decoded copy. */
function identify(
  runtime: Runtime,
  saved: SavedPool,
  entityMap: EntityMap | undefined,
  willExist: boolean,
  seen: Set<number>,
): number {
  const entities = columnOf(saved, 'entity')!
  let highest = NO_ENTITY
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
    highest = Math.max(highest, eid)
    seen.add((entities[slot] = eid))
  }
  return highest
}

/** Points each entity key at the same entity as before, or at none if that is gone. */
function retarget(runtime: Runtime, saved: Saved, entityMap: EntityMap | undefined): void {
  const all: [Meaning, NumberArray | null][] = [
    ...saved.pools.flatMap(({ blueprint, columns }) =>
      blueprint.columns.map((meaning, index): (typeof all)[0] => [meaning, columns[index]]),
    ),
    ...saved.worldColumns.map(({ column, data }): (typeof all)[0] => [column, data]),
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
  const live = runtime.environment.worldColumns
  for (const { column, data } of worldColumns) if (column.scope === 'group') runtime.makeRoomForGroup(data.length - 1)
  for (const { column, data } of live.arrays.values()) (data as unknown[]).fill(column.initial)
  for (const { column, data } of worldColumns) live.adopt(column, data)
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
 * If it throws, the world is as it was.
 */
export function loadBehaviors<World extends object>(
  world: World,
  bytes: Uint8Array | ArrayBuffer,
  options: LoadOptions<NoInfer<World>> = {},
): Loaded {
  checkOptions('loadBehaviors', options, ['trees', 'entityMap', 'include'])
  const { trees = [], entityMap, include } = options
  if (!Array.isArray(trees)) throw new TypeError(`"trees" must be a list of trees, not ${quote(trees)}.`)
  const runtime = runtimeOf(world)
  const { roster } = runtime
  const { generations } = runtime.environment
  runtime.checkIdle('Loading')
  const saved = decodeSave(bytes) as Saved
  const missing: string[] = []
  const states = statesOf(partsOf(world, include), saved, missing)
  for (const [part, state] of states) part.check(state, entityMap)
  const known = roster.allPools.map(({ compiled }) => compiled)
  const chosen = chooseTrees(
    saved.pools,
    trees.map((tree: Tree<never>) => roster.currentOf(compiledOf(tree))),
    known,
  )
  agreedDeclarations([...known, ...chosen].map(({ tables }) => tables))
  const bringsEntities = states.some(([part]) => part.stage === Stage.Entities)
  const seen = new Set<number>()
  const highest = saved.pools.map((pool) => identify(runtime, pool, entityMap, bringsEntities, seen))
  checkBindings(
    runtime.environment.bindings,
    chosen.map(({ tables }, index) => [tables, highest[index]]),
  )

  // Before, so that a removed entity has no agent to halt; after, since the game's observers may have added some.
  roster.clear()
  applyParts(
    states.map(([part]) => part),
    states.map(([, state]) => state),
    entityMap,
  )
  roster.clear()
  if (!entityMap) {
    generations.counts = withRoomFor(generations.counts, saved.generations.length)
    overwrite(generations.counts, saved.generations)
  }
  retarget(runtime, saved, entityMap)
  const pools: Pool[] = []
  for (const compiled of chosen) pools.push(poolFor(runtime, compiled, pools))
  fillWorldColumns(runtime, saved)
  Object.assign(new Counters(), saved.counters).giveTo(runtime)
  if (runtime.schedule.isKeepingTime) roster.addScheduleColumns()
  const dropped = pools.flatMap((pool, index) => fillPool(runtime, saved.pools[index], pool))
  runtime.schedule.recount()
  recountSemaphores(runtime)
  runtime.observer?.restored(false)
  return { dropped, missing }
}
