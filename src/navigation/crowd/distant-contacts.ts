import { NO_POLYGON, Spot } from '../base/spot.ts'
import { moveContacts } from '../kernel/contacts.ts'
import { Body, Contact, Count } from '../kernel/rows.ts'
import type { NavigationStore } from './store.ts'

/**
 * A long step can produce a contact with a navigator on the far side of a wall. Returns the function that drops such
 * contacts.
 */
export function createWallCheck({ crowd, polygon, navMesh }: NavigationStore): () => void {
  const { first, second, flags, bodies, counts } = crowd
  const [from, to] = [new Spot(), new Spot()]

  function haveWallBetween(eid: number, other: number): boolean {
    from.u = bodies[eid * Body.Size + Body.U]
    from.v = bodies[eid * Body.Size + Body.V]
    from.polygon = polygon[eid]
    to.u = bodies[other * Body.Size + Body.U]
    to.v = bodies[other * Body.Size + Body.V]
    return from.polygon !== NO_POLYGON && navMesh.surface.trace(from, to) === NO_POLYGON
  }

  return () => {
    for (let contact = counts[Count.Contacts] - 1; contact >= 0; contact--) {
      if (!(flags[contact] & Contact.Distant) || !haveWallBetween(first[contact], second[contact])) continue
      const last = --counts[Count.Contacts]
      moveContacts(crowd, contact, last, last + 1)
    }
  }
}
