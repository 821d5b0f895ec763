import { Body, Work, type Frame } from './frame.ts'
import { Stance } from './stance.ts'
import { AGILITY } from './steering.ts'
import type { NavigationStore } from './store.ts'
/**
 * Returns the first stage of a frame, and the only one that visits all navigators. Most coast: they have no edge, corner or
 * goal in reach, and need no look at the mesh. If nobody is near either, that is all of their frame.
 * A closure, because V8 builds the addresses of its constant arrays into the code.
 */
export function createCoasting(store: NavigationStore, frame: Frame): (first: number, end: number) => void {
  const { coast, speed, stance, quirk, radius, directionU, directionV, sidestepU, sidestepV, heading, bearing } = store
  const { u, v, height } = store.position
  const { u: placedU, v: placedV, height: placedHeight } = store.placed
  const { u: wantedU, v: wantedV } = store.wanted
  const { bodies, work } = frame
  const { ids: active } = frame.active
  const { ids: jostling } = frame.jostling
  const { ids: lookers } = frame.lookers
  // So that a long run of tiny steps, each of them rounded, cannot stray further than it was cleared to.
  const toll = 2 * store.navMesh.ground.tolerance

  return (first, end) => {
    const { navigators, dt, firstQuirk, quirksDue } = frame
    let activeCount = frame.active.count
    let jostlingCount = frame.jostling.count
    let lookerCount = frame.lookers.count
    for (let turn = first; turn < end; turn++) {
      const eid = navigators[turn]
      const body = eid * Body.Size
      const atU = (bodies[body + Body.U] = u[eid])
      const atV = (bodies[body + Body.V] = v[eid])
      const level = (bodies[body + Body.Height] = height[eid])
      const velocityU = (bodies[body + Body.VelocityU] = wantedU[eid])
      const velocityV = (bodies[body + Body.VelocityV] = wantedV[eid])
      bodies[body + Body.Radius] = radius[eid]
      const pace = speed[eid]
      const left = coast[eid] - pace * dt - toll
      if (!(left > 0 && atU === placedU[eid] && atV === placedV[eid] && level === placedHeight[eid])) {
        work[eid] = Work.All
        active[activeCount++] = eid
        continue
      }
      // Without a branch, which the processor could not predict: an id that is not wanted is overwritten by the next.
      lookers[lookerCount] = eid
      const flags = stance[eid]
      // Those who stroll count two rounds, and their quirks' last bits spread them over both.
      const rounds = 0xff | ((flags & Stance.Strolls) >> 6)
      lookerCount += +((((quirk[eid] | (quirk[eid] << 8)) - firstQuirk) & rounds) < quirksDue)
      if (flags & Stance.Turns) {
        frame.turn(eid)
        if (heading[eid] === bearing[eid]) stance[eid] = flags & ~Stance.Turns
      }
      if (flags & Stance.Crowded) {
        const changeU = directionU[eid] * pace + sidestepU[eid] - velocityU
        const changeV = directionV[eid] * pace + sidestepV[eid] - velocityV
        const most = AGILITY * pace * dt
        const change = Math.sqrt(changeU * changeU + changeV * changeV) + 1e-30
        // The lesser of the two, again without a branch.
        const share = (most + change - Math.abs(most - change)) / (2 * change)
        bodies[body + Body.StepU] = (velocityU + changeU * share) * dt
        bodies[body + Body.StepV] = (velocityV + changeV * share) * dt
        work[eid] = Work.Contacts
        jostling[jostlingCount++] = eid
      } else {
        coast[eid] = left
        work[eid] = Work.None
        u[eid] = placedU[eid] = Math.fround(atU + (bodies[body + Body.StepU] = velocityU * dt))
        v[eid] = placedV[eid] = Math.fround(atV + (bodies[body + Body.StepV] = velocityV * dt))
      }
    }
    frame.active.count = activeCount
    frame.jostling.count = jostlingCount
    frame.lookers.count = lookerCount
  }
}
