import { hasComponent, query, removeEntity } from 'bitecs'
import { agentKey, createBehaviorSystem, entityState, hashState, loadBehaviors, saveBehaviors } from 'hordetree'
import { createNavigationSystem, createPerceptionSystem, type Point } from 'hordetree/navigation'
import { spawnGhoul, spawnPlayer, trees } from './spawn.ts'
import { createGameWorld } from './world.ts'

export const STEP_SECONDS = 1 / 30
export const GHOUL_COUNT = 500
/** Everybody gets one point of health back so often. */
const STEPS_TO_HEAL = 30
/** A player stays in the world for so long without a client. */
const AWAY_SECONDS = 30
/** With those who are away. Beyond it, the one who has been away longest makes room. */
const MOST_PLAYERS = 64

export type Game = ReturnType<typeof createGame>

/** A load does not bring back the order of a query, and the order of removals decides which ids come next. */
const byId = (ids: ArrayLike<number>): number[] => Array.from(ids).sort((a, b) => a - b)

/** One world, new or from a save. It knows nothing of the network. */
export function createGame(saved?: Uint8Array) {
  const world = createGameWorld()
  const { Position, Health, Player, navigation, perception, counts } = world
  const entities = entityState({ Health, Player })
  const include = { entities, Position, Health, Player, navigation, perception, counts }
  const systems = [
    createPerceptionSystem(world, { interval: 0.2 }),
    createBehaviorSystem(world, { bind: { health: Health } }),
    createNavigationSystem(world),
  ]
  const goal = agentKey(world, trees.player, 'goal', 'vec2')
  const hasGoal = agentKey(world, trees.player, 'hasGoal', 'bool')
  if (saved) loadBehaviors(world, saved, { trees: Object.values(trees), include })
  else for (let count = 0; count < GHOUL_COUNT; count++) spawnGhoul(world)

  const players = (): number[] => byId(query(world, [Player]))
  const playerOf = (secret: number): number | undefined => players().find((eid) => Player.secret[eid] === secret)

  function replace(eid: number): void {
    const isPlayer = hasComponent(world, eid, Player)
    removeEntity(world, eid)
    if (isPlayer) spawnPlayer(world, Player.secret[eid], Player.away[eid])
    else spawnGhoul(world)
  }

  function step(): void {
    for (const system of systems) system(world, STEP_SECONDS)
    for (const eid of byId(query(world, [Health]).filter((each) => Health[each] <= 0))) replace(eid)
    for (const eid of players()) if ((Player.away[eid] += STEP_SECONDS) > AWAY_SECONDS) removeEntity(world, eid)
    if (++counts.steps % STEPS_TO_HEAL === 0)
      for (const eid of query(world, [Health])) Health[eid] = Math.min(100, Health[eid] + 1)
  }

  /** Says that a player's client is there, and returns its entity. A new secret gets a new player. */
  function attend(secret: number): number {
    const known = playerOf(secret)
    if (known !== undefined) {
      Player.away[known] = 0
      return known
    }
    const others = players().sort((a, b) => Player.away[b] - Player.away[a])
    if (others.length >= MOST_PLAYERS) removeEntity(world, others[0])
    spawnPlayer(world, secret)
    return playerOf(secret)!
  }

  function send(eid: number, place: Point): void {
    goal.set(eid, place)
    hasGoal.set(eid, true)
  }

  return {
    world,
    step,
    attend,
    send,
    save: (): Uint8Array => saveBehaviors(world, { include }),
    hash: (): number => hashState(world, { include }),
  }
}
