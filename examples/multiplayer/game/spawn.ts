import { addComponent, addEntity } from 'bitecs'
import { addBehavior, compileTree } from 'hordetree'
import { addNavigator, addSenses, setTeam, type Point } from 'hordetree/navigation'
import { documents } from '../trees/index.ts'
import { CAMP, SIZE } from './level.ts'
import { nodes, REACH } from './nodes.ts'
import type { World } from './world.ts'

const [GHOULS, PLAYERS] = [0, 1]

/** Compiled once, and shared by all the rooms of a process. */
export const trees = {
  ghoul: compileTree(documents.ghoul, { nodes }),
  player: compileTree(documents.player, { nodes }),
}

/** Points of the unit square that spread evenly. They follow from a count, so a resumed game gets the same ones. */
function nextSpot({ counts }: World): Point {
  counts.spawns++
  return { x: (counts.spawns * 0.7548776662) % 1, y: (counts.spawns * 0.569840291) % 1 }
}

function spawn(world: World, team: number, place: Point, sightRange: number): number {
  const eid = addEntity(world, world.Health, world.perception.Visible)
  const { x, y } = world.navigation.navMesh.nearestPoint(place, 5)!
  world.Position.x[eid] = x
  world.Position.y[eid] = y
  world.Health[eid] = 100
  setTeam(world, eid, team)
  addNavigator(world, eid)
  addSenses(world, eid, { sightRange, fieldOfView: 360 })
  return eid
}

export function spawnGhoul(world: World): void {
  const { x, y } = nextSpot(world)
  addBehavior(world, spawn(world, GHOULS, { x: x * SIZE, y: y * SIZE }, 7), trees.ghoul)
}

export function spawnPlayer(world: World, secret: number, away = 0): void {
  const { x, y } = nextSpot(world)
  const eid = spawn(world, PLAYERS, { x: CAMP.x + 6 * (x - 0.5), y: CAMP.y + 6 * (y - 0.5) }, REACH)
  addComponent(world, eid, world.Player)
  world.Player.secret[eid] = secret
  world.Player.away[eid] = away
  addBehavior(world, eid, trees.player)
}
