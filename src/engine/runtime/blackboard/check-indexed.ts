import { quote } from '../../base/wording.ts'
import type { EntityIds } from './entity-ids.ts'

/** A plain array takes a versioned id as an index, but we would look for that entity's value elsewhere. */
export function checkIndexed({ versionBits }: EntityIds, name: string, data: unknown): void {
  if (Array.isArray(data) && versionBits && data.length - 1 > -1 >>> versionBits)
    throw new RangeError(`${quote(name)} has ${data.length} entries. Index it by getId(entityIndex, eid), not by eid.`)
}
