import { Rectangle } from 'pixi.js'
import type { Sprite } from '../../components/sprite.ts'
import type { Sheet } from './sheet.ts'
import { createTable } from './table.ts'

interface Columns {
  sprite: Sprite
  position: { x: ArrayLike<number>; y: ArrayLike<number> }
  rotation?: ArrayLike<number>
  frame?: ArrayLike<number>
}

/** Spare room, on top of a share of the count, so that a small batch is seldom resized. */
const SPARE = 64

function refuseBeyondCapacity(eid: number, { size }: Sprite): never {
  throw new RangeError(`Entity ${eid} does not fit the sprite component, which holds ids below ${size.length}.`)
}

function refuseFrame(eid: number, frame: number, count: number): never {
  throw new RangeError(`Entity ${eid} has the frame ${frame}, but the textures go from 0 to ${count - 1}.`)
}

/** The sprites in the order in which they are drawn, laid out as the GPU reads them. */
export class Batch {
  count = 0
  /** Sprites beyond `count` have the size 0. */
  capacity = 0
  /** x, y, rotation and size of each. */
  poses = createTable(0, 4)
  /** Tint and frame of each. A float holds the 24 bits of a tint exactly. */
  looks = createTable(0, 2)
  readonly bounds = new Rectangle()

  constructor(
    readonly sheet: Sheet,
    private readonly columns: Columns,
  ) {}

  /** `mask` takes the version off an id. */
  gather(entities: ArrayLike<number>, mask: number): void {
    const { length } = entities
    // If `fill` throws for one sprite, none is drawn.
    this.count = 0
    if (length > this.capacity || this.capacity > 2 * (length + SPARE)) this.resize(length + (length >> 2) + SPARE)
    this.sheet.measure()
    this.fill(entities, mask)
    this.poses.fill(0, 4 * length, 4 * this.capacity)
    this.count = length
  }

  private fill(entities: ArrayLike<number>, mask: number): void {
    const { poses, looks } = this
    const { reaches } = this.sheet
    const { sprite, position, rotation, frame } = this.columns
    const { size: sizes, tint: tints } = sprite
    const { x: xs, y: ys } = position
    let left = Infinity
    let right = -Infinity
    let top = Infinity
    let bottom = -Infinity
    for (let index = 0; index < entities.length; index++) {
      const eid = entities[index] & mask
      if (eid >= sizes.length) refuseBeyondCapacity(eid, sprite)
      const shown = frame ? frame[eid] : 0
      if (shown !== shown >>> 0 || shown >= reaches.length) refuseFrame(eid, shown, reaches.length)
      const x = (poses[4 * index] = xs[eid])
      const y = (poses[4 * index + 1] = ys[eid])
      poses[4 * index + 2] = rotation ? rotation[eid] : 0
      const size = (poses[4 * index + 3] = sizes[eid])
      looks[2 * index] = tints[eid] & 0xffffff
      looks[2 * index + 1] = shown
      // Comparisons, so that one entity at NaN does not hide all the others.
      const reach = Math.abs(size) * reaches[shown]
      if (x - reach < left) left = x - reach
      if (x + reach > right) right = x + reach
      if (y - reach < top) top = y - reach
      if (y + reach > bottom) bottom = y + reach
    }
    if (!(left <= right && top <= bottom)) left = right = top = bottom = 0
    // Pixi 8.5 has no `set`.
    this.bounds.x = left
    this.bounds.y = top
    this.bounds.width = right - left
    this.bounds.height = bottom - top
  }

  private resize(capacity: number): void {
    this.capacity = capacity
    this.poses = createTable(capacity, 4)
    this.looks = createTable(capacity, 2)
  }
}
