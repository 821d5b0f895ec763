import { quote } from '../src/engine/base/index.ts'

/** The component of entities that are drawn. */
export interface Sprite {
  /** As 0xRRGGBB. */
  readonly tint: Uint32Array
  /** The drawn width, in the units of the positions. */
  readonly size: Float32Array
}

/** `capacity` is one more than the highest entity id. */
export function createSprite(capacity: number): Sprite {
  if (!(Number.isInteger(capacity) && capacity > 0))
    throw new RangeError(`createSprite takes a capacity, a whole number above 0, not ${quote(capacity)}.`)
  return { tint: new Uint32Array(capacity).fill(0xffffff), size: new Float32Array(capacity).fill(1) }
}
