import type { Pool } from './pool.ts'

type Hook = (world: object, eid: number, ...rest: never[]) => unknown

/** Gives a node's function the agent's id, where both back ends pass its index. Only worlds with versions need it. */
export function callById<Given extends Hook | undefined>(pool: Pool, hook: Given): Given {
  const { ids } = pool.environment
  return (hook &&
    ((world, index, third, fourth, fifth) => {
      const id = ids.idOf(index)
      try {
        return hook(world, id, third, fourth, fifth)
      } finally {
        pool.lastCalled = id
      }
    })) satisfies Hook | undefined as Given
}
