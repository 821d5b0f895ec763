import { query, removeEntity } from 'bitecs'
import { compileTree, createBehaviorSystem, type Document } from 'hordetree'
import { createNavigationSystem, createPerceptionSystem, navMeshFromPlan } from 'hordetree/navigation'
import { at, DOOR, FLOOR, middleOf, WALLS } from './level.ts'
import { nodes } from './nodes.ts'
import { rippleSystem } from './noises.ts'
import { RADII, spawnLevel } from './spawn.ts'
import { stoneSystem } from './stones.ts'
import { moveThief, reachSystem, type Controls } from './thief.ts'
import { createStealthWorld, type World } from './world.ts'

/** How far sight and stones keep from the walls. Bodies keep their own radii. */
export const WALL_MARGIN = 0.2

export interface Game {
  world: World
  step(controls: Controls, dt: number): void
  restart(): void
}

/** The whole game but for its screen, so it also runs in Node. It takes the documents of the tree files. */
export function createGame(documents: Record<'guard' | 'camera' | 'search', Document>): Game {
  const navMesh = navMeshFromPlan(
    { floor: FLOOR, walls: WALLS },
    { agentRadii: [WALL_MARGIN, RADII.thief, RADII.guard] },
  )
  const world = createStealthWorld(navMesh)
  const trees = {
    guard: compileTree(documents.guard, { nodes, subtrees: [documents.search] }),
    camera: compileTree(documents.camera, { nodes }),
  }
  const systems = [
    stoneSystem,
    createPerceptionSystem(world),
    createBehaviorSystem(world, { bind: { suspicion: world.Watcher.suspicion } }),
    createNavigationSystem(world),
    reachSystem,
    rippleSystem,
  ]

  function step(controls: Controls, dt: number): void {
    if (world.outcome !== 'playing') return
    moveThief(world, controls, dt)
    for (const system of systems) system(world, dt)
  }

  function restart(): void {
    for (const eid of query(world, [world.Position])) removeEntity(world, eid)
    world.door ??= navMesh.addObstacle({ center: middleOf(DOOR), size: at(DOOR.width, DOOR.height) })
    world.bag = { key: 0, gem: 0, fuse: 0, stone: 3 }
    world.alarms = 0
    world.outcome = 'playing'
    spawnLevel(world, trees)
  }

  restart()
  return { world, step, restart }
}
