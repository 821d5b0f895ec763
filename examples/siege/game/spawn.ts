import { addComponent } from 'bitecs'
import { addBehavior, type Tree } from 'hordetree'
import { addBuilding, addFormation, addNavigator, addSenses, setTeam, type Point } from 'hordetree/navigation'
import { fill, middleOf, type MapObject } from './level.ts'
import { addThing, ATTACKERS, DEFENDERS, UNITS, WALL, type UnitKind, type World } from './world.ts'

export type Trees = Record<UnitKind, Tree<World>>

export function spawnWall(world: World, place: Point): void {
  const eid = addThing(world, 'wall', DEFENDERS, place)
  world.Health[eid] = WALL.health
  world.navigation.heading[eid] = 0
  addComponent(world, eid, world.Health)
  // So cheap to break that the attackers widen a breach rather than queue for it.
  addBuilding(world, eid, { size: { x: WALL.size, y: WALL.size }, breakCost: 16 })
}

function spawnUnit(world: World, kind: UnitKind, team: number, place: Point): number {
  const { radius, health, sight } = UNITS[kind]
  const eid = addThing(world, kind, team, place)
  world.Health[eid] = health
  world.battle.alive[team]++
  addComponent(world, eid, world.Health)
  addComponent(world, eid, world.perception.Visible)
  setTeam(world, eid, team)
  addSenses(world, eid, { sightRange: sight, fieldOfView: 360 })
  addNavigator(world, eid, { radius, breaks: team === ATTACKERS })
  world.navigation.heading[eid] = team === ATTACKERS ? 0 : Math.PI
  return eid
}

/** Fills a rectangle of the map with the units that its class names. They share the keys of one group. */
export function spawnCompany(world: World, trees: Trees, team: number, area: MapObject, group: number): void {
  const kind = area.type as UnitKind
  const spacing = 3 * UNITS[kind].radius
  const isAttacker = team === ATTACKERS
  const members = fill(area, spacing).map((post) => {
    const eid = spawnUnit(world, kind, team, post)
    addBehavior(world, eid, trees[kind], { group, values: { isAttacker, post } })
    return eid
  })
  if (!isAttacker) return
  const captain = spawnUnit(world, kind, team, { x: area.x + area.width + spacing / 2, y: middleOf(area).y })
  addBehavior(world, captain, trees[kind], { group, values: { isAttacker } })
  addFormation(world, [captain, ...members], { shape: 'line', width: Math.round(area.height / spacing) })
}
