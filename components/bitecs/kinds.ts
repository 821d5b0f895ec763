import { Hash } from '../../src/engine/base/index.ts'
import { componentsByEntity, isPair } from './adapter.ts'

const SHAPE_BITS = 24
const MOST_TAGS = 7

/**
 * Sums up an entity's components, apart from `except`, as bits that are stable from one run of a game to the next.
 * Components have no names, so each sets a bit chosen by its fields' names, and tags are counted. Saves hold these
 * numbers.
 */
export function createKindReader(world: object, except: readonly object[]): (eid: number) => number {
  const components = componentsByEntity(world)
  const bits = new Map<object, number>()
  function bitOf(component: object): number {
    const fields = Array.isArray(component) || ArrayBuffer.isView(component) ? [] : Object.keys(component)
    return fields.length > 0 ? 1 << (new Hash().text(fields.sort().join()).value % SHAPE_BITS) : 0
  }
  return (eid) => {
    let kind = 0
    let tags = 0
    for (const component of components.get(eid) ?? []) {
      if (isPair(component) || except.includes(component)) continue
      if (!bits.has(component)) bits.set(component, bitOf(component))
      kind |= bits.get(component) || 1 << (SHAPE_BITS + Math.min(tags++, MOST_TAGS))
    }
    return kind
  }
}
