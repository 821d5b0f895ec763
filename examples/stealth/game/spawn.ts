import { addComponent, addEntity } from 'bitecs'
import { addBehavior, type Tree, type Vec3 } from 'hordetree'
import { addNavigator, addSenses } from 'hordetree/navigation'
import { CAMERAS, FUSE, GEM, KEY, ROUNDS, START, type Post } from './level.ts'
import { SECURITY } from './nodes.ts'
import { radians, type Item, type World } from './world.ts'

export const RADII = { thief: 0.3, guard: 0.35 }

export function spawnAt(world: World, { x, y }: Vec3, ...components: object[]): number {
  const eid = addEntity(world, world.Position, ...components)
  world.Position.x[eid] = x
  world.Position.y[eid] = y
  return eid
}

export function spawnPickup(world: World, place: Vec3, item: Item): void {
  world.Pickup.item[spawnAt(world, place, world.Pickup)] = item
}

function addEyes(world: World, eid: number, facing: number, sightRange: number, fieldOfView: number): void {
  const { Watcher, navigation } = world
  addSenses(world, eid, { sightRange, fieldOfView, closeRange: 0.9, grace: 0.3 })
  addComponent(world, eid, Watcher)
  Watcher.range[eid] = sightRange
  Watcher.fieldOfView[eid] = radians(fieldOfView)
  Watcher.suspicion[eid] = 0
  Watcher.mood[eid] = 'calm'
  navigation.heading[eid] = radians(facing)
}

function spawnGuard(world: World, tree: Tree<World>, round: Post[]): void {
  const [{ place, facing }] = round
  const eid = spawnAt(world, place, world.Guard)
  world.Guard.round[eid] = round
  addNavigator(world, eid, { radius: RADII.guard })
  addEyes(world, eid, facing, 7, 80)
  addBehavior(world, eid, tree, { group: SECURITY, values: { thief: world.thief, post: place, facing } })
}

function spawnCamera(world: World, tree: Tree<World>, { place, left, right }: (typeof CAMERAS)[number]): void {
  const eid = spawnAt(world, place, world.Camera)
  addEyes(world, eid, left, 8, 40)
  addBehavior(world, eid, tree, { group: SECURITY, values: { thief: world.thief, left, right } })
}

export function spawnLevel(world: World, trees: { guard: Tree<World>; camera: Tree<World> }): void {
  world.thief = spawnAt(world, START, world.perception.Visible)
  addNavigator(world, world.thief, { radius: RADII.thief })
  for (const round of ROUNDS) spawnGuard(world, trees.guard, round)
  for (const camera of CAMERAS) spawnCamera(world, trees.camera, camera)
  spawnPickup(world, KEY, 'key')
  spawnPickup(world, GEM, 'gem')
  spawnPickup(world, FUSE, 'fuse')
}
