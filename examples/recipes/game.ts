import { addEntity, createWorld } from 'bitecs'
import { createBehaviorSystem } from 'hordetree'
import {
  createNavigation,
  createNavigationSystem,
  createPerception,
  createPerceptionSystem,
  navMeshFromGrid,
  readRows,
  setTeam,
  type PerceptionWorld,
} from 'hordetree/navigation'

export interface World extends PerceptionWorld {
  Position: { x: Float32Array; y: Float32Array }
  Health: Float32Array
}

/** Takes a map such as ['#####', '#...#', '#####'], whose tiles are a metre wide. */
export function createGame(rows: string[]): { world: World; step: (dt: number) => void } {
  const Position = { x: new Float32Array(1000), y: new Float32Array(1000) }
  const Health = new Float32Array(1000)
  const navigation = createNavigation({ navMesh: navMeshFromGrid(readRows(rows)), position: Position })
  const world = createWorld({ Position, Health, navigation, perception: createPerception(navigation) })
  const systems = [
    createPerceptionSystem(world),
    createBehaviorSystem(world, { bind: { health: Health } }),
    createNavigationSystem(world),
  ]
  return { world, step: (dt) => systems.forEach((system) => system(world, dt)) }
}

/** Makes an entity that the other teams can see and strike. */
export function spawn(world: World, team: number, x: number, y: number): number {
  const eid = addEntity(world, world.perception.Visible)
  world.Position.x[eid] = x
  world.Position.y[eid] = y
  world.Health[eid] = 100
  setTeam(world, eid, team)
  return eid
}
