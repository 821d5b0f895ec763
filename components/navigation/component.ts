import { hasComponent } from 'bitecs'
import type { NavigationStore } from '../../src/navigation/crowd/store.ts'
import type { KernelKind } from '../../src/navigation/kernel/host/kernel.ts'
import type { NavMesh } from '../../src/navigation/mesh/nav-mesh.ts'
import { idAt, indexIn } from '../bitecs/adapter.ts'

/** The component of entities that walk on the navmesh. */
export interface Navigation {
  /** The mesh with this world's obstacles and links. */
  readonly navMesh: NavMesh
  /** The kernel that moves the crowd: "wasm" or "reference". */
  readonly kernel: KernelKind
  /** Where each entity faces: radians from the x axis towards the other ground axis. */
  readonly heading: Float32Array
  /**
   * Each entity's velocity in the last frame, in units a second, before walls changed it. It is vertical only on a link
   * or in flight.
   */
  readonly velocity: { readonly x: Float32Array; readonly y: Float32Array; readonly z: Float32Array }
}

export interface NavigationWorld {
  navigation: Navigation
}

export function navigationOf(world: NavigationWorld): NavigationStore {
  if (!world.navigation) throw new TypeError('The world has no "navigation". Make it with createNavigation.')
  return world.navigation as NavigationStore
}

/** Returns the store, or throws if the entity is not a navigator. Takes an index, as the ready leaves get. */
export function navigatorOf(world: NavigationWorld, eid: number): NavigationStore {
  const store = navigationOf(world)
  const id = idAt(world, eid)
  return hasComponent(world, id, store) ? store : refuseNonNavigator(id)
}

/** Turns an id from the game into an index in the store's arrays. Throws if the entity is not a navigator. */
export function navigatorIndex(world: NavigationWorld, id: number): number {
  return hasComponent(world, id, navigationOf(world)) ? indexIn(world, id) : refuseNonNavigator(id)
}

function refuseNonNavigator(eid: number): never {
  throw new Error(`Entity ${eid} cannot walk. Call addNavigator for it first.`)
}
