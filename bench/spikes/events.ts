import { query, removeEntity } from 'bitecs'
import { agentKey } from 'hordetree'
import { makeNoise } from 'hordetree/navigation'
import type { Game } from '../../src/game/game.ts'
import { KINDS, positionOf } from '../../src/game/world.ts'

/** Makes the game's own choices, which are not timed, and returns the calls that are. */
export type Event = (game: Game) => () => void

const POSTS = ['post1', 'post2', 'post3']

/** As many go beforehand as would take the horde past `most`, so that all scenes have the same load. */
export const waveOf =
  (size: number, most: number): Event =>
  ({ world, horde }) => {
    for (const eid of Array.from(query(world, [world.Enemy])).slice(most - size)) removeEntity(world, eid)
    const homes = Array.from({ length: size }, () => horde.randomPoint())
    const wave = homes.map((home) => ({ home, route: horde.routeNear(home) }))
    return () => wave.forEach((enemy) => horde.spawn(enemy))
  }

/** Each gets a new route, which changes the post that it is on its way to. */
export const ownGoals: Event = ({ world, horde, trees }) => {
  const keys = KINDS.map((kind) => POSTS.map((post) => agentKey(world, trees[kind], post, 'vec3')))
  const enemies = Array.from(query(world, [world.Enemy]))
  const routes = enemies.map((eid) => horde.routeNear(positionOf(world, eid)))
  return () => {
    for (let at = 0; at < enemies.length; at++) {
      const posts = keys[world.Enemy.kind[enemies[at]]]
      for (let post = 0; post < POSTS.length; post++) posts[post].set(enemies[at], routes[at][post])
    }
  }
}

/** A noise that all hear, and go to look into. */
export const sharedGoal: Event =
  ({ world, arena }) =>
  () =>
    makeNoise(world, arena.start, 2 * arena.size)

/** Shuts a door across a street, and opens it the next time. */
export function door(): Event {
  let shut: number | undefined
  return ({ world: { navigation }, arena: { start } }) =>
    () => {
      if (shut === undefined) {
        shut = navigation.navMesh.addObstacle({ center: { ...start, x: start.x + 10 }, size: { x: 1, y: 2, z: 8 } })
      } else {
        navigation.navMesh.removeObstacle(shut)
        shut = undefined
      }
    }
}
