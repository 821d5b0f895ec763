import { isNumberArray } from '../blackboard/cell.ts'
import { checkIndexed } from '../blackboard/check-indexed.ts'
import { checkFields, checkOptions } from '../../base/options.ts'
import { quote } from '../../base/wording.ts'
import { runtimeOf } from '../runtime.ts'
import { checkInterval } from './schedule.ts'

export interface TierOptions<World = object> {
  /** Positions, by entity id. The arrays are looked up on each call, so the game may replace them in this object. */
  position: { x: ArrayLike<number>; y: ArrayLike<number>; z?: ArrayLike<number> }
  /** The entities that distance is measured from, such as the players. The nearest counts. */
  focus: (world: World) => ArrayLike<number>
  /**
   * From near to far: agents up to `within` away get the `interval`. The last tier has no `within`, and takes all the
   * rest.
   */
  tiers: readonly { within?: number; interval: number }[]
  /** Returns true for an agent whose interval the system must leave alone, such as a boss. */
  exempt?: (world: World, eid: number) => boolean
}

/** Call it once a frame, before the behaviour system. */
export interface TierSystem<World = object> {
  (world: World): void
  /** Setting it to false puts the agents back to an interval of 1 at once, and makes calls do nothing. */
  enabled: boolean
}

const CALLS_FOR_ALL_IDS = 8
const FEWEST_IDS_IN_CALL = 1024

function checkTierOptions<World>({ position, focus, tiers }: TierOptions<World>): void {
  if (
    !isNumberArray(position?.x) ||
    !isNumberArray(position.y) ||
    (position.z !== undefined && !isNumberArray(position.z))
  ) {
    throw new TypeError('"position" must be { x, y } or { x, y, z }, each an array indexed by entity id.')
  }
  if (typeof focus !== 'function') throw new TypeError('"focus" must be a function that returns entity ids.')
  if (!Array.isArray(tiers as unknown) || tiers.length === 0)
    throw new TypeError('"tiers" must list at least one tier.')
  let nearer = 0
  for (const [index, tier] of tiers.entries()) {
    checkFields(`tiers[${index}]`, tier, ['within', 'interval'])
    const { within, interval } = tier
    checkInterval(interval)
    if (index === tiers.length - 1) {
      if (within === undefined || within === Infinity) return
      throw new RangeError('The last tier takes all agents beyond the others, so it must have no "within".')
    }
    if (typeof within !== 'number' || !(within > nearer)) {
      throw new RangeError(
        `Tiers go from near to far: tiers[${index}].within must be above ${nearer}, not ${quote(within)}.`,
      )
    }
    nearer = within
  }
}

/** Makes a system that sets each agent's tick interval by its distance from the nearest focus. */
export function createTierSystem<World extends object>(
  world: World,
  options: TierOptions<NoInfer<World>>,
): TierSystem<World> {
  const { roster, schedule, environment } = runtimeOf(world)
  const { ids } = environment
  checkOptions('createTierSystem', options, ['position', 'focus', 'tiers', 'exempt'])
  checkTierOptions(options)
  const { position, focus, tiers, exempt } = options
  const squaredLimits = Float64Array.from(tiers, ({ within = Infinity }) => within * within)
  const intervals = Int32Array.from(tiers, ({ interval }) => interval)
  let isEnabled = true

  function setInterval(eid: number, interval: number): void {
    if (exempt?.(world, ids.idOf(eid))) return
    const store = roster.storeOf(eid)
    if (store) schedule.setInterval(store, roster.slotOf(eid), interval)
  }

  function sortIntoTiers(first: number, end: number, centres: ArrayLike<number>): void {
    const { x, y, z } = position
    for (let eid = first; eid < end; eid++) {
      if (!roster.storeOf(eid)) continue
      let tier = intervals.length - 1
      for (let index = 0; index < centres.length; index++) {
        const centre = centres[index]
        const dx = x[eid] - x[centre]
        const dy = y[eid] - y[centre]
        const dz = z ? z[eid] - z[centre] : 0
        const squared = dx * dx + dy * dy + dz * dz
        while (tier > 0 && squared <= squaredLimits[tier - 1]) tier--
      }
      setInterval(eid, intervals[tier])
    }
  }

  function system(tickedWorld: World): void {
    if (tickedWorld !== world) throw new Error('This tier system belongs to another world.')
    if (!isEnabled) return
    checkIndexed(ids, 'position', position.x)
    const centres = focus(world)
    if (typeof centres?.length !== 'number') {
      throw new TypeError(`"focus" must return a list of entity ids, not ${quote(centres)}.`)
    }
    // By id and not by slot, since an agent keeps its id when others are added or removed.
    const { idLimit } = roster
    const first = schedule.nextToTier
    const end = Math.min(idLimit, first + Math.max(FEWEST_IDS_IN_CALL, Math.ceil(idLimit / CALLS_FOR_ALL_IDS)))
    schedule.nextToTier = end < idLimit ? end : 0
    sortIntoTiers(first, end, ids.versionBits ? Array.from(centres, (id) => ids.indexOf(id)).filter(Boolean) : centres)
  }

  return Object.defineProperty(system, 'enabled', {
    get: () => isEnabled,
    set(value: boolean) {
      if (isEnabled && !value)
        for (let eid = 0; eid < roster.idLimit; eid++) if (roster.storeOf(eid)) setInterval(eid, 1)
      isEnabled = value
    },
  }) as TierSystem<World>
}
