import { query, removeEntity } from 'bitecs'
import { compileTree, createBehaviorSystem, entityState, groupKey, sharedKey, type Document } from 'hordetree'
import { createNavigationSystem, createPerceptionSystem, findNearby, type Point } from 'hordetree/navigation'
import { arrowSystem, deathSystem } from './combat.ts'
import { createNavMesh, fill, middleOf, objectsOf, type TiledMap } from './level.ts'
import { nodes } from './nodes.ts'
import { spawnCompany, spawnWall } from './spawn.ts'
import { ATTACKERS, byId, createSiegeWorld, DEFENDERS, newBattle, NOBODY, WALL } from './world.ts'

/** The seconds for which the defenders must hold out. */
export const NIGHTFALL = 180
/** The attackers take the banner by outnumbering the defenders round it for so many seconds. */
export const BANNER = { radius: 150, seconds: 10 }
/** With fewer than these, the attackers give up. */
const FEWEST = 300

export type Documents = Record<'soldier' | 'archer' | 'advance' | 'storm' | 'hold', Document>
export type Game = ReturnType<typeof createGame>

/** The whole game but for its screen, so it also runs in Node. */
export function createGame(map: TiledMap, { soldier, archer, ...subtrees }: Documents) {
  const world = createSiegeWorld(createNavMesh(map))
  const { Thing, Health, Flight, Position, navigation, perception, battle } = world
  const entities = entityState({ Thing, Health, Flight })
  /** All that decides what happens next, beside the agents. */
  const include = { entities, Thing, Health, Flight, Position, navigation, perception, battle }
  const options = { nodes, subtrees: Object.values(subtrees) }
  const footman = compileTree(soldier, options)
  const trees = { footman, brute: footman, archer: compileTree(archer, options) }
  const systems = {
    perception: createPerceptionSystem(world, { interval: 0.25 }),
    behavior: createBehaviorSystem(world),
    navigation: createNavigationSystem(world),
    arrows: arrowSystem,
    deaths: deathSystem,
  }
  const goal = sharedKey(world, footman, 'goal', 'vec2')
  const isContested = sharedKey(world, footman, 'isContested', 'bool')
  const muster = groupKey(world, footman, 'muster', 'vec2')
  const [attackers, defenders] = [objectsOf(map, 'attackers'), objectsOf(map, 'defenders')]
  const [banner, musterLine] = ['banner', 'muster'].map((name) =>
    objectsOf(map, 'marks').find(({ type }) => type === name)!,
  )
  const found: number[] = []
  const atBanner = (team: number): number => findNearby(world, banner, BANNER.radius, found, { team })

  function step(dt: number): void {
    if (battle.winner !== NOBODY) return
    for (const system of Object.values(systems)) system(world, dt)
    battle.seconds += dt
    const intruders = atBanner(ATTACKERS)
    isContested.set(intruders > 0)
    battle.capture = Math.max(0, battle.capture + (intruders > atBanner(DEFENDERS) ? dt : -dt) / BANNER.seconds)
    if (battle.capture >= 1) battle.winner = ATTACKERS
    else if (battle.seconds >= NIGHTFALL || battle.alive[ATTACKERS] < FEWEST) battle.winner = DEFENDERS
  }

  /** Sends the attackers to a place. Companies that are still in their ranks march there in them. */
  function order(place: Point): void {
    const { x, y } = navigation.navMesh.nearestPoint(place, 200) ?? goal.get()
    goal.set({ x, y })
    for (const group of attackers.keys()) muster.set(group, { x, y })
  }

  function restart(): void {
    for (const eid of byId(query(world, [Thing]))) removeEntity(world, eid)
    Object.assign(battle, newBattle())
    for (const place of objectsOf(map, 'walls').flatMap((wall) => fill(wall, WALL.size))) spawnWall(world, place)
    for (const [group, area] of attackers.entries()) {
      spawnCompany(world, trees, ATTACKERS, area, group)
      muster.set(group, { x: musterLine.x, y: middleOf(area).y })
    }
    for (const area of defenders) spawnCompany(world, trees, DEFENDERS, area, attackers.length)
    goal.set({ x: banner.x, y: banner.y })
    sharedKey(world, footman, 'banner', 'vec2').set(goal.get())
  }

  restart()
  return { world, include, systems, banner, goal, step, order, restart }
}
