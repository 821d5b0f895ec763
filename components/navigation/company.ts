import type { EntityMap, PartState, TypedArray } from '../../src/engine/state/index.ts'
import { giveOrder } from '../../src/navigation/crowd/orders.ts'
import { Travel } from '../../src/navigation/kernel/travel.ts'
import type { NavigationStore } from '../../src/navigation/crowd/store.ts'
import { keepsStation, regroup, type Formation } from '../../src/navigation/crowd/together/formations.ts'
import { sorted } from '../../src/navigation/crowd/together/records.ts'
import { checkFormation } from '../../src/navigation/crowd/together/slots.ts'

// Loads formations, followers, patrol routes and flyers from a save.

export const TRAILS = 'all.trails.data'

const IS_OF_COMPANY = /^(each\.(station\.|flies$|waypoint$)|all\.(trails|lastIds)\.)/

/** A save from before these features gets zeros for all their arrays. */
export function withCompany(saved: PartState, own: PartState): PartState {
  if (saved.names.includes(TRAILS)) return saved
  const names = own.names.filter((name) => IS_OF_COMPANY.test(name))
  const blanks = names.map((name) => {
    const values = own.arrays[own.names.indexOf(name)]
    const length = name.startsWith('each.')
      ? saved.arrays[saved.names.indexOf('each.radius')].length
      : +(name !== TRAILS)
    return new (values.constructor as new (length: number) => TypedArray)(length)
  })
  return { ...saved, names: [...saved.names, ...names], arrays: [...saved.arrays, ...blanks] }
}

export function isSoundFormation([id, { leader, members, options, trail }]: readonly [number, Formation]): boolean {
  checkFormation(options, members.length)
  return [id, leader, trail, ...members].every(Number.isInteger)
}

/** Call this after a load that gave entities new ids. Formations close ranks where a member is not in the map. */
export function retargetCompany(store: NavigationStore, entityMap: EntityMap): void {
  const { routes, formations, station } = store
  routes.restore(
    sorted(routes.state.flatMap(([old, route]) => (entityMap.has(old) ? [[entityMap.get(old)!, route] as const] : []))),
  )
  for (let eid = 0; eid < store.capacity; eid++) {
    if (station.leader[eid] === 0) continue
    station.leader[eid] = entityMap.get(station.leader[eid]) ?? 0
    if (station.leader[eid] === 0 && keepsStation(store, eid)) giveOrder(store, eid, Travel.Idle)
  }
  for (const [id, formation] of formations.state) {
    const all = [formation.leader, ...formation.members].flatMap((old) => entityMap.get(old) ?? [])
    regroup(store, id, all, entityMap.has(formation.leader))
  }
}
