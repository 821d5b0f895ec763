import { NO_POLYGON, Spot } from '../../base/spot.ts'
import { NOBODY } from '../../kernel/rows.ts'
import type { NavigationStore } from '../store.ts'
import { MOST_MATCHED } from './matching.ts'
import { SlotDealer } from './slot-dealer.ts'
import { Trail } from './trails.ts'

/**
 * How many others each member is compared with after an upset, in a formation too large to match exactly. In other
 * frames it is one.
 */
const UPSET_ROUNDS = 192
/** In squared spacings: what a trade must gain, or two members would trade back and forth. */
const LEAST_GAIN = 0.15
/** A prime, so that the offsets between compared slots come in a scattered order, and all of them come. */
const STRIDE = 7919

/**
 * Has two members trade slots if that lowers the sum of their squared distances, which is so when their paths would
 * cross or one would overtake the other. So a gap closes by each member stepping up, and the rear becomes the front
 * when the leader turns round.
 */
export class SlotTrader {
  spacing = NaN
  // By slot. The holder is `NOBODY` for a slot that must not be traded now.
  readonly holder: Int32Array
  readonly u: Float64Array
  readonly v: Float64Array
  private readonly from = new Spot()
  private readonly to = new Spot()
  private readonly dealer: SlotDealer

  constructor(
    private readonly store: NavigationStore,
    readonly capacity: number,
  ) {
    this.holder = new Int32Array(capacity)
    this.u = new Float64Array(capacity)
    this.v = new Float64Array(capacity)
    this.dealer = new SlotDealer(store, this.holder, this.u, this.v)
  }

  trade(trail: number, count: number): void {
    const { data } = this.store.trails.saved
    if (count < 2) return
    if (data[trail + Trail.IsUpset]) {
      // Trades in pairs cannot find an improvement that needs three members to move.
      this.dealer.deal(trail, count)
      if (count <= MOST_MATCHED) return
    }
    for (let rounds = data[trail + Trail.IsUpset] ? UPSET_ROUNDS : 1; rounds > 0; rounds--) {
      const turn = (data[trail + Trail.Trades] = (data[trail + Trail.Trades] + 1) % (count - 1))
      this.compare(count, 1 + ((turn * STRIDE) % (count - 1)))
    }
  }

  private compare(count: number, gap: number): void {
    const { holder, u, v } = this
    const { position, station } = this.store
    const least = LEAST_GAIN * this.spacing * this.spacing
    for (let slot = 0; slot < count; slot++) {
      const other = (slot + gap) % count
      const a = holder[slot]
      const b = holder[other]
      if (a === NOBODY || b === NOBODY) continue
      const agreement =
        (position.u[a] - position.u[b]) * (u[slot] - u[other]) + (position.v[a] - position.v[b]) * (v[slot] - v[other])
      if (!(agreement < -least) || !this.seeEachOther(a, b)) continue
      holder[(station.slot[a] = other)] = a
      holder[(station.slot[b] = slot)] = b
    }
  }

  /** Straight distances are meaningless across a wall, so only members in sight of each other trade. */
  private seeEachOther(a: number, b: number): boolean {
    const { placed, polygon, navMesh, flies } = this.store
    if (flies[a] || flies[b]) return flies[a] === flies[b]
    placed.load(a, this.from).polygon = polygon[a]
    return navMesh.surface.trace(this.from, placed.load(b, this.to)) !== NO_POLYGON
  }
}
