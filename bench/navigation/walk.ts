import { FRAME_SECONDS } from '../../src/game/game.ts'
import { mean } from '../statistics.ts'
import { MOVERS, type Mover, type MoverName } from './movers.ts'
import { overlaps, wallTest } from './referee.ts'
import { createScene, type Scene, type SceneName } from './scenes.ts'

export interface Verdict {
  seconds: number
  /** Null if some still have no whole path. */
  secondsToPlan: number | null
  /** Over all samples, each agent's deepest overlap as a share of a body's width. */
  meanOverlap: number
  /** The share of agents that overlap another by more than a quarter of a body's width. */
  deeplyOverlapping: number
  arrived: number
  /** How many were ever seen in a wall, or are off the mesh now. */
  astray: number
}

const FRAMES_BETWEEN_OVERLAPS = 60
/** Far fewer than it takes to walk through a wall. */
const FRAMES_BETWEEN_CHECKS = 4
/** What an agent can be pushed by between arriving and being seen to have. */
const ARRIVAL_SLACK = 0.35

/** One mover at work in one scene, under a referee whose time does not count. */
export class Walk {
  private frame = 0
  private secondsToPlan: number | null = null
  private readonly walking: Set<number>
  private readonly trespassers = new Set<number>()
  private readonly depths: number[][] = []
  private readonly isInWall: ReturnType<typeof wallTest>

  private constructor(
    private readonly scene: Scene,
    private readonly mover: Mover,
  ) {
    this.walking = new Set(scene.trips.keys())
    this.isInWall = wallTest(scene.arena.walls)
  }

  static async create(mover: MoverName, sceneName: SceneName, agents: number): Promise<Walk> {
    const scene = await createScene(sceneName, agents)
    return new Walk(scene, MOVERS[mover](scene))
  }

  /** Returns the milliseconds that the mover took. */
  timeFrame(): number {
    const began = performance.now()
    this.mover.step()
    const ms = performance.now() - began
    this.check()
    if (this.frame % FRAMES_BETWEEN_OVERLAPS === 0)
      this.depths.push(overlaps(this.scene.trips.map((_, agent) => this.mover.positionOf(agent))))
    return ms
  }

  /** First goes on, without sampling overlaps, until all have arrived or the time is up. */
  verdict(mostSeconds: number): Verdict {
    const { scene, mover, walking } = this
    while (walking.size > 0 && this.frame * FRAME_SECONDS < mostSeconds) {
      mover.step()
      this.check()
    }
    const isAstray = (agent: number): boolean =>
      this.trespassers.has(agent) || !scene.navMesh.nearestPoint(mover.positionOf(agent), 0.02)
    const depths = this.depths.flat()
    return {
      seconds: this.frame * FRAME_SECONDS,
      secondsToPlan: this.secondsToPlan,
      meanOverlap: mean(depths),
      deeplyOverlapping: mean(depths.map((depth) => Number(depth > 0.25))),
      arrived: 1 - walking.size / scene.trips.length,
      astray: [...scene.trips.keys()].filter(isAstray).length,
    }
  }

  private check(): void {
    const { mover, walking, scene } = this
    if (++this.frame % FRAMES_BETWEEN_CHECKS !== 0) return
    for (let agent = 0; agent < scene.trips.length; agent++) {
      const point = mover.positionOf(agent)
      const { to, stopDistance } = scene.trips[agent]
      if (this.isInWall(point)) this.trespassers.add(agent)
      const isThere = (point.x - to.x) ** 2 + (point.z - to.z) ** 2 <= (stopDistance + ARRIVAL_SLACK) ** 2
      if (isThere && walking.delete(agent)) mover.stop(agent)
    }
    if (this.secondsToPlan === null && ![...walking].some((agent) => mover.isWaiting(agent)))
      this.secondsToPlan = this.frame * FRAME_SECONDS
  }
}
