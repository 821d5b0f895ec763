import { addComponent, query, removeEntity } from 'bitecs'
import { portableMath } from 'hordetree'
import { findNearby, findNearest, pushNavigator, type Point } from 'hordetree/navigation'
import { addThing, byId, kindOf, placeOf, Pose, statsOf, UNITS, type World } from './world.ts'

const { atan2, cos, hypot, sin } = portableMath

/** How far a blow reaches beyond the two bodies. */
const REACH = 28
const ARROW = { speed: 300, hitsWithin: 11 }

const swept = new Int32Array(6)
const pierced = new Int32Array(1)

export function turnTo({ Position: { x, y }, navigation }: World, eid: number, target: number): void {
  navigation.heading[eid] = atan2(y[target] - y[eid], x[target] - x[eid])
}

export function landBlow(world: World, eid: number, target: number): void {
  const { Position, Thing, Health } = world
  const { radius, damage, sweep, knockBack } = statsOf(world, eid)
  if (kindOf(world, target) === 'wall') return void (Health[target] -= sweep ? 4 * damage : damage)
  const distance = hypot(Position.x[target] - Position.x[eid], Position.y[target] - Position.y[eid])
  if (distance > radius + statsOf(world, target).radius + REACH) return

  const heading = world.navigation.heading[eid]
  const foes = { team: Thing.team[eid], relation: 'foe', except: target } as const
  const others = sweep ? findNearby(world, placeOf(world, target), sweep, swept, foes) : 0
  for (const victim of [target, ...swept.subarray(0, others)]) {
    const speed = (knockBack * UNITS.footman.radius) / statsOf(world, victim).radius
    Health[victim] -= damage
    pushNavigator(world, victim, { x: cos(heading) * speed, y: sin(heading) * speed })
  }
}

export function looseArrow(world: World, eid: number, aim: Point): void {
  const { Flight, Thing, navigation } = world
  const from = placeOf(world, eid)
  const arrow = addThing(world, 'arrow', Thing.team[eid], from)
  const seconds = Math.max(0.1, hypot(aim.x - from.x, aim.y - from.y) / ARROW.speed)
  addComponent(world, arrow, Flight)
  Flight.x[arrow] = (aim.x - from.x) / seconds
  Flight.y[arrow] = (aim.y - from.y) / seconds
  Flight.left[arrow] = seconds
  navigation.heading[arrow] = atan2(Flight.y[arrow], Flight.x[arrow])
}

/** An arrow hurts the foe who stands where it comes down. */
export function arrowSystem(world: World, dt: number): void {
  const { Position, Flight, Thing, Health } = world
  for (const eid of byId(query(world, [Flight]))) {
    const seconds = Math.min(dt, Flight.left[eid])
    Position.x[eid] += Flight.x[eid] * seconds
    Position.y[eid] += Flight.y[eid] * seconds
    if ((Flight.left[eid] -= dt) > 0) continue
    const foes = { team: Thing.team[eid], relation: 'foe' } as const
    if (findNearest(world, placeOf(world, eid), ARROW.hitsWithin, pierced, foes))
      Health[pierced[0]] -= UNITS.archer.damage
    removeEntity(world, eid)
  }
}

/** Leaves a body or rubble in place of whatever has no health left. */
export function deathSystem(world: World): void {
  const { Thing, Health, navigation } = world
  for (const eid of byId(query(world, [Health]).filter((each) => Health[each] <= 0))) {
    const remains = addThing(world, kindOf(world, eid), Thing.team[eid], placeOf(world, eid), Pose.Fallen)
    navigation.heading[remains] = eid // any angle will do
    if (kindOf(world, eid) !== 'wall') world.battle.alive[Thing.team[eid]]--
    removeEntity(world, eid) // its obstacle, its permits and its slot go with it
  }
}
