/**
 * An ECS may pack a version into the high bits of its ids. The rest is the entity's index, and is all that columns, keys
 * and the roster hold. So an id is turned into an index where the game gives one, and back where the game gets one.
 */
export interface EntityIds {
  /** With 0, an id is its own index. */
  readonly versionBits: number
  /** Of the indexes that have been given out. Only asked where there are versions. */
  readonly highest: number
  /** For an id of another version than the present, it is one that no entity has. What is no id at all stays as it is. */
  indexOf(id: number): number
  /** That of the latest entity with this index. */
  idOf(index: number): number
}

export const PLAIN_IDS: EntityIds = { versionBits: 0, highest: 0, indexOf: (id) => id, idOf: (index) => index }
