import { $internal, isWildcard, type InternalWorld } from 'bitecs'

// What this folder knows of bitECS's private fields, nothing else does.

export type Internals = InternalWorld[typeof $internal]

export function internalsOf(world: object): Internals {
  const internals = (world as Partial<InternalWorld> | undefined)?.[$internal]
  if (!internals) throw new TypeError('This is no bitECS world. For another ECS, import from "hordetree/core".')
  return internals
}

const RELATION = Symbol.for('bitecs-relation')
const TARGET = Symbol.for('bitecs-pairTarget')
const RELATION_DATA = Symbol.for('bitecs-relationData')

interface Pair {
  [TARGET]: unknown
  [RELATION]: { [RELATION_DATA]: { onTargetRemoved?: (world: object, subject: number, target: number) => void } }
}

export const isPair = (component: object): boolean => RELATION in component

/** The entity that a pair points at. Undefined for other components, and for the pairs that bitECS keeps for itself. */
export function targetOf(component: object): number | undefined {
  const { [TARGET]: target, [RELATION]: relation } = component as Pair
  return typeof target === 'number' && !isWildcard(relation) ? target : undefined
}

export function announceTargetRemoved(world: object, subject: number, pair: object): void {
  ;(pair as Pair)[RELATION][RELATION_DATA].onTargetRemoved?.(world, subject, targetOf(pair)!)
}
