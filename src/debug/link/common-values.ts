import { readBlackboard, runtimeOf } from '../../engine/runtime/index.ts'

const MOST_SAMPLED = 200
/** A value that more of the other agents have than this tells nothing about the group. */
const HIGHEST_SHARE_OF_OTHERS = 0.5

export interface CommonValue {
  key: string
  value: unknown
  /** Among a sample of the other agents of their trees, from 0 to 1. */
  shareOfOthers: number
}

function sampleOf(eids: readonly number[]): number[] {
  const count = Math.min(MOST_SAMPLED, eids.length)
  // Steps of the golden ratio, as even steps could fall in with the pattern in which the game spawns.
  const indexOf = (nth: number): number =>
    count === eids.length ? nth : Math.floor(((nth * 0.618034) % 1) * eids.length)
  return Array.from({ length: count }, (_, nth) => eids[indexOf(nth)])
}

/** The blackboard values that set a group apart: all of a sample of it have them, and few of the others do. */
export function commonValues(world: object, group: readonly number[]): CommonValue[] {
  const { roster, environment } = runtimeOf(world)
  const { ids } = environment
  const members = new Set(group)
  const stores = new Set(group.map((eid) => roster.storeOf(ids.indexOf(eid))!))
  const others = [...stores].flatMap(({ entities, count }) =>
    Array.from({ length: count }, (_, slot) => ids.idOf(entities[slot])),
  )
  const blackboardsOf = (eids: readonly number[]): Record<string, unknown>[] =>
    sampleOf(eids).map((eid) => readBlackboard(world, eid))
  const inside = blackboardsOf(group)
  const outside = blackboardsOf(others.filter((eid) => !members.has(eid)))
  if (inside.length < 2 || outside.length === 0) return []

  const keys = [...stores][0].tables.keys
  const comparable = Object.entries(inside[0]).filter(([key]) => keys.get(key)?.type !== 'object')
  return comparable
    .flatMap(([key, value]) => {
      const hasIt = (blackboard: Record<string, unknown>): boolean =>
        JSON.stringify(blackboard[key]) === JSON.stringify(value)
      const shareOfOthers = outside.filter(hasIt).length / outside.length
      return inside.every(hasIt) && shareOfOthers <= HIGHEST_SHARE_OF_OTHERS ? [{ key, value, shareOfOthers }] : []
    })
    .sort((a, b) => a.shareOfOthers - b.shareOfOthers)
}
