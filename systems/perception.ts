import type { PerceptionWorld } from '../components/perception/component.ts'
import { facultiesOf } from '../components/perception/follow.ts'
import { checkOptions, quote } from '../src/engine/base/index.ts'
import { checkDt } from '../src/engine/runtime/index.ts'
import { createPerceiver } from '../src/navigation/senses/perceive.ts'

export interface PerceptionSystemOptions {
  /** Seconds between one entity's looks, which are spread evenly over the frames. 0.1 by default. */
  interval?: number
  /** How many points `pickPoint` may test in a frame, for all agents together. 1,000 by default. */
  queryBudget?: number
}

/** More than any frame could use, and small enough for V8 to keep as an integer. */
const MOST_BUDGET = 1e9

/** Works out who sees whom and who hears what. Run it before the behaviour system. */
export function createPerceptionSystem<World extends PerceptionWorld>(
  world: World,
  options: PerceptionSystemOptions = {},
): (world: World, dt: number) => void {
  checkOptions('createPerceptionSystem', options, ['interval', 'queryBudget'])
  const { interval = 0.1, queryBudget = 1000 } = options
  if (typeof interval !== 'number' || !(interval >= 0))
    throw new RangeError(`"interval" must be a number of seconds, 0 or more, not ${quote(interval)}.`)
  if (typeof queryBudget !== 'number' || !(queryBudget >= 1))
    throw new RangeError(`"queryBudget" must be a number of points, 1 or more, not ${quote(queryBudget)}.`)
  const perceive = createPerceiver(facultiesOf(world), {
    interval,
    queryBudget: Math.min(queryBudget, MOST_BUDGET) | 0,
  })

  return (_world, dt) => {
    checkDt(dt)
    perceive(dt)
  }
}
