import type { Crowd } from './crowd.ts'
import { max, min, type Int } from './numbers.ts'
import { Measure } from './rows.ts'
import type { Turning } from './scratch.ts'

/** In radians a second, for a navigator without a `turnRate`. */
export const USUAL_TURN_RATE: number = 10

/** Turns a navigator's heading towards its bearing, as far as the time allows. */
export function turnToBearing(crowd: Crowd, eid: Int, turning: Turning): void {
  const bearing = crowd.bearing[eid]
  const turnRate = crowd.turnRate[eid]
  const turns = (bearing - crowd.heading[eid]) / (2 * Math.PI)
  const remaining = (turns - Math.floor(turns + 0.5)) * 2 * Math.PI
  let rate = turnRate > 0 ? turnRate : USUAL_TURN_RATE
  if (turning.rate > 0) rate = turnRate > 0 ? min(turnRate, turning.rate) : turning.rate
  const most = rate * turning.dt
  crowd.heading[eid] = bearing - (remaining - max(-most, min(most, remaining)))
}

/** Turns a navigator towards its bearing, as far as one step allows. */
export function turn(crowd: Crowd, eid: Int): void {
  crowd.turning.dt = crowd.measures[Measure.Dt]
  turnToBearing(crowd, eid, crowd.turning)
}
