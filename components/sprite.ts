/** The component of entities that are drawn. */
export interface Sprite {
  /** As 0xRRGGBB. */
  readonly tint: Uint32Array
  /** The drawn width, in the units of the positions. */
  readonly size: Float32Array
}

export const createSprite = (capacity: number): Sprite => ({
  tint: new Uint32Array(capacity).fill(0xffffff),
  size: new Float32Array(capacity).fill(1),
})
