import type { NavigationStore } from './store.ts'

/** Radians a second, for one who has no `turnRate`. */
export const USUAL_TURN_RATE = 10

/** Fields, since V8 boxes the floats that cross a call. */
export class Turning {
  dt = NaN
  /** Radians a second, or 0 for the usual rate. Nobody turns faster than its `turnRate`. */
  rate = 0
}

/** Turns a navigator's heading towards its bearing, as far as the time allows. */
export function turnToBearing(
  { heading, bearing, turnRate }: NavigationStore,
  eid: number,
  { dt, rate }: Turning,
): void {
  const turns = (bearing[eid] - heading[eid]) / (2 * Math.PI)
  const remaining = (turns - Math.floor(turns + 0.5)) * 2 * Math.PI
  let most = (turnRate[eid] || USUAL_TURN_RATE) * dt
  if (rate > 0) most = turnRate[eid] > 0 ? Math.min(most, rate * dt) : rate * dt
  heading[eid] = bearing[eid] - (remaining > most ? remaining - most : remaining < -most ? remaining + most : 0)
}
