import { observe, onGet, onSet } from 'bitecs'
import { idsOf } from './bitecs/adapter.ts'
import { observeOwn } from './bitecs/observers.ts'

/**
 * How one of our components is added and removed, and what an entity inherits from its prefab. Each function takes an
 * index.
 */
export interface Lifecycle<Options> {
  reset: (eid: number) => void
  drop: (eid: number) => void
  read: (eid: number) => Options
  write: (eid: number, options: Options) => void
}

const FOLLOWED = new WeakMap<object, Set<object>>()

/**
 * A component can also be added by `IsA` or `addComponent`, so observers reset it, or it would hold a former entity's
 * values.
 */
export function followComponent<Options extends object>(
  world: object,
  component: object,
  lifecycleOf: () => Lifecycle<Options>,
): void {
  if (FOLLOWED.get(world)?.has(component)) return
  FOLLOWED.set(world, (FOLLOWED.get(world) ?? new Set()).add(component))
  const { reset, drop, read, write } = lifecycleOf()
  observeOwn(world, 'add', component, reset)
  observeOwn(world, 'remove', component, drop)
  const { mask } = idsOf(world)
  observe(world, onGet(component), (id: number) => read(id & mask))
  observe(world, onSet(component), (id: number, options: Options) => write(id & mask, options))
}
