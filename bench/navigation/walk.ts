import { FRAME_SECONDS } from '../../src/game/game.ts'
import { millisecondsOf } from '../stopwatch.ts'
import type { Mover } from './movers.ts'
import { distanceBetween, Referee, wallTest, type Conduct } from './referee.ts'
import type { Scene } from './scenes.ts'

/** The conduct is that of the scene's `judgedSeconds`, or until nearly all have arrived. */
export interface Verdict extends Conduct {
  seconds: number
  /** Null if some still have no whole path. */
  secondsToPlan: number | null
  /** Until 99% had arrived. Null if fewer did. */
  secondsForNearlyAll: number | null
  arrived: number
  /** How many were ever seen in a wall, or are off the mesh now. */
  astray: number
}

/** Far fewer than it takes to walk through a wall. */
const FRAMES_BETWEEN_CHECKS = 4
/** What an agent can be pushed by in the frame of its arrival. */
const ARRIVAL_SLACK = 0.1
const NEARLY_ALL = 0.99

/** One mover at work in a scene of trips, under a referee whose time does not count. */
export class Walk {
  private frame = 0
  private secondsToPlan: number | null = null
  private secondsForNearlyAll: number | null = null
  private readonly walking: Set<number>
  private readonly trespassers = new Set<number>()
  private readonly referee = new Referee()
  private readonly isInWall: ReturnType<typeof wallTest>

  constructor(
    private readonly scene: Scene,
    private readonly mover: Mover,
  ) {
    this.walking = new Set(scene.trips.keys())
    this.isInWall = wallTest(scene.arena.walls)
  }

  /** Returns the milliseconds that the mover took. */
  timeFrame(): number {
    const { scene, mover } = this
    const ms = millisecondsOf(() => mover.step())
    this.frame++
    if (this.seconds <= scene.judgedSeconds && this.secondsForNearlyAll === null)
      this.referee.watch(new Map(scene.trips.map((_, agent) => [agent, mover.positionOf(agent)])))
    this.noteArrivals()
    if (this.frame % FRAMES_BETWEEN_CHECKS === 0) this.check()
    return ms
  }

  /** First goes on until all have arrived or the time is up. */
  verdict(mostSeconds: number): Verdict {
    const { scene, mover, walking } = this
    while (walking.size > 0 && this.seconds < mostSeconds) this.timeFrame()
    const isAstray = (agent: number): boolean =>
      this.trespassers.has(agent) || !scene.navMesh.nearestPoint(mover.positionOf(agent), 0.02)
    return {
      ...this.referee.conduct,
      seconds: this.seconds,
      secondsToPlan: this.secondsToPlan,
      secondsForNearlyAll: this.secondsForNearlyAll,
      arrived: this.arrived,
      astray: [...scene.trips.keys()].filter(isAstray).length,
    }
  }

  private get seconds(): number {
    return this.frame * FRAME_SECONDS
  }

  private get arrived(): number {
    return 1 - this.walking.size / this.scene.trips.length
  }

  private noteArrivals(): void {
    const { mover, walking, scene } = this
    for (const agent of walking) {
      const { to, stopDistance, keepsGoal } = scene.trips[agent]
      if (distanceBetween(mover.positionOf(agent), to) >= stopDistance + ARRIVAL_SLACK) continue
      walking.delete(agent)
      if (!keepsGoal) mover.stop(agent)
    }
    if (this.arrived >= NEARLY_ALL) this.secondsForNearlyAll ??= this.seconds
  }

  private check(): void {
    const { mover, walking, scene } = this
    for (const agent of scene.trips.keys()) if (this.isInWall(mover.positionOf(agent))) this.trespassers.add(agent)
    if (this.secondsToPlan === null && ![...walking].some((agent) => mover.isWaiting(agent)))
      this.secondsToPlan = this.seconds
  }
}
