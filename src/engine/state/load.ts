import { checkBindings } from '../runtime/blackboard/bindings.ts'
import { keepsValues } from '../runtime/blackboard/carry-values.ts'
import { copyRows } from '../runtime/blackboard/copy-rows.ts'
import { Declarations } from '../runtime/blackboard/declarations.ts'
import { withRoomFor } from '../runtime/blackboard/entities.ts'
import type { WorldValue } from '../runtime/blackboard/world-columns.ts'
import { checkOptions } from '../base/options.ts'
import { quote } from '../base/wording.ts'
import type { Tables } from '../program/tables.ts'
import type { Home, Homes } from '../runtime/homes.ts'
import { abandonObjects } from '../runtime/object-state.ts'
import { runtimeOf, type Runtime } from '../runtime/runtime.ts'
import { recountSemaphores } from '../runtime/semaphores.ts'
import { compiledOf, type Compiled, type Tree } from '../runtime/tree.ts'
import { applyParts } from './apply-parts.ts'
import { chooseTrees } from './choose-trees.ts'
import { Counters } from './counters.ts'
import { PoolFiller, type Landing } from './fill-pool.ts'
import { Stage, type Arrival, type EntityMap, type Gaps, type Part, type PartState } from './parts.ts'
import { PlainPart } from './plain-part.ts'
import { SaveError } from './save-file.ts'
import { identifyAgents, retargetKeys } from './saved-entities.ts'
import { columnOf, readSave, type Saved } from './saved.ts'
import { StateList, type NamedPart, type StateOptions } from './state-list.ts'
import type { RunningNode } from './transfer.ts'
import { arrivalOf } from './versions.ts'

export interface LoadOptions<World> extends StateOptions {
  /** The trees that the saved agents run, in today's revisions. Those that the world already runs can be left out. */
  trees?: readonly Tree<World>[]
  /**
   * Maps the saved entity ids to the ids that the same entities have now. bitECS's snapshot deserializer returns such a
   * map.
   */
  entityMap?: EntityMap
  /** The names of saved parts that are not to be loaded. Every other saved part must be in `include`. */
  leaveOut?: readonly string[]
}

export interface Loaded {
  /**
   * The leaves that were running but will get no `stop`: they no longer fit their trees, or restart because a save
   * cannot hold their objects.
   */
  dropped: RunningNode[]
  /** What `include` names but the save lacks. It is left as it was. */
  missing: string[]
  /** Descriptions of what the save had and this world could not take. Absent if nothing was lost. */
  lost?: string[]
}

/** A part that the save lacks stays as it is: a later version of the game may have added it. */
function partsToLoad(
  live: readonly NamedPart[],
  saved: Saved,
  leaveOut: readonly string[],
  gaps: Gaps,
): Map<Part, PartState> {
  const states = new Map<Part, PartState>()
  for (const { name, part } of live) {
    if (leaveOut.includes(name)) continue
    const state = saved.parts.find((each) => each.name === name)
    if (state) states.set(part, part.adapt(state, gaps))
    else gaps.missing.push(name)
  }
  return states
}

function checkAllPartsTaken(live: readonly NamedPart[], saved: Saved, leaveOut: readonly string[]): void {
  const named = new Set([...leaveOut, ...live.map(({ name }) => name)])
  const left = saved.parts.filter(({ name }) => !named.has(name)).map(({ name }) => quote(name))
  if (left.length === 0) return
  throw new SaveError(
    `The save holds ${left.join(', ')}, which this load would lose. Give each in "include", or name it in "leaveOut".`,
  )
}

function noteLostWorldKeys({ worldValues, worldObjects }: Saved, trees: readonly Tables[], lost: string[]): void {
  const declared = new Map(
    trees.flatMap(({ keys, columns }) =>
      Array.from(keys.values(), ({ column, width }) => columns.slice(column, column + width))
        .filter(([{ scope }]) => scope !== 'agent')
        .map((each) => [each[0].role, each] as const),
    ),
  )
  const isKept = ({ columns, arrays }: WorldValue): boolean => {
    const now = declared.get(columns[0].role) ?? columns
    return columns.every(
      (column, part) =>
        now[part]?.scope === column.scope && keepsValues(column, arrays[part], now[part], arrays[part].length),
    )
  }
  const roles = [
    ...worldObjects,
    ...worldValues.filter((value) => !isKept(value)).map(({ columns }) => columns[0].role),
  ]
  for (const role of roles) lost.push(`the group or shared key ${quote(role.slice('key '.length))}`)
}

/** A home for each saved pool, even if several pools are of one tree. */
function homesFor(homes: Homes, chosen: readonly Compiled[]): Home[] {
  const taken = new Set<Home>()
  for (const compiled of chosen)
    taken.add(homes.of(compiled).twins.find((home) => !taken.has(home)) ?? homes.add(compiled))
  return [...taken]
}

function fillWorldValues({ environment: { worldColumns } }: Runtime, { worldValues, pools }: Saved): void {
  const byPlace: WorldValue[] = []
  for (const value of worldValues) {
    byPlace[worldColumns.placeFor(value.columns)] = value
    worldColumns.makeRoomFor(value.arrays[0].length - 1)
  }
  for (const pool of pools) for (const group of columnOf(pool, 'group') as Int32Array) worldColumns.makeRoomFor(group)
  worldColumns.putBack(byPlace)
}

/** All has been checked, so nothing here can fail. */
function replaceAgents(runtime: Runtime, saved: Saved, homes: readonly Home[], landing: Landing): void {
  const { roster } = runtime
  fillWorldValues(runtime, saved)
  if (saved.counters.isKeepingTime || saved.pools.some((pool) => columnOf(pool, 'interval')))
    roster.homes.addScheduleColumns()
  for (const [at, home] of homes.entries()) {
    new PoolFiller(saved.pools[at], home.pool, landing).fill()
    roster.enrol(home)
  }
  const loaded = new Set(saved.worldValues.map(({ columns }) => columns[0].role))
  for (const home of homes) roster.declare(home, loaded)
  Object.assign(new Counters(), saved.counters).giveTo(runtime)
  recountSemaphores(runtime)
}

/**
 * Replaces all the agents, and the clock, with those of a save. Calls no `start` and no `stop`. If it rejects the save,
 * the world is unchanged.
 */
export function loadBehaviors<World extends object>(
  world: World,
  bytes: Uint8Array | ArrayBuffer,
  options: LoadOptions<NoInfer<World>> = {},
): Loaded {
  checkOptions('loadBehaviors', options, ['trees', 'entityMap', 'include', 'leaveOut'])
  const { trees = [], include, leaveOut = [] } = options
  if (!Array.isArray(trees)) throw new TypeError(`"trees" must be a list of trees, not ${quote(trees)}.`)
  if (!Array.isArray(leaveOut) || !leaveOut.every((name) => typeof name === 'string'))
    throw new TypeError(`"leaveOut" must be a list of names, not ${quote(leaveOut)}.`)
  const runtime = runtimeOf(world)
  const { roster, environment } = runtime
  const { generations, faults } = environment
  const live = new StateList(runtime, include).read('Loading').parts
  const saved = readSave(bytes)
  const found = arrivalOf(runtime.host, saved, options.entityMap)
  const { entityMap } = found

  const gaps: Gaps = { missing: [], lost: [] }
  const states = partsToLoad(live, saved, leaveOut, gaps)
  const bringsEntities = [...states.keys()].some(({ stage }) => stage === Stage.Entities)
  const arrival: Arrival = bringsEntities ? { ...found, exists: undefined } : found
  const given = trees.map((tree: Tree<never>) => roster.homes.currentOf(compiledOf(tree)))
  const chosen = chooseTrees(saved, given, roster.homes, gaps.lost)
  const tables = chosen.map((compiled) => compiled.tables)
  Declarations.of([...roster.homes.all.map(({ pool }) => pool.tables), ...tables])
  for (const [part, state] of states) part.check(state, arrival)
  const highest = identifyAgents(saved, arrival)
  checkBindings(
    environment.bindings,
    tables.map((each, at) => [each, highest[at]]),
  )
  checkAllPartsTaken(live, saved, leaveOut)
  // A tree without agents in the save may still be the one that declares a key.
  const known = [...roster.homes.all.map(({ pool }) => pool), ...given].map((each) => each.tables)
  noteLostWorldKeys(saved, [...known, ...tables], gaps.lost)

  for (const each of tables) environment.bindings.noteUsed(each)
  const homes = homesFor(roster.homes, chosen)
  const dropped: RunningNode[] = []
  runtime.beginReplacing()
  try {
    abandonObjects(roster)
    // Clear before, so that a removed entity has no agent to halt, and after, since the game's observers may have added
    // agents.
    roster.clear()
    applyParts([...states.keys()], [...states.values()], entityMap, faults)
    roster.clear()
    if (!entityMap) {
      generations.counts = withRoomFor(generations.counts, saved.generations.length)
      copyRows(generations.counts, saved.generations)
    }
    retargetKeys(runtime, saved, found)
    const loadedArrays = new Set(
      [...states].flatMap(([part, state]) => (part instanceof PlainPart ? part.valuesFor(state) : [])),
    )
    replaceAgents(runtime, saved, homes, { dropped, lost: gaps.lost, loadedArrays })
  } finally {
    runtime.endReplacing(false)
  }
  return { dropped, missing: gaps.missing, ...(gaps.lost.length > 0 && { lost: [...new Set(gaps.lost)] }) }
}
