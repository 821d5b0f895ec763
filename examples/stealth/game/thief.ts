import { query, removeEntity } from 'bitecs'
import { portableMath } from 'hordetree'
import { steer } from 'hordetree/navigation'
import { at, DOOR, EXIT, middleOf } from './level.ts'
import { sound } from './noises.ts'
import { distance, placeOf, type World } from './world.ts'

const SNEAK_SPEED = 2.8
const RUN_SPEED = 5.2
const FOOTSTEP = { seconds: 0.35, radius: 4 }
const REACH = 0.8

/** A direction of any length, or zeros to stand still. */
export interface Controls {
  x: number
  y: number
  isRunning: boolean
}

export function moveThief(world: World, { x, y, isRunning }: Controls, dt: number): void {
  const length = portableMath.hypot(x, y)
  const scale = length && (isRunning ? RUN_SPEED : SNEAK_SPEED) / length
  steer(world, world.thief, at(x * scale, y * scale))
  if (isRunning && length > 0 && (world.untilFootstep -= dt) <= 0) {
    world.untilFootstep = FOOTSTEP.seconds
    sound(world, placeOf(world, world.thief), FOOTSTEP.radius)
  }
}

/** Picks things up, unlocks the door and leaves by the exit. */
export function reachSystem(world: World): void {
  const { bag, Pickup } = world
  const place = placeOf(world, world.thief)
  for (const eid of query(world, [Pickup])) {
    if (distance(place, placeOf(world, eid)) > REACH) continue
    bag[Pickup.item[eid]]++
    removeEntity(world, eid)
  }
  // Removing a camera halts its tree, which silences its siren.
  if (bag.fuse) for (const eid of query(world, [world.Camera])) removeEntity(world, eid)
  if (bag.key && world.door !== undefined && distance(place, middleOf(DOOR)) < 2 * REACH) {
    world.navigation.navMesh.removeObstacle(world.door)
    world.door = undefined
  }
  if (bag.gem && distance(place, EXIT) < REACH) world.outcome = 'escaped'
}
