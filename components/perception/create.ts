import { checkOptions, quote } from '../../src/engine/base/index.ts'
import { PART } from '../../src/engine/state/index.ts'
import { createStore, type LineOfSight } from '../../src/navigation/senses/store.ts'
import { navigationOf, type Navigation } from '../navigation/component.ts'
import type { Perception } from './component.ts'
import { PerceptionPart } from './part.ts'

export interface PerceptionOptions {
  /**
   * Replaces the level's line-of-sight test, for entities that are within range and field of view. It must have no side
   * effects.
   */
  lineOfSight?: LineOfSight
}

/** Makes the component for one world. Put it on the world as `perception`. */
export function createPerception(navigation: Navigation, options: PerceptionOptions = {}): Perception {
  if (!(PART in Object(navigation))) throw new TypeError('createPerception takes what createNavigation returns.')
  checkOptions('createPerception', options, ['lineOfSight'])
  const { lineOfSight } = options
  if (lineOfSight !== undefined && typeof lineOfSight !== 'function')
    throw new TypeError(`"lineOfSight" must be a function, not ${quote(lineOfSight)}.`)
  const store = createStore(navigationOf({ navigation }).capacity, lineOfSight)
  return Object.assign(store, { [PART]: (world: object, name: string) => new PerceptionPart(world, name, store) })
}
