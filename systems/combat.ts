import type { Health } from '../components/health.ts'
import { membersOf } from '../components/members.ts'

/** Applies the frame's damage all at once, so that the order in which agents tick decides no fight. */
export function createCombatSystem(world: object, Health: Health, onDeath: (eid: number) => void): () => void {
  // Unlike a query, this allocates nothing, and its order survives a load.
  const members = membersOf(world, Health)
  const { current, incoming } = Health
  const dead: number[] = []
  return () => {
    const { ids } = members
    for (let index = 0; index < ids.length; index++) {
      const eid = ids[index]
      // Few are hit, so most rows need no write.
      if (incoming[eid] !== 0) {
        current[eid] -= incoming[eid]
        incoming[eid] = 0
      }
      if (current[eid] <= 0) dead.push(eid)
    }
    // After the loop, since a removal would shift the list under it.
    if (dead.length > 0) for (const eid of dead.splice(0)) onDeath(eid)
  }
}
