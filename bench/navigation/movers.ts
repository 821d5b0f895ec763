import { addEntity, createWorld } from 'bitecs'
import type { Vec3 } from 'hordetree'
import {
  addNavigator,
  createNavigation,
  createNavigationSystem,
  getPath,
  getTravelState,
  walkTo,
} from 'hordetree/recast'
import { Crowd } from 'recast-navigation'
import { FRAME_SECONDS } from '../../src/game/game.ts'
import { RADIUS, SPEED, type Scene } from './scenes.ts'

/** Agents are numbered as the scene's trips are. */
export interface Mover {
  step(): void
  positionOf(agent: number): Vec3
  /** Whether it has yet to get its first whole path. */
  isWaiting(agent: number): boolean
  /** It has arrived, and is to stand from now on. */
  stop(agent: number): void
}

function hordeMover({ navMesh, trips }: Scene): Mover {
  const [x, y, z] = [0, 1, 2].map(() => new Float32Array(trips.length + 1))
  const world = createWorld({ navigation: createNavigation({ navMesh, position: { x, y, z } }) })
  const navigationSystem = createNavigationSystem(world)
  const ids = trips.map(({ from, to, stopDistance }) => {
    const eid = addEntity(world)
    ;[x[eid], y[eid], z[eid]] = [from.x, from.y, from.z]
    addNavigator(world, eid, { radius: RADIUS })
    walkTo(world, eid, to, SPEED, stopDistance)
    return eid
  })
  return {
    step: () => navigationSystem(world, FRAME_SECONDS),
    positionOf: (agent) => ({ x: x[ids[agent]], y: y[ids[agent]], z: z[ids[agent]] }),
    isWaiting: (agent) => getTravelState(world, ids[agent]) === 'walking' && getPath(world, ids[agent]).length === 0,
    stop() {},
  }
}

const UPDATE_FLAGS = { anticipateTurns: 1, avoidance: 2, separation: 4 }
const TARGET_IS_VALID = 2

/**
 * With recast-navigation's own defaults, which are turn anticipation, separation and avoidance, or without the last.
 * Its default weight would leave separation without effect, so it gets that of Recast's own demo.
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
    }
  }

export const MOVERS = {
  hordetree: hordeMover,
  'Crowd, avoidance off': detourCrowd(false),
  'Crowd, avoidance on': detourCrowd(true),
}

export type MoverName = keyof typeof MOVERS
