import { query } from 'bitecs'
import type { Health } from '../components/health.ts'

/** Applies the frame's damage all at once, so that the order in which agents tick decides no fight. */
export function createCombatSystem(Health: Health, onDeath: (eid: number) => void): (world: object) => void {
  return (world) => {
    const dead: number[] = []
    const entities = query(world, [Health])
    for (let index = 0; index < entities.length; index++) {
      const eid = entities[index]
      Health.current[eid] -= Health.incoming[eid]
      Health.incoming[eid] = 0
      if (Health.current[eid] <= 0) dead.push(eid)
    }
    // After the loop, since a removal would shift the query under it.
    // By id, since a query's order does not survive a load.
    dead.sort((a, b) => a - b)
    for (const eid of dead) onDeath(eid)
  }
}
