import {
  $internal,
  addComponent,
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

// What this file knows of bitECS's private fields, nothing else does.

type Internals = InternalWorld[typeof $internal]

export type Observable = Query['addObservable']
export type Relation = (target: never) => object
export type QueryEvent = 'add' | 'remove'

function internalsOf(world: object): Internals {
  const internals = (world as Partial<InternalWorld> | undefined)?.[$internal]
  if (!internals) throw new TypeError('This is no bitECS world. For another ECS, import from "hordetree/core".')
  return internals
}

/** A world's entity index, which other worlds may have too. */
export class IdList {
  /** The same for all worlds that share it. */
  readonly identity: object
  private readonly index: Internals['entityIndex']

  constructor(world: object) {
    this.identity = this.index = internalsOf(world).entityIndex
  }

  /** Those in use, and then the free ones in the order in which they will be given out. */
  get all(): number[] {
    return this.index.dense
  }

  get inUse(): number {
    return this.index.aliveCount
  }

  get highest(): number {
    return this.index.maxId
  }

  set highest(eid: number) {
    this.index.maxId = eid
  }

  get isVersioned(): boolean {
    return this.index.versioning
  }

  includes(eid: number): boolean {
    return this.index.sparse[eid] !== undefined
  }

  /** Out of the free ids. */
  takeOut(eid: number): number {
    const { dense, sparse } = this.index
    const last = dense.pop()!
    if (last !== eid) dense[(sparse[last] = sparse[eid])] = last
    // An id with no place is one that does not exist.
    ;(sparse as unknown[])[eid] = undefined
    return eid
  }

  putFirst(eid: number): void {
    const { dense, sparse, aliveCount } = this.index
    if (aliveCount < dense.length) sparse[dense[aliveCount]] = dense.push(dense[aliveCount]) - 1
    dense[(sparse[eid] = aliveCount)] = eid
  }

  /** After the ids from 1 to `count` have been written to `all` in a new order. */
  reindex(count: number): void {
    const { dense, sparse } = this.index
    dense.length = count
    sparse.length = count + 1
    for (let at = 0; at < count; at++) sparse[dense[at]] = at
    this.index.maxId = count
  }
}

/** By the ids of this world's entities alone: their components, in the order in which they came. */
export const componentsByEntity = (world: object): ReadonlyMap<number, Set<object>> =>
  internalsOf(world).entityComponents

/** Unlike bitECS's `entityExists`, it is false for an entity of another world with the same entity index. */
export const hasEntity = (world: object, eid: number): boolean => internalsOf(world).entityComponents.has(eid)

const NO_IDS: readonly number[] = []

/** Ascending. No query holds prefabs, and no observer hears of them. */
export function prefabsOf(world: object): readonly number[] {
  const { componentMap, entityMasks } = internalsOf(world)
  const registered = componentMap.get(Prefab)
  if (!registered) return NO_IDS
  const { generationId, bitflag } = registered
  const masks = entityMasks[generationId]
  let found: number[] | undefined
  for (let eid = 0; eid < masks.length; eid++) if (masks[eid] & bitflag) (found ??= []).push(eid)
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
    // bitECS leaves out the prefabs that exist already, and takes in the entities of other worlds.
    all.reset()
    for (const eid of internals.entityComponents.keys()) all.add(eid)
    // removeEntity goes through the queries in order. Were ours not first, a stop that adds or removes a component
    // would put the entity back into those that it had already left.
    internals.queries = new Set([all, ...internals.queries])
  }

  has(eid: number): boolean {
    return this.query.has(eid)
  }

  /** Takes back a removal that bitECS has begun. */
  keep(eid: number): void {
    this.query.toRemove.remove(eid)
  }

  drop(eid: number): void {
    this.query.remove(eid)
  }
}

/** `onBegin` hears only of entities with relations, whose removal may take others along. */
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
 * Has a target's subjects follow it in the order of their ids. bitECS takes them in a query's order, which no save could
 * bring back, and which would decide the order of their stops and who gets their ids.
 */
export function removeSubjectsInOrder(world: object): void {
  const { entitiesWithRelations } = internalsOf(world)
  // removeEntity asks this just before it reads the query.
  entitiesWithRelations.has = (eid) => {
    if (!Set.prototype.has.call(entitiesWithRelations, eid)) return false
    const subjects = queryOf(world, Wildcard(eid))
    for (const gone of subjects.toRemove.dense) subjects.remove(gone)
    subjects.toRemove.reset()
    subjects.sort((a, b) => a - b)
    return true
  }
}

/** Those that have been a subject or a target. bitECS looks for subjects only when one of these is removed. */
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

/** Undefined for a component that is no pair. */
export const relationOf = (component: object): Relation | undefined => (component as Partial<Pair>)[RELATION]

export const isPair = (component: object): boolean => RELATION in component

/** An entity, `Wildcard`, a relation, or whatever else the game gave. */
export const anyTargetOf = (pair: object): unknown => (pair as Pair)[TARGET]

/** The entity that a pair points at. Undefined for other components, and for the pairs that bitECS keeps for itself. */
export function targetOf(component: object): number | undefined {
  const { [TARGET]: target, [RELATION]: relation } = component as Pair
  return typeof target === 'number' && relation !== Wildcard ? target : undefined
}

/** By target: all that were ever asked for, in any world. A pair is also its store. */
export const pairsOf = (relation: Relation): ReadonlyMap<unknown, object> => dataOf(relation).pairsMap

export const storeMakerOf = (relation: Relation): RelationData['initStore'] => dataOf(relation).initStore

export function announceTargetRemoved(world: object, subject: number, pair: object): void {
  dataOf(relationOf(pair)!).onTargetRemoved?.(world, subject, targetOf(pair)!)
}

/** Adds or removes a pair as a plain component: no wildcard follows, no other target gives way, and nothing is inherited. */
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
