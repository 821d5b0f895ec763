import type { PerceptionStore } from '../../src/navigation/senses/store.ts'
import { idAt } from '../bitecs/adapter.ts'
import type { NavigationWorld } from '../navigation/component.ts'

/** The component of entities that see and hear. */
export interface Perception {
  /** The tag of entities that can be seen. Each looker checks each of these, so keep them few. */
  readonly Visible: object
}

export interface PerceptionWorld extends NavigationWorld {
  perception: Perception
}

export function perceptionOf(world: PerceptionWorld): PerceptionStore {
  if (!world.perception) throw new TypeError('The world has no "perception". Make it with createPerception.')
  return world.perception as PerceptionStore
}

export function sensesOf(world: PerceptionWorld, eid: number): PerceptionStore {
  const store = perceptionOf(world)
  return store.hasSenses[eid] ? store : refuseSenseless(idAt(world, eid))
}

function refuseSenseless(eid: number): never {
  throw new Error(`Entity ${eid} cannot see or hear. Call addSenses for it first.`)
}
