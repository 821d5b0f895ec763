import { quote } from '../../../engine/base/index.ts'
import { checkAmount, checkFlag, MOST_AMOUNT } from '../../base/amounts.ts'

export interface FormationOptions {
  /**
   * `column` by default. A list gives slots of your own, which are filled in order: `x` is the distance ahead of the
   * leader, and `y` the distance to its side, positive towards increasing heading.
   */
  shape?: 'line' | 'column' | 'wedge' | readonly { x: number; y: number }[]
  /** The distance from one member to the next. By default, three times the largest radius among them. */
  spacing?: number
  /** The most members that walk abreast. By default 1 in a column, and no limit in the other shapes. */
  width?: number
  /**
   * Whether each member keeps the slot that it was given. By default they trade slots, so that their paths do not
   * cross.
   */
  keepSlots?: boolean
}

export const FORMATION_OPTIONS = ['shape', 'spacing', 'width', 'keepSlots'] as const

const SHAPES: readonly unknown[] = ['line', 'column', 'wedge']

const isOffset = (value: unknown): boolean => typeof value === 'number' && Math.abs(value) <= MOST_AMOUNT

/** `count` leaves out the leader. */
export function checkFormation({ shape, spacing, width, keepSlots }: FormationOptions, count: number): void {
  if (Array.isArray(shape)) {
    const bad = shape.findIndex((slot: { x?: unknown; y?: unknown }) => !(isOffset(slot?.x) && isOffset(slot.y)))
    if (bad >= 0) throw new RangeError(`Slot ${bad} needs a finite x, ahead of the leader, and y, to its side.`)
    if (shape.length < count)
      throw new RangeError(`The "shape" has ${shape.length} slots, too few for ${count} beside the leader.`)
  } else if (shape !== undefined && !SHAPES.includes(shape))
    throw new RangeError(`"shape" must be "line", "column", "wedge" or a list of slots, not ${quote(shape)}.`)
  if (spacing !== undefined) checkAmount('spacing', spacing)
  if (spacing === 0) throw new RangeError('"spacing" must be above 0.')
  if (width !== undefined && !(Number.isInteger(width) && width > 0))
    throw new RangeError(`"width" must be a whole number above 0, not ${quote(width)}.`)
  if (keepSlots !== undefined) checkFlag('keepSlots', keepSlots)
}

/** The slots' offsets from the leader. The built-in shapes measure them in spacings. */
export class Slots {
  readonly depth: Float64Array
  readonly aside: Float64Array
  /** The slots' numbers, from the front to the rear. */
  readonly byDepth: Int32Array
  /** By slot: how far its rank extends to either side. */
  readonly left: Float64Array
  readonly right: Float64Array
  readonly isInSpacings: boolean

  constructor({ shape = 'column', width }: FormationOptions, count: number) {
    ;[this.depth, this.aside, this.left, this.right] = [0, 1, 2, 3].map(() => new Float64Array(count))
    this.isInSpacings = typeof shape === 'string'
    if (typeof shape !== 'string') this.copy(shape)
    else if (shape === 'wedge') this.fillRanks((rank) => Math.min(rank + 1, width ?? Infinity))
    else this.fillRanks(() => Math.min(count, width ?? (shape === 'line' ? count : 1)))
    this.byDepth = Int32Array.from(this.depth.keys()).sort((a, b) => this.depth[a] - this.depth[b] || a - b)
  }

  private copy(own: readonly { x: number; y: number }[]): void {
    for (const slot of this.depth.keys()) {
      this.depth[slot] = -own[slot].x
      this.aside[slot] = own[slot].y
    }
    this.left.fill(this.aside.reduce((most, aside) => Math.max(most, aside), 0))
    this.right.fill(this.aside.reduce((most, aside) => Math.max(most, -aside), 0))
  }

  /**
   * Fills each rank from the middle outwards, so that its ends are the first slots to empty, and the last through a
   * door.
   */
  private fillRanks(widthOf: (rank: number) => number): void {
    for (let slot = 0, rank = 1; slot < this.depth.length; rank++) {
      const width = widthOf(rank)
      for (let nth = 0; nth < width && slot < this.depth.length; nth++, slot++) {
        const out = width % 2 === 1 ? Math.ceil(nth / 2) : Math.floor(nth / 2) + 0.5
        this.depth[slot] = rank
        this.aside[slot] = nth % 2 === 0 ? out : -out
        this.left[slot] = this.right[slot] = (width - 1) / 2
      }
    }
  }
}
