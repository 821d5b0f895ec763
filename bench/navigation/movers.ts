import { addEntity, createWorld, removeEntity } from 'bitecs'
import { addBehavior, compileTree, createBehaviorSystem, sharedKey, type Tree, type Vec3 } from 'hordetree'
import {
  addNavigator,
  createNavigation,
  createNavigationSystem,
  getPath,
  getTravelState,
  navigationLeaves,
  type NavigationOptions,
  type NavigationWorld,
  walkTo,
} from 'hordetree/recast'
import { Crowd } from 'recast-navigation'
import { FRAME_SECONDS } from '../../src/game/game.ts'
import { RADIUS, SPEED } from './layouts.ts'
import type { Scene } from './scenes.ts'

/** Agents are numbered as the scene's trips are. */
export interface Mover {
  step(): void
  positionOf(agent: number): Vec3
  /** Whether it has yet to get its first whole path. */
  isWaiting(agent: number): boolean
  /** It has arrived, and is to stand from now on. */
  stop(agent: number): void
  remove(agent: number): void
}

/** As in a game, they close in, strike for half a second, and close in again. */
const chaserTree = (stopDistance: number): Tree<NavigationWorld> =>
  compileTree(
    {
      version: 1,
      name: 'chaser',
      root: 'bout',
      blackboard: { prey: { type: 'entity', scope: 'shared' } },
      nodes: [
        { id: 'bout', type: 'sequence', children: ['close', 'strike'] },
        { id: 'close', type: 'chase', params: { target: { key: 'prey' }, speed: SPEED, stopDistance } },
        { id: 'strike', type: 'wait', params: { seconds: 0.5 } },
      ],
    },
    { nodes: navigationLeaves },
  )

function hordeMover({ navMesh, trips, prey }: Scene, kernel: NavigationOptions['kernel']): Mover {
  const [x, y, z] = [0, 1, 2].map(() => new Float32Array(trips.length + 2))
  const world = createWorld({ navigation: createNavigation({ navMesh, position: { x, y, z }, kernel }) })
  const systems = [...(prey ? [createBehaviorSystem(world)] : []), createNavigationSystem(world)]
  const spawn = (point: Vec3, pushable: boolean): number => {
    const eid = addEntity(world)
    ;[x[eid], y[eid], z[eid]] = [point.x, point.y, point.z]
    addNavigator(world, eid, { radius: RADIUS, pushable })
    return eid
  }
  const ids = trips.map(({ from }) => spawn(from, true))
  if (prey) {
    const tree = chaserTree(trips[0].stopDistance)
    for (const eid of ids) addBehavior(world, eid, tree)
    sharedKey(world, tree, 'prey', 'entity').set(spawn(prey, false))
  } else {
    for (const [agent, { to, stopDistance }] of trips.entries()) walkTo(world, ids[agent], to, SPEED, stopDistance)
  }
  return {
    step: () => systems.forEach((system) => system(world, FRAME_SECONDS)),
    positionOf: (agent) => ({ x: x[ids[agent]], y: y[ids[agent]], z: z[ids[agent]] }),
    isWaiting: (agent) => getTravelState(world, ids[agent]) === 'walking' && getPath(world, ids[agent]).length === 0,
    stop() {},
    remove: (agent) => removeEntity(world, ids[agent]),
  }
}

const UPDATE_FLAGS = { anticipateTurns: 1, avoidance: 2, separation: 4 }
const TARGET_IS_VALID = 2

/**
 * With recast-navigation's own defaults, which are turn anticipation, separation and avoidance, or without the last.
 * Its default weight would leave separation without effect, so it gets that of Recast's own demo.
 * It has no body that cannot be pushed, so in a siege its agents make for an empty spot.
 */
const detourCrowd =
  (avoids: boolean) =>
  ({ detourMesh, trips }: Scene): Mover => {
    const crowd = new Crowd(detourMesh, { maxAgents: trips.length, maxAgentRadius: RADIUS })
    const updateFlags = UPDATE_FLAGS.anticipateTurns | UPDATE_FLAGS.separation | (avoids ? UPDATE_FLAGS.avoidance : 0)
    const agents = trips.map(({ from, to }) => {
      const agent = crowd.addAgent(from, {
        radius: RADIUS,
        height: 2,
        maxSpeed: SPEED,
        separationWeight: 2,
        updateFlags,
      })
      agent.requestMoveTarget(to)
      return agent
    })
    return {
      step: () => crowd.update(FRAME_SECONDS),
      positionOf: (agent) => agents[agent].position(),
      isWaiting: (agent) => agents[agent].raw.targetState > TARGET_IS_VALID,
      stop: (agent) => agents[agent].resetMoveTarget(),
      remove: (agent) => crowd.removeAgent(agents[agent]),
    }
  }

export const MOVERS = {
  hordetree: (scene: Scene) => hordeMover(scene, 'wasm'),
  'hordetree, reference': (scene: Scene) => hordeMover(scene, 'reference'),
  'Crowd, avoidance off': detourCrowd(false),
  'Crowd, avoidance on': detourCrowd(true),
}

export type MoverName = keyof typeof MOVERS
