/**
 * An ECS may pack a version into the high bits of its ids. The rest is the entity's index, and is all that columns, keys
 * and the roster hold. So an id is turned into an index where the game gives one, and back where the game gets one.
 */
export interface EntityIds {
  /** If this is 0, an id is its own index. */
  readonly versionBits: number
  /** The highest index that has been given out. Read only if ids have versions. */
  readonly highest: number
  /** A stale id gives an index that no entity has. A value that is not an id at all is returned as it is. */
  indexOf(id: number): number
  /** The id of the latest entity with this index. */
  idOf(index: number): number
}

export const PLAIN_IDS: EntityIds = { versionBits: 0, highest: 0, indexOf: (id) => id, idOf: (index) => index }
