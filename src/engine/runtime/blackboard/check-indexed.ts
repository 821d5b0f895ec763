import { quote } from '../../base/wording.ts'
import type { EntityIds } from './entity-ids.ts'

/**
 * Throws if the game has indexed a plain array by versioned ids. The array accepts those, but hordetree reads it by
 * index.
 */
export function checkIndexed({ versionBits }: EntityIds, name: string, data: unknown): void {
  if (Array.isArray(data) && versionBits && data.length - 1 > -1 >>> versionBits)
    throw new RangeError(`${quote(name)} has ${data.length} entries. Index it by getId(entityIndex, eid), not by eid.`)
}
