import { isOwner, isTypedArray, PART } from '../../src/engine/state/index.ts'

const DEEPEST = 9

function arraysIn(value: unknown, depth = 0): unknown[][] {
  if (Array.isArray(value) || isTypedArray(value)) return [value as unknown[]]
  if (!isOwner(value) || PART in value || depth > DEEPEST) return []
  return Object.values(value).flatMap((each) => arraysIn(each, depth + 1))
}

/**
 * Worlds share an entity index so that they can share their components' arrays. This records what the arrays hold for
 * other worlds' entities, and returns a function that writes it back.
 */
export function keepRows(components: readonly object[], foreign: readonly number[]): () => void {
  const kept = components
    .flatMap((component) => arraysIn(component))
    .map((array) => ({ array, values: foreign.map((eid) => array[eid]) }))
  return () => {
    for (const { array, values } of kept)
      for (let at = 0; at < foreign.length; at++)
        if (!Object.is(array[foreign[at]], values[at])) array[foreign[at]] = values[at]
  }
}
