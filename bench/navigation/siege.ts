import type { Vec3 } from 'hordetree'
import { FRAME_SECONDS } from '../../src/game/game.ts'
import { millisecondsOf } from '../stopwatch.ts'
import { RADIUS } from './layouts.ts'
import type { Mover } from './movers.ts'
import { distanceBetween, Referee, type Conduct } from './referee.ts'
import type { Scene } from './scenes.ts'

export interface SiegeVerdict {
  /** The conduct is that of the last seconds before anybody dies. */
  standing: Conduct & {
    /** How many stand near the player, against how many bodies fit there. */
    packing: number
    inReach: number
    /** The share of all who stand within `gatheringRadius`. */
    gathered: number
  }
  dying: Conduct & {
    /** The fewest who were in reach a second after a blow. */
    fewestBack: number
  }
}

/** Metres from the player. */
const REACH = 1.25
const NEAR = 6
/** The share of a plane that equal discs cover at most. */
const DENSEST_PACKING = Math.PI / Math.sqrt(12)

const SECONDS_AT_REST = 5
const BLOWS = 15
const FRAMES_IN_SECOND = Math.round(1 / FRAME_SECONDS)

/** 28 m for 2,300, whose bodies then cover about half of the ground. */
export const gatheringRadius = (agents: number): number => 28 * Math.sqrt(agents / 2300)

/** One mover's crowd round a player, who first stands idle, and then kills all in reach once a second. */
export class Siege {
  private frame = 0
  private readonly living: Set<number>

  constructor(
    private readonly scene: Scene,
    private readonly mover: Mover,
  ) {
    this.living = new Set(scene.trips.keys())
  }

  /** Returns the milliseconds that the mover took. */
  timeFrame(): number {
    this.frame++
    return millisecondsOf(() => this.mover.step())
  }

  /** The player is idle until `idleSeconds` from the start. */
  verdict(idleSeconds: number): SiegeVerdict {
    while (this.frame < (idleSeconds - SECONDS_AT_REST) * FRAMES_IN_SECOND) this.timeFrame()
    return { standing: this.stand(), dying: this.strike() }
  }

  private stand(): SiegeVerdict['standing'] {
    const referee = new Referee()
    this.play(SECONDS_AT_REST, referee)
    const agents = this.living.size
    return {
      ...referee.conduct,
      packing: this.within(NEAR).length / (DENSEST_PACKING * (NEAR / RADIUS) ** 2),
      inReach: this.within(REACH).length,
      gathered: this.within(gatheringRadius(agents)).length / agents,
    }
  }

  private strike(): SiegeVerdict['dying'] {
    const referee = new Referee()
    let fewestBack = Infinity
    for (let blow = 0; blow < BLOWS; blow++) {
      for (const agent of this.within(REACH)) {
        this.living.delete(agent)
        this.mover.remove(agent)
      }
      this.play(1, referee)
      fewestBack = Math.min(fewestBack, this.within(REACH).length)
    }
    return { ...referee.conduct, fewestBack }
  }

  private play(seconds: number, referee: Referee): void {
    for (let frame = 0; frame < seconds * FRAMES_IN_SECOND; frame++) {
      this.timeFrame()
      referee.watch(new Map([...this.living].map((agent): [number, Vec3] => [agent, this.mover.positionOf(agent)])))
    }
  }

  private within(range: number): number[] {
    return [...this.living].filter((agent) => distanceBetween(this.mover.positionOf(agent), this.scene.prey!) < range)
  }
}
