import { query, removeEntity } from 'bitecs'
import type { Vec3 } from 'hordetree'
import { makeNoise } from 'hordetree/navigation'
import { spawnAt } from './spawn.ts'
import type { World } from './world.ts'

export const RIPPLE_SECONDS = 0.6

export function sound(world: World, place: Vec3, radius: number): void {
  makeNoise(world, place, radius)
  const eid = spawnAt(world, place, world.Ripple)
  world.Ripple.radius[eid] = radius
  world.Ripple.age[eid] = 0
}

export function rippleSystem(world: World, dt: number): void {
  for (const eid of query(world, [world.Ripple])) {
    if ((world.Ripple.age[eid] += dt) > RIPPLE_SECONDS) removeEntity(world, eid)
  }
}
