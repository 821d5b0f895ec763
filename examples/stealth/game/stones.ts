import { query, removeEntity } from 'bitecs'
import type { Vec3 } from 'hordetree'
import { sound } from './noises.ts'
import { spawnAt, spawnPickup } from './spawn.ts'
import { ahead, angleTo, distance, placeOf, type World } from './world.ts'

const RANGE = 10
const SPEED = 14
export const CLATTER_RADIUS = 6

/** Where a stone would come down: short of the aim, if that is too far or behind a wall. */
export function landingPlace(world: World, aim: Vec3): Vec3 {
  const from = placeOf(world, world.thief)
  const to = ahead(from, angleTo(from, aim), Math.min(RANGE, distance(from, aim)))
  return world.navigation.navMesh.raycast(from, to).point
}

export function throwStone(world: World, aim: Vec3): void {
  if (world.bag.stone === 0 || world.outcome !== 'playing') return
  world.bag.stone--
  world.Flight.goal[spawnAt(world, placeOf(world, world.thief), world.Flight)] = landingPlace(world, aim)
}

export function stoneSystem(world: World, dt: number): void {
  const { Position, Flight } = world
  for (const eid of query(world, [Flight])) {
    const [place, goal] = [placeOf(world, eid), Flight.goal[eid]]
    if (distance(place, goal) > SPEED * dt) {
      const next = ahead(place, angleTo(place, goal), SPEED * dt)
      Position.x[eid] = next.x
      Position.y[eid] = next.y
    } else {
      removeEntity(world, eid)
      spawnPickup(world, goal, 'stone')
      sound(world, goal, CLATTER_RADIUS)
    }
  }
}
