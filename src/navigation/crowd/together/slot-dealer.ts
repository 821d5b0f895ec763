import { square } from '../../../engine/base/index.ts'
import { NOBODY } from '../../kernel/rows.ts'
import type { NavigationStore } from '../store.ts'
import { Matching, MOST_MATCHED } from './matching.ts'
import { Trail } from './trails.ts'

/**
 * Assigns a formation's slots afresh, for a low sum of squared distances. A formation too large to match exactly is
 * first split in two, between ranks or files, recursively. So members that already stand in slots get those slots,
 * however many there are.
 */
export class SlotDealer {
  private readonly matching = new Matching()
  /** The slots that are being assigned, and the member that gets each. */
  private readonly held: Int32Array
  private readonly holders: Int32Array
  private readonly matched = new Int32Array(MOST_MATCHED)

  /** The arrays are by slot. */
  constructor(
    private readonly store: NavigationStore,
    private readonly holder: Int32Array,
    private readonly u: Float64Array,
    private readonly v: Float64Array,
  ) {
    this.held = new Int32Array(holder.length)
    this.holders = new Int32Array(holder.length)
  }

  deal(trail: number, count: number): void {
    const { holder, held, holders } = this
    const { position, station } = this.store
    let size = 0
    for (let slot = 0; slot < count; slot++) {
      const eid = holder[slot]
      if (eid === NOBODY || !Number.isFinite(position.u[eid] + position.v[eid])) continue
      held[size] = slot
      holders[size++] = eid
    }
    const before = this.sumOfCosts(size)
    this.dealPart(trail, 0, size)
    // Round a bend, straight splits can give a worse assignment than the old one.
    if (size > MOST_MATCHED && !(this.sumOfCosts(size) < before)) return
    for (let at = 0; at < size; at++) station.slot[(holder[held[at]] = holders[at])] = held[at]
  }

  private sumOfCosts(size: number): number {
    const { held, holders, u, v } = this
    const { position } = this.store
    let sum = 0
    for (let at = 0; at < size; at++)
      sum += square(position.u[holders[at]] - u[held[at]]) + square(position.v[holders[at]] - v[held[at]])
    return sum
  }

  private dealPart(trail: number, from: number, to: number): void {
    if (to - from <= MOST_MATCHED) return this.match(from, to - from)
    const middle = from + this.cut(trail, this.held.subarray(from, to), this.holders.subarray(from, to))
    this.dealPart(trail, from, middle)
    this.dealPart(trail, middle, to)
  }

  /**
   * Sorts slots and members along the formation's longer axis, and returns the index after the widest gap near the
   * middle.
   */
  private cut(trail: number, slots: Int32Array, members: Int32Array): number {
    const { position, trails } = this.store
    const [facingU, facingV] = [trails.saved.data[trail + Trail.FacingU], trails.saved.data[trail + Trail.FacingV]]
    const [deep, wide] = [this.extent(slots, facingU, facingV), this.extent(slots, -facingV, facingU)]
    const [alongU, alongV] = deep > wide ? [facingU, facingV] : [-facingV, facingU]
    const ofSlot = (slot: number): number => this.u[slot] * alongU + this.v[slot] * alongV
    const ofMember = (eid: number): number => position.u[eid] * alongU + position.v[eid] * alongV
    slots.sort((a, b) => ofSlot(a) - ofSlot(b) || a - b)
    members.sort((a, b) => ofMember(a) - ofMember(b) || a - b)
    const gapBefore = (at: number): number => ofSlot(slots[at]) - ofSlot(slots[at - 1])
    let best = slots.length >> 1
    for (let at = slots.length >> 2; at < 0.75 * slots.length; at++) if (gapBefore(at) > gapBefore(best)) best = at
    return best
  }

  private extent(slots: Int32Array, alongU: number, alongV: number): number {
    let [least, most] = [Infinity, -Infinity]
    for (const slot of slots) {
      const along = this.u[slot] * alongU + this.v[slot] * alongV
      least = Math.min(least, along)
      most = Math.max(most, along)
    }
    return most - least
  }

  private match(from: number, size: number): void {
    const { held, holders, matched, u, v, matching } = this
    const { position } = this.store
    for (let row = 0; row < size; row++) {
      const eid = (matched[row] = holders[from + row])
      for (let column = 0; column < size; column++) {
        const slot = held[from + column]
        matching.costs[row * MOST_MATCHED + column] =
          square(position.u[eid] - u[slot]) + square(position.v[eid] - v[slot])
      }
    }
    matching.solve(size)
    for (let column = 0; column < size; column++) holders[from + column] = matched[matching.rowOf[column]]
  }
}
