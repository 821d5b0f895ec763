import { addComponent, hasComponent, Prefab, removeComponent } from 'bitecs'
import { checkOptions } from '../../src/engine/base/index.ts'
import { Spot, type Point } from '../../src/navigation/base/spot.ts'
import { catchUpWithMesh } from '../../src/navigation/crowd/mesh-changes.ts'
import type { NavigationStore } from '../../src/navigation/crowd/store.ts'
import type { Obstacle } from '../../src/navigation/mesh/obstacle.ts'
import { hasEntity, idAt, indexIn } from '../bitecs/adapter.ts'
import { observeOwn, shieldOf } from '../bitecs/observers.ts'
import { navigationOf, navigatorIndex, navigatorOf, type NavigationWorld } from './component.ts'

// Obstacles that belong to entities, and the navigators that they stop.

export interface BuildingOptions extends Omit<Obstacle, 'center'> {
  /** The entity's position by default. */
  center?: Point
}

const FOLLOWED = new WeakSet<object>()

/** Removes an obstacle when its owner is removed. */
export function followBuildings(world: object, store: NavigationStore): void {
  if (FOLLOWED.has(store)) return
  FOLLOWED.add(store)
  observeOwn(world, 'remove', store.buildings.tag, (eid) => {
    const obstacle = store.buildings.remove(eid)
    // A load restores its own obstacles, and until then the mesh may be shared with another world.
    if (obstacle !== undefined && !shieldOf(world).isRaised) store.navMesh.removeObstacle(obstacle)
  })
}

function positionOf({ position, navMesh }: NavigationStore, eid: number, index: number): Point {
  const spot = position.load(index, new Spot())
  if (Number.isFinite(spot.u + spot.v + spot.height)) return spot.toPoint(navMesh.up)
  throw new RangeError(`Entity ${eid} has no position for its building. Give it one, or give a "center".`)
}

/**
 * Gives an entity an obstacle, in place of any that it had, and returns the obstacle's id. The obstacle does not move
 * with the entity, and is removed when the entity is.
 */
export function addBuilding(world: NavigationWorld, eid: number, options: BuildingOptions): number {
  checkOptions('addBuilding', options, ['center', 'size', 'angle', 'breakCost', 'seeThrough'])
  const store = navigationOf(world)
  const { navMesh, buildings } = store
  if (!hasEntity(world, eid)) throw new RangeError(`This world has no entity ${eid} to make a building of.`)
  if (hasComponent(world, eid, Prefab))
    throw new TypeError(`Entity ${eid} is a prefab, which stands nowhere. Call addBuilding for each of its instances.`)
  const index = indexIn(world, eid)
  const { center = positionOf(store, eid, index) } = options
  const obstacle = navMesh.addObstacle({ ...options, center })
  followBuildings(world, store)
  removeBuilding(world, eid)
  buildings.add(index, obstacle)
  addComponent(world, eid, buildings.tag)
  return obstacle
}

/** Removes an entity's obstacle, and keeps the entity. False if it had none. */
export function removeBuilding(world: NavigationWorld, eid: number): boolean {
  const { buildings } = navigationOf(world)
  if (buildings.obstacleOf(indexIn(world, eid)) === undefined) return false
  removeComponent(world, eid, buildings.tag)
  return true
}

/** The id of the breakable obstacle at which the navigator of this index has stopped, or 0. */
export function obstacleBlocking(world: NavigationWorld, eid: number): number {
  const store = navigatorOf(world, eid)
  catchUpWithMesh(store)
  return store.blockedBy[eid]
}

/** The breakable obstacle at which a navigator has stopped, with its owner if it has one. */
export function getBlocker(world: NavigationWorld, eid: number): { obstacle: number; entity?: number } | undefined {
  const { blockedBy, buildings, navMesh } = navigationOf(world)
  const obstacle = blockedBy[navigatorIndex(world, eid)]
  const owner = buildings.ownerOf(obstacle)
  return navMesh.layout.holes.has(obstacle) ? { obstacle, entity: owner && idAt(world, owner) } : undefined
}
