import { PART } from '../../src/engine/state/index.ts'
import { createStore } from '../../src/navigation/senses/store.ts'
import { navigationOf, type Navigation } from '../navigation/component.ts'
import type { Perception } from './component.ts'
import { PerceptionPart } from './part.ts'

/** Makes the component for one world. Put it on the world as `perception`. */
export function createPerception(navigation: Navigation): Perception {
  if (!(PART in Object(navigation))) throw new TypeError('createPerception takes what createNavigation returns.')
  const store = createStore(navigationOf({ navigation }).capacity)
  return Object.assign(store, { [PART]: (world: object, name: string) => new PerceptionPart(world, name, store) })
}
