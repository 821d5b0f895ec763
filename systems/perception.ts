import { observeOwn } from '../components/bitecs/observers.ts'
import { membersOf } from '../components/members.ts'
import { navigationOf } from '../components/navigation/component.ts'
import type { PerceptionWorld } from '../components/perception/component.ts'
import { followSenses } from '../components/perception/senses.ts'
import { checkOptions, quote } from '../src/engine/base/index.ts'
import { checkDt } from '../src/engine/runtime/index.ts'
import { createPerceiver } from '../src/navigation/senses/perceive.ts'

export interface PerceptionSystemOptions {
  /** Seconds between one entity's looks, which are spread evenly over the frames. 0.1 by default. */
  interval?: number
}

/** Works out who sees whom and who hears what. Run it before the behaviour system. */
export function createPerceptionSystem<World extends PerceptionWorld>(
  world: World,
  options: PerceptionSystemOptions = {},
): (world: World, dt: number) => void {
  checkOptions('createPerceptionSystem', options, ['interval'])
  const { interval = 0.1 } = options
  if (typeof interval !== 'number' || !(interval >= 0))
    throw new RangeError(`"interval" must be a number of seconds, 0 or more, not ${quote(interval)}.`)
  const senses = followSenses(world)
  const navigation = navigationOf(world)
  const [sensing, visible, navigators] = [senses, senses.Visible, navigation].map((each) => membersOf(world, each))
  const { perceive, hide } = createPerceiver(senses, navigation, { sensing, visible, navigators }, interval)
  // At once, because the next entity to be made may get the same id.
  observeOwn(world, 'remove', senses.Visible, hide)

  return (_world, dt) => {
    checkDt(dt)
    perceive(dt)
  }
}
