import { entityExists, hasComponent, isRelation, isWildcard, Prefab } from 'bitecs'
import { withRoomFor, runtimeOf } from '../src/engine/runtime/index.ts'
import { isRecord, quote, Hash } from '../src/engine/base/index.ts'
import {
  arraysNamed,
  PART,
  Stage,
  type Arrival,
  type Gaps,
  type Observers,
  type Part,
  type PartState,
  type TypedArray,
} from '../src/engine/state/index.ts'
import { componentsByEntity, prefabsOf, type Relation } from './bitecs/adapter.ts'
import { keepRows } from './bitecs/foreign-rows.ts'
import { createKindReader } from './bitecs/kinds.ts'
import { livesOf, type Lives } from './bitecs/lives.ts'
import { shieldOf } from './bitecs/observers.ts'
import { Prefabs, prefabsIn } from './bitecs/prefabs.ts'
import { PAIRS, Relations } from './bitecs/relations.ts'
import { replaceEntities } from './bitecs/replace-entities.ts'
import { stampsOf, type Stamps } from './bitecs/stamps.ts'
import { Held, membersOf, type Members } from './members.ts'

/** The indexes of the arrays in this part's state. The first three make a `Census`. */
const enum At {
  Counts,
  Ids,
  Stamps,
  Prefabs,
  FirstComponent,
}

const CENSUS = ['(counts)', '(ids)', '(stamps)']
/** Older saves lack it. */
const PREFABS = '(prefabs)'
/** By index. With these a load tells the saved entities from others in another run of the game. */
const FOR_SAVES = ['(generations)', '(kinds)', '(agents)']

/** One buffer for each world, so that no snapshot holds the ids twice. */
const GATHERED_IDS = new WeakMap<Lives, Int32Array>()

const arrayNamed = ({ names, arrays }: PartState, name: string): TypedArray | undefined => arrays[names.indexOf(name)]

const idsInUse = (state: PartState): TypedArray =>
  arrayNamed(state, '(ids)')!.subarray(0, arrayNamed(state, '(counts)')![0])

class EntityPart implements Part {
  readonly stage = Stage.Entities
  readonly observers: Observers
  private readonly lives: Lives
  private readonly stamps: Stamps
  private readonly listed: string[]
  private readonly components: object[]
  private readonly members: Members[]
  private readonly prefabs: Prefabs
  private readonly relations: Relations | undefined
  private readonly state: PartState & { arrays: TypedArray[] }
  /** During a restore: the stamps of the entities that stay, and the components of any that observers remove. */
  private staying: TypedArray | undefined
  private readonly fallen = new Map<number, object[]>()
  /** Set from `check` until the restore ends, if other worlds have rows in the components' arrays. */
  private putBackForeignRows: (() => void) | undefined

  constructor(
    private readonly world: object,
    private readonly name: string,
    given: Readonly<Record<string, object>>,
  ) {
    this.lives = livesOf(world)
    this.stamps = stampsOf(this.lives)
    const relations = Object.entries(given).filter(([, each]) => isRelation(each)) as [string, Relation][]
    this.relations = relations.length > 0 ? new Relations(world, relations) : undefined
    this.listed = Object.keys(given).filter((key) => !isRelation(given[key]))
    this.components = this.listed.map((key) => given[key])
    this.members = this.components.map((component) => membersOf(world, component))
    this.prefabs = new Prefabs(world, this.components, this.listed)
    const names = [...CENSUS, PREFABS, ...this.listed, ...(this.relations?.names ?? [])]
    this.state = { names, arrays: [new Int32Array(2)], extra: this.stamps.launch }
    const shield = shieldOf(world)
    this.observers = {
      mute: () => shield.mute(),
      release: () => {
        this.lives.onLeaving = this.staying = this.putBackForeignRows = undefined
        if (this.fallen.size > 0) this.fallen.clear()
        return shield.release()
      },
    }
  }

  gather(isForSave = false): PartState {
    const { lives, state, members } = this
    const { arrays } = state
    const { all, inUse, mask } = lives.ids
    const { hasStrangers } = this
    const ids = withRoomFor(GATHERED_IDS.get(lives) ?? new Int32Array(64), all.length)
    GATHERED_IDS.set(lives, (arrays[At.Ids] = ids))
    let count = 0
    for (let at = 0; at < inUse; at++)
      if (!hasStrangers || lives.exists(all[at] & mask)) this.stamps.of((ids[count++] = all[at]) & mask)
    arrays[At.Counts][0] = count
    for (let at = inUse; at < all.length; at++) ids[count++] = all[at]
    arrays[At.Counts][1] = count
    ids.fill(0, count)
    arrays[At.Stamps] = this.stamps.all
    const prefabs = prefabsOf(this.world)
    arrays[At.Prefabs] = this.prefabs.gather(prefabs, isForSave)
    for (let at = 0; at < members.length; at++) arrays[At.FirstComponent + at] = members[at].gather(prefabs)
    this.relations?.gather(arrays, At.FirstComponent + members.length, isForSave)
    return isForSave ? this.withKinds(state) : state
  }

  /** A restore reads its arrays entry by entry. */
  canPack(): boolean {
    return false
  }

  hash(): number {
    const { arrays } = this.gather()
    const [[alive, total], ids] = arrays
    const hash = new Hash().word(alive)
    // Other worlds move the ids about, and take the free ones.
    if (this.isShared) hash.rows(ids.slice(0, alive).sort(), alive)
    else hash.rows(ids, total)
    for (const eid of prefabsOf(this.world)) hash.word(eid)
    // A sum, since the order in which the game lists components must not matter.
    return this.listed.reduce(
      (sum, name, at) => {
        const flags = arrays[At.FirstComponent + at]
        return (sum + new Hash().text(name).rows(flags, flags.length).value) | 0
      },
      hash.value + (this.relations?.hash() ?? 0),
    )
  }

  outline(): number {
    return componentsByEntity(this.world).size
  }

  adapt(saved: PartState, gaps: Gaps): PartState {
    const isListed = (name: string): boolean => ![...CENSUS, ...FOR_SAVES, PREFABS, PAIRS].includes(name)
    const theirs = saved.names.filter(isListed)
    const ours = this.state.names.filter(isListed)
    const listedOnly = { names: theirs, arrays: theirs.map((name) => arrayNamed(saved, name)!), extra: undefined }
    const found = arraysNamed(ours, listedOnly, this.name, gaps)
    const stamps = saved.extra === this.stamps.launch ? arrayNamed(saved, '(stamps)')! : this.recognise(saved, found)
    const names = this.state.names.filter((name) => CENSUS.includes(name) || saved.names.includes(name))
    const arrays = names.map((name) => (name === '(stamps)' ? stamps : arrayNamed(saved, name)!))
    return { names, arrays, extra: saved.extra }
  }

  check(state: PartState, { entityMap }: Arrival): void {
    if (entityMap)
      throw new TypeError('entityState brings entities back under their own ids, so it cannot go with "entityMap".')
    this.checkFits(state)
    this.lives.freeIds.settle()
    this.relations?.check(state)
    this.putBackForeignRows = this.hasStrangers ? this.makeWayForStrangers(state) : undefined
  }

  apply(state: PartState): boolean {
    const { names, arrays } = state
    const { listed, members, prefabs, relations } = this
    const hasPrefabs = names[At.Prefabs] === PREFABS
    this.staying = arrays[At.Stamps]
    this.lives.onLeaving = this.noteLeaving
    // Values first, since observers read them.
    this.putBackForeignRows?.()
    relations?.restoreStores(state)
    let hasChanged = !this.isAsIn(arrays) && this.replace(arrays)
    // Before the components, which would otherwise put a prefab into queries.
    if (hasPrefabs) hasChanged = prefabs.restore(arrays[At.Prefabs]) || hasChanged
    for (let at = 0; at < members.length; at++) {
      const place = names.indexOf(listed[at], CENSUS.length)
      if (place >= 0) hasChanged = members[at].restore(arrays[place]) || hasChanged
    }
    hasChanged = relations?.restorePairs(state) || hasChanged
    if (hasPrefabs) prefabs.restoreOrder(arrays[At.Prefabs])
    return hasChanged
  }

  /** Whether another world has entities in this one's index now. */
  private get hasStrangers(): boolean {
    return this.lives.ids.inUse !== componentsByEntity(this.world).size
  }

  /** bitECS does not report sharing, so another world that has neither entities nor a system goes unnoticed. */
  private get isShared(): boolean {
    return this.hasStrangers || this.lives.ids.worlds > 1
  }

  /** A save from before the game had versions may have more entities than they leave room for. */
  private checkFits(state: PartState): void {
    const { versionBits, mask } = this.lives.ids
    const total = arrayNamed(state, '(counts)')![1]
    if (versionBits && total >= mask)
      throw new RangeError(`The save has ${total} entity ids, but withVersioning(${versionBits}) leaves ${mask - 1}.`)
  }

  private makeWayForStrangers(state: PartState): () => void {
    const { ids, exists } = this.lives
    for (const eid of idsInUse(state)) {
      const index = eid & ids.mask
      if (exists(index) || !entityExists(this.world, ids.idOf(index))) continue
      throw new Error(
        `Entity ${eid} cannot be brought back: another world with the same entity index has taken its id.`,
      )
    }
    const strangers = ids.all
      .slice(0, ids.inUse)
      .map((eid) => eid & ids.mask)
      .filter((index) => !exists(index))
    return keepRows(this.components, strangers)
  }

  private readonly noteLeaving = (eid: number): void => {
    const stamps = this.stamps.all
    if (stamps[eid] && stamps[eid] === this.staying![eid] && !this.fallen.has(eid))
      this.fallen.set(eid, [...componentsByEntity(this.world).get(this.lives.ids.idOf(eid))!])
  }

  private replace([[alive, total], ids, stamps]: PartState['arrays']): boolean {
    return replaceEntities(
      this.world,
      { alive, total, ids: ids as Int32Array, stamps: stamps as Int32Array },
      (eid) =>
        this.fallen.get(eid) ??
        this.lives.graves?.componentsOf(stamps[eid]).filter((each) => !this.components.includes(each)) ??
        [],
    )
  }

  private isAsIn(arrays: PartState['arrays']): boolean {
    const { all, inUse, mask } = this.lives.ids
    const stamps = this.stamps.all
    const ids = arrays[At.Ids]
    const then = arrays[At.Stamps]
    if (inUse !== arrays[At.Counts][0] || all.length !== arrays[At.Counts][1]) return false
    for (let at = 0; at < all.length; at++) {
      const eid = all[at]
      if (eid !== ids[at] || (at < inUse && stamps[eid & mask] !== then[eid & mask])) return false
    }
    return true
  }

  private withKinds(state: PartState): PartState {
    const { roster, environment } = runtimeOf(this.world)
    const kindOf = createKindReader(this.world, this.components)
    const [kinds, agents] = [new Int32Array(this.stamps.all.length), new Uint8Array(this.stamps.all.length)]
    for (const eid of idsInUse(state)) {
      const index = eid & this.lives.ids.mask
      kinds[index] = kindOf(eid)
      agents[index] = Number(roster.storeOf(index) !== undefined)
    }
    const arrays = [...state.arrays, environment.generations.counts, kinds, agents]
    return { names: [...state.names, ...FOR_SAVES], arrays, extra: state.extra }
  }

  /**
   * The stamps for a save from another world. An entity here is taken to be the saved one with its id and generation,
   * since the game has set its level up again. The exception is an entity that has both gained and lost components
   * compared with the saved one.
   */
  private recognise(saved: PartState, flags: readonly (TypedArray | undefined)[]): Int32Array {
    const { lives, members } = this
    const { roster, environment } = runtimeOf(this.world)
    const [generations, kinds, agents] = FOR_SAVES.map((name) => arrayNamed(saved, name))
    const kindOf = createKindReader(this.world, this.components)
    const hasMore = (eid: number): boolean => kinds !== undefined && (kindOf(lives.ids.idOf(eid)) & ~kinds[eid]) !== 0
    const hasLess = (eid: number): boolean =>
      (agents![eid] === 1 && !roster.storeOf(eid)) ||
      members.some((now, at) => flags[at]?.[eid] === Held.Yes && !now.flags[eid])
    const prefabs = saved.names.includes(PREFABS) ? prefabsIn(arrayNamed(saved, PREFABS)!) : undefined
    const isSame = (id: number, eid: number): boolean =>
      lives.exists(eid) &&
      lives.ids.idOf(eid) === id &&
      environment.generations.of(eid) === (generations![eid] ?? 0) &&
      (!prefabs || prefabs.has(eid) === hasComponent(this.world, id, Prefab)) &&
      !(hasMore(eid) && hasLess(eid))
    const savedStamps = arrayNamed(saved, '(stamps)')
    let stamps: Int32Array = new Int32Array(64)
    for (const id of idsInUse(saved)) {
      const eid = id & lives.ids.mask
      stamps = withRoomFor(stamps, eid)
      stamps[eid] = isSame(id, eid) ? this.stamps.of(eid) : (savedStamps?.[eid] ?? this.stamps.next())
    }
    return stamps
  }
}

/**
 * For `include`: saves which entities exist in a bitECS world, their ids, which are prefabs, and which have these
 * components and relations. An entity that is brought back has no other components. Relations' stores are covered, but
 * components' values must be included separately.
 */
export function entityState(components: Readonly<Record<string, object>> = {}): object {
  if (!isRecord(components))
    throw new TypeError(`entityState takes components by name, as in { Health }, not ${quote(components)}.`)
  for (const [name, component] of Object.entries(components)) {
    if (Object(component) !== component)
      throw new TypeError(`${quote(name)} must be a component, not ${quote(component)}.`)
    if (isWildcard(component))
      throw new TypeError(`${quote(name)} is Wildcard, which stands for no relation here. List each by its name.`)
  }
  return { [PART]: (world: object, name: string): Part => new EntityPart(world, name, components) }
}
