import { MOVERS, type MoverName } from './movers.ts'
import { overlaps, wallTest } from './referee.ts'
import { createScene, FRAME_SECONDS, type SceneName } from './scenes.ts'

export interface WalkOptions {
  mover: MoverName
  scene: SceneName
  agents: number
  /** Times and overlaps are of this many simulated seconds, from the first order on. */
  measuredSeconds: number
  /** It goes on for at most this long in all, until everyone has arrived. */
  mostSeconds: number
}

export interface Walk {
  meanMs: number
  medianMs: number
  p99Ms: number
  /** Null if some still had no whole path at the end. */
  secondsToPlan: number | null
  /** The mean of each agent's deepest overlap, as a share of a body's width. */
  meanOverlap: number
  /** The share of agents that overlap another by more than a quarter of a body's width. */
  deeplyOverlapping: number
  seconds: number
  arrived: number
  everInWall: number
  offMesh: number
}

const FRAMES_BETWEEN_OVERLAPS = 60
/** Fewer than it takes to walk through a wall. */
const FRAMES_BETWEEN_CHECKS = 4
/** What an agent can be pushed by between arriving and being seen to have. */
const ARRIVAL_SLACK = 0.35

const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length

export async function walk({ agents, measuredSeconds, mostSeconds, ...names }: WalkOptions): Promise<Walk> {
  const scene = await createScene(names.scene, agents)
  const mover = MOVERS[names.mover](scene)
  const isInWall = wallTest(scene.arena.walls)
  const walking = new Set(scene.trips.keys())
  const trespassers = new Set<number>()
  const times: number[] = []
  const depths: number[][] = []
  let secondsToPlan: number | null = null
  let frame = 0
  while (frame * FRAME_SECONDS < mostSeconds && walking.size > 0) {
    const isMeasured = frame++ * FRAME_SECONDS < measuredSeconds
    const began = performance.now()
    mover.step()
    if (isMeasured) times.push(performance.now() - began)
    if (frame % FRAMES_BETWEEN_CHECKS !== 0) continue
    for (let agent = 0; agent < agents; agent++) {
      const point = mover.positionOf(agent)
      const { to, stopDistance } = scene.trips[agent]
      if (isInWall(point)) trespassers.add(agent)
      if ((point.x - to.x) ** 2 + (point.z - to.z) ** 2 <= (stopDistance + ARRIVAL_SLACK) ** 2 && walking.delete(agent))
        mover.stop(agent)
    }
    if (secondsToPlan === null && ![...walking].some((agent) => mover.isWaiting(agent)))
      secondsToPlan = frame * FRAME_SECONDS
    if (isMeasured && frame % FRAMES_BETWEEN_OVERLAPS === 0)
      depths.push(overlaps(scene.trips.map((_, agent) => mover.positionOf(agent))))
  }
  times.sort((a, b) => a - b)
  return {
    meanMs: mean(times),
    medianMs: times[times.length >> 1],
    p99Ms: times[Math.ceil(times.length * 0.99) - 1],
    secondsToPlan,
    meanOverlap: mean(depths.flat()),
    deeplyOverlapping: mean(depths.flat().map((depth) => Number(depth > 0.25))),
    seconds: frame * FRAME_SECONDS,
    arrived: 1 - walking.size / agents,
    everInWall: trespassers.size,
    offMesh: scene.trips.filter((_, agent) => !scene.navMesh.nearestPoint(mover.positionOf(agent), 0.02)).length,
  }
}
