import {
  $internal,
  addComponent,
  hasComponent,
  noCommit,
  Not,
  Prefab,
  query,
  registerQuery,
  removeComponent,
  Wildcard,
  type InternalWorld,
  type Query,
} from 'bitecs'
import type { EntityIds } from '../../src/engine/runtime/index.ts'

// No other file may know about bitECS's internal fields.

type Internals = InternalWorld[typeof $internal]

export type Observable = Query['addObservable']
export type Relation = (target: never) => object
export type QueryEvent = 'add' | 'remove'

function internalsOf(world: object): Internals {
  const internals = (world as Partial<InternalWorld> | undefined)?.[$internal]
  if (!internals) throw new TypeError('This is no bitECS world. For another ECS, import from "hordetree/core".')
  return internals
}

/** A world's entity index, which other worlds may share. */
export class IdList implements EntityIds {
  readonly versionBits: number
  /** Takes the version off any id, also an old one. */
  readonly mask: number
  /** How many of the worlds that hordetree follows use this entity index. */
  worlds = 0
  /** By index: its place in `all`. Undefined for an index that is not in that list. */
  readonly places: (number | undefined)[]
  /** By index: the id that it last had. Empty without versions. */
  readonly latest: number[] = []

  constructor(private readonly index: Internals['entityIndex']) {
    this.versionBits = index.versioning ? index.versionBits : 0
    this.mask = (-1 >>> this.versionBits) | 0
    this.places = this.versionBits ? [] : index.sparse
    if (this.versionBits) this.repair()
  }

  /** The ids in use, and then the free ones in the order in which they will be given out. */
  get all(): number[] {
    return this.index.dense
  }

  get inUse(): number {
    return this.index.aliveCount
  }

  get highest(): number {
    return this.index.maxId
  }

  set highest(index: number) {
    this.index.maxId = index
  }

  /** A stale id gives 0, an index that bitECS gives to no entity. */
  indexOf(id: number): number {
    if (!this.versionBits || id !== (id | 0)) return id
    return this.idOf(id & this.mask) === id ? id & this.mask : 0
  }

  idOf(index: number): number {
    return (this.versionBits && this.latest[index]) || index
  }

  /** Removes an index from the free list, and returns its id. */
  takeOut(index: number): number {
    const { all, places, mask } = this
    const place = places[index]!
    const id = all[place]
    const last = all.pop()!
    if (last !== id) all[(places[last & mask] = place)] = last
    places[index] = undefined
    return id
  }

  putFirst(id: number): void {
    const { all, places, mask, inUse } = this
    if (inUse < all.length) places[all[inUse] & mask] = all.push(all[inUse]) - 1
    all[(places[id & mask] = inUse)] = id
  }

  /**
   * bitECS 0.4 notes an entity's place under its whole id, but looks for it under its index, so it denies that reborn
   * entities exist, and fails to remove them. It also lets an index grow into the version's bits.
   */
  private repair(): void {
    const { index, places, latest, mask } = this
    let highest = 0
    const { maxId } = index
    Object.defineProperty(index, 'maxId', {
      get: () => highest,
      set(wanted: number) {
        // The last index is left out too, as its last id would be -1, which stands for nobody.
        if (wanted >= mask) throw new RangeError(`Only ${mask - 1} entities fit. Give withVersioning fewer bits.`)
        highest = wanted
      },
    }).maxId = maxId
    const indexAt = (key: string | symbol): number => (typeof key === 'string' && +key & mask) || (key as never)
    const sparse = (index.sparse = new Proxy(places as number[], {
      get: (_, key) => places[indexAt(key)],
      set(_, key, place: number) {
        places[indexAt(key)] = place
        latest[indexAt(key)] = Number(key)
        return true
      },
    }))
    for (const [place, id] of index.dense.entries()) sparse[id] = place
  }
}

const ID_LISTS = new WeakMap<object, IdList>()

/** If ids have versions, the first call also fixes bitECS's handling of them. */
export function idsOf(world: object): IdList {
  const { entityIndex } = internalsOf(world)
  if (!ID_LISTS.has(entityIndex)) ID_LISTS.set(entityIndex, new IdList(entityIndex))
  return ID_LISTS.get(entityIndex)!
}

// These two spare a world without versions the look-up of `idsOf`.

export const indexIn = (world: object, id: number): number =>
  internalsOf(world).entityIndex.versioning ? idsOf(world).indexOf(id) : id

export const idAt = (world: object, index: number): number =>
  internalsOf(world).entityIndex.versioning ? idsOf(world).idOf(index) : index

/** For each id of this world's own entities: its components, in the order in which they were added. */
export const componentsByEntity = (world: object): ReadonlyMap<number, Set<object>> =>
  internalsOf(world).entityComponents

/** Unlike bitECS's `entityExists`, it is false for an entity of another world with the same entity index. */
export const hasEntity = (world: object, eid: number): boolean => internalsOf(world).entityComponents.has(eid)

const NO_IDS: readonly number[] = []

/** The prefabs' indexes, ascending. No query holds prefabs, and no observer hears of them. */
export function prefabsOf(world: object): readonly number[] {
  const { componentMap, entityMasks } = internalsOf(world)
  const registered = componentMap.get(Prefab)
  if (!registered) return NO_IDS
  const { generationId, bitflag } = registered
  const masks = entityMasks[generationId]
  let found: number[] | undefined
  const ids = idsOf(world)
  const end = ids.versionBits ? ids.highest + 1 : masks.length
  for (let index = 0; index < end; index++) if (masks[ids.idOf(index)] & bitflag) (found ??= []).push(index)
  return found ?? NO_IDS
}

/** The query of just this component, which is made if need be. */
export function queryOf(world: object, component: object): Query {
  const { queriesHashMap, componentMap } = internalsOf(world)
  query(world, [component], noCommit)
  return queriesHashMap.get(String(componentMap.get(component)!.id))!
}

export const queriesOf = (world: object): ReadonlySet<Query> => internalsOf(world).queries

export const observersOf = (each: Query, event: QueryEvent): Observable => each[`${event}Observable`]

export function replaceObservers(each: Query, event: QueryEvent, observers: Observable): void {
  each[`${event}Observable`] = observers
}

/** A query of all of a world's entities, prefabs too, which hears of a removal before any other. */
export class Everyone {
  readonly query: Query

  constructor(world: object) {
    const internals = internalsOf(world)
    // No entity has this tag.
    const all = (this.query = registerQuery(world, [Not({})]))
    // bitECS leaves out the prefabs that exist already, and includes the entities of other worlds.
    all.reset()
    for (const eid of internals.entityComponents.keys()) all.add(eid)
    // removeEntity goes through the queries in order. Were ours not first, a stop that adds or removes a component
    // would put the entity back into those that it had already left.
    internals.queries = new Set([all, ...internals.queries])
  }

  has(eid: number): boolean {
    return this.query.has(eid)
  }

  /** Cancels a removal from the query that bitECS has begun. */
  keep(eid: number): void {
    this.query.toRemove.remove(eid)
  }

  drop(eid: number): void {
    this.query.remove(eid)
  }
}

/** `onBegin` is called only for entities with relations, whose removal may remove other entities too. */
export function followRemovals(world: object, onBegin: (eid: number) => void, onFreed: (eid: number) => void): void {
  const { entitiesWithRelations, entityComponents } = internalsOf(world)
  // These two calls are the first and the last that removeEntity makes for an entity.
  entitiesWithRelations.delete = (eid) => {
    onBegin(eid)
    return Set.prototype.delete.call(entitiesWithRelations, eid)
  }
  entityComponents.delete = (eid) => {
    const wasThere = Map.prototype.delete.call(entityComponents, eid)
    if (wasThere) onFreed(eid)
    return wasThere
  }
}

/**
 * Makes bitECS remove a target's subjects in the order of their indexes. It uses a query's order, which no save could
 * restore, and which would decide the order of their stops and who gets their ids. Also makes prefabs forget a removed
 * instance, or bitECS would pass its wildcard on to the next instance, and throw since it is gone.
 */
export function mendRemovals(world: object, { mask }: IdList): void {
  const { entitiesWithRelations, entityComponents } = internalsOf(world)
  // removeEntity asks this just before it reads the query.
  entitiesWithRelations.has = (eid) => {
    if (!Set.prototype.has.call(entitiesWithRelations, eid)) return false
    for (const pair of entityComponents.get(eid) ?? []) {
      const other = anyTargetOf(pair)
      if (typeof other === 'number' && hasComponent(world, other, Prefab)) removeComponent(world, other, Wildcard(eid))
    }
    const subjects = queryOf(world, Wildcard(eid))
    for (const gone of subjects.toRemove.dense) subjects.remove(gone)
    subjects.toRemove.reset()
    subjects.sort((a, b) => (a & mask) - (b & mask))
    return true
  }
}

/** The entities that have been a subject or a target. bitECS looks for subjects only when one of these is removed. */
export const relatedEntities = (world: object): Iterable<number> => internalsOf(world).entitiesWithRelations

export const isRelated = (world: object, eid: number): boolean =>
  Set.prototype.has.call(internalsOf(world).entitiesWithRelations, eid)

export function setRelated(world: object, eid: number, isIn: boolean): void {
  const { entitiesWithRelations } = internalsOf(world)
  if (isIn) entitiesWithRelations.add(eid)
  else Set.prototype.delete.call(entitiesWithRelations, eid)
}

const RELATION = Symbol.for('bitecs-relation')
const TARGET = Symbol.for('bitecs-pairTarget')
const IS_PAIR = Symbol.for('bitecs-isPairComponent')
const RELATION_DATA = Symbol.for('bitecs-relationData')

interface Pair {
  [TARGET]: unknown
  [RELATION]: Relation
  [IS_PAIR]: boolean
}

interface RelationData {
  pairsMap: Map<unknown, object>
  initStore?: (target: number) => object
  onTargetRemoved?: (world: object, subject: number, target: number) => void
}

const dataOf = (relation: Relation): RelationData =>
  (relation as unknown as { [RELATION_DATA]: RelationData })[RELATION_DATA]

/** Undefined for a component that is not a pair. */
export const relationOf = (component: object): Relation | undefined => (component as Partial<Pair>)[RELATION]

export const isPair = (component: object): boolean => RELATION in component

/** An entity, `Wildcard`, a relation, or whatever else the game gave. */
export const anyTargetOf = (pair: object): unknown => (pair as Pair)[TARGET]

/** The entity that a pair points at. Undefined for other components, and for the pairs that bitECS keeps for itself. */
export function targetOf(component: object): number | undefined {
  const { [TARGET]: target, [RELATION]: relation } = component as Pair
  return typeof target === 'number' && relation !== Wildcard ? target : undefined
}

/** By target: all the pairs that were ever asked for, in any world. A pair is also its own store. */
export const pairsOf = (relation: Relation): ReadonlyMap<unknown, object> => dataOf(relation).pairsMap

export const storeMakerOf = (relation: Relation): RelationData['initStore'] => dataOf(relation).initStore

export function announceTargetRemoved(world: object, subject: number, pair: object): void {
  dataOf(relationOf(pair)!).onTargetRemoved?.(world, subject, targetOf(pair)!)
}

/**
 * Adds or removes a pair as a plain component: without wildcards, without replacing an exclusive target, and without
 * inheritance.
 */
export function setPairAlone(world: object, eid: number, pair: object, isHeld: boolean): void {
  ;(pair as Pair)[IS_PAIR] = false
  try {
    if (isHeld) addComponent(world, eid, pair)
    else removeComponent(world, eid, pair)
  } finally {
    ;(pair as Pair)[IS_PAIR] = true
  }
}

/** bitECS works the depths out again when it is next asked. */
export function forgetHierarchy(world: object, relation: Relation): void {
  const { hierarchyData, hierarchyActiveRelations, hierarchyQueryCache } = internalsOf(world)
  hierarchyData.delete(relation)
  hierarchyActiveRelations.delete(relation)
  hierarchyQueryCache.delete(relation)
}
