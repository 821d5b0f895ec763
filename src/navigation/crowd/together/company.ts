import { NOBODY } from '../../kernel/rows.ts'
import { Stance } from '../../kernel/stance.ts'
import { Travel } from '../../kernel/travel.ts'
import { endTravel } from '../orders.ts'
import { updateSpeed, type NavigationStore } from '../store.ts'
import { keepsSlot, keepsStation, type Formation } from './formations.ts'
import { Lane } from './lane.ts'
import { Post } from './post.ts'
import { SlotTrader } from './slot-trader.ts'
import { Slots } from './slots.ts'
import { StationKeeper } from './station-keeper.ts'
import { ABOUT_FACE, TrailLayer } from './trail-layer.ts'
import { Trail } from './trails.ts'

/** In metres a second. A slower leader counts as standing still. */
const STILL = 0.05
/** In radii. */
const USUAL_SPACING = 3
/** To catch up, a follower goes `ofLeader` times as fast as its leader, or `least` metres a second if that is more. */
export const CATCHING_UP = { ofLeader: 1.5, least: 4 }
/**
 * A leader slows once a member is `from` spacings behind its slot, and is slowest at `to`. It gives up at most `most`
 * of its speed, since it may be in that member's way. It changes pace over about `seconds`.
 */
const WAITING = { from: 1.5, to: 4.5, most: 0.95, seconds: 0.3 }

/** The stage before a frame's steps, which aims all followers and formation members at their places. */
export class Company {
  dt = NaN
  private readonly layer: TrailLayer
  private readonly lane = new Lane()
  private readonly post = new Post()
  private readonly keeper: StationKeeper
  private trader: SlotTrader
  private readonly slots = new WeakMap<Formation, Slots>()
  private lag = NaN
  /** Linked lists of followers: the head by trail, and the next by entity. */
  private firstFollower = new Int32Array(0)
  private nextFollower = new Int32Array(0)

  constructor(private readonly store: NavigationStore) {
    this.layer = new TrailLayer(store)
    this.keeper = new StationKeeper(store, this.post)
    this.trader = new SlotTrader(store, 0)
  }

  aim(navigators: Int32Array): void {
    if (this.dt === 0) return
    this.layer.dt = this.keeper.dt = this.dt
    const { state } = this.store.formations
    for (let at = 0; at < state.length; at++) this.aimFormation(state[at][1])
    if (this.store.trails.followed.size > 0) this.aimFollowers(navigators)
  }

  /**
   * Updates a leader's trail and pace. False if its position is not finite. Set the post's spacing, the layer's breadth
   * and the trail's depth first.
   */
  private follow(trail: number, leader: number): boolean {
    const { store, keeper } = this
    const { data } = store.trails.saved
    const { position } = store
    if (!(Math.abs(position.u[leader] + position.v[leader] + position.height[leader]) < Infinity)) return false
    this.layer.update(trail, leader)
    this.lane.load(data, trail)
    keeper.leader = leader
    const du = data[trail + Trail.VelocityU]
    const dv = data[trail + Trail.VelocityV]
    keeper.pace = Math.sqrt(du * du + dv * dv)
    const onward = du * data[trail + Trail.FacingU] + dv * data[trail + Trail.FacingV]
    if (onward < ABOUT_FACE * keeper.pace) keeper.pace = 0
    // A leader that has set off, such as back into its own ranks, is not still: members wait for it to pass, rather
    // than run to new slots.
    keeper.isStill =
      keeper.pace < STILL * store.navMesh.ground.unitsPerMetre &&
      !(store.stance[leader] & Stance.Walks && store.travel[leader] >= Travel.Unplanned)
    let pace = keeper.pace
    if (store.travel[leader] >= Travel.Unplanned) pace = Math.max(pace, store.orderedSpeed[leader])
    keeper.usualTopSpeed = Math.max(CATCHING_UP.ofLeader * pace, CATCHING_UP.least * store.navMesh.ground.unitsPerMetre)
    keeper.waitingRange = 2 * data[trail + Trail.Depth] + 3 * this.post.spacing
    return true
  }

  private halt(eid: number): void {
    if (this.store.travel[eid] === Travel.Unreachable) return
    endTravel(this.store, eid, Travel.Unreachable)
    this.store.coast[eid] = this.store.station.keeping[eid] = 0
  }

  private aimFormation(formation: Formation): void {
    const { store, post } = this
    const { leader, members, options, trail } = formation
    const { data } = store.trails.saved
    const count = members.length
    if (!this.slots.has(formation)) this.slots.set(formation, new Slots(options, count))
    const slots = this.slots.get(formation)!
    if (this.trader.capacity < count) this.trader = new SlotTrader(store, 2 * count)
    const { trader } = this
    let radius = store.radius[leader]
    for (let at = 0; at < count; at++) {
      const eid = members[at]
      trader.holder[store.station.slot[eid]] = keepsSlot(store, eid) ? eid : NOBODY
      radius = Math.max(radius, store.radius[eid])
      if (data[trail + Trail.IsUpset]) store.station.unrest[eid] = 0
    }
    post.spacing = USUAL_SPACING * radius
    if (radius === 0) post.spacing = USUAL_SPACING * store.navMesh.ground.bodyRadius
    if (options.spacing !== undefined) post.spacing = options.spacing
    this.lag = 0
    if (count > 0) {
      const scale = slots.isInSpacings ? post.spacing : 1
      this.layer.breadth = 1.2 * (slots.left[count - 1] + slots.right[count - 1]) * scale
      data[trail + Trail.Depth] = Math.max(data[trail + Trail.Depth], slots.depth[slots.byDepth[count - 1]] * scale)
      if (this.follow(trail, leader)) this.fillSlots(formation, slots)
      else for (let slot = 0; slot < count; slot++) if (trader.holder[slot] !== NOBODY) this.halt(trader.holder[slot])
    }
    this.restrain(leader)
  }

  private fillSlots({ trail, options }: Formation, slots: Slots): void {
    const { post, trader, keeper } = this
    const { data } = this.store.trails.saved
    const count = slots.depth.length
    // Trade first, so that no member sets out for a slot that it is about to give up.
    if (data[trail + Trail.IsUpset] && !options.keepSlots) {
      for (let at = 0; at < count; at++) this.fit(slots, at)
      trader.trade(trail, count)
    }
    data[trail + Trail.IsUpset] = 0
    for (let at = 0; at < count; at++) {
      const slot = this.fit(slots, at)
      const eid = trader.holder[slot]
      if (eid === NOBODY) continue
      keeper.keep(eid)
      if (keeper.lag > this.lag) this.lag = keeper.lag
      // A waiting member does not trade: it may have stepped out of its file to let the leader through.
      if (keeper.isWaiting) trader.holder[slot] = NOBODY
    }
    data[trail + Trail.Depth] = Math.max(0, post.depth + post.setBack)
    if (!options.keepSlots) trader.trade(trail, count)
  }

  /**
   * Sets the post to the `nth` slot from the front, and returns that slot's number. Call it in order, from front to
   * rear.
   */
  private fit(slots: Slots, nth: number): number {
    const { post, trader } = this
    const slot = slots.byDepth[nth]
    const scale = slots.isInSpacings ? post.spacing : 1
    if (nth === 0) post.setBack = 0
    post.depth = slots.depth[slot] * scale
    post.aside = slots.aside[slot] * scale
    post.left = slots.left[slot] * scale
    post.right = slots.right[slot] * scale
    post.fit(this.lane)
    trader.u[slot] = post.u
    trader.v[slot] = post.v
    trader.spacing = post.spacing
    return slot
  }

  /** Slows a leader whose members lag. A steered leader, such as a player, is never slowed. */
  private restrain(leader: number): void {
    const { store } = this
    const { restraint } = store.station
    const excess = (this.lag / this.post.spacing - WAITING.from) / (WAITING.to - WAITING.from)
    const wanted = Math.max(0, Math.min(WAITING.most, excess))
    const before = restraint[leader]
    restraint[leader] += (wanted - before) * Math.min(1, this.dt / WAITING.seconds)
    if (store.travel[leader] === Travel.Steered || (wanted === 0 && before < 0.01)) restraint[leader] = 0
    if (restraint[leader] === before) return
    updateSpeed(store, leader)
    if (store.travel[leader] !== Travel.Arrived) store.coast[leader] = 0
  }

  private aimFollowers(navigators: Int32Array): void {
    const { store } = this
    const { trails, station } = store
    const { data } = trails.saved
    const count = data.length / Trail.Size
    if (this.firstFollower.length < count) this.firstFollower = new Int32Array(count)
    if (this.nextFollower.length === 0) this.nextFollower = new Int32Array(store.capacity)
    const { firstFollower, nextFollower } = this
    firstFollower.fill(NOBODY)
    for (let at = 0; at < navigators.length; at++) {
      const eid = navigators[at]
      if (station.leader[eid] === 0 || !keepsStation(store, eid)) continue
      const nth = trails.followed.get(station.leader[eid])! / Trail.Size
      nextFollower[eid] = firstFollower[nth]
      firstFollower[nth] = eid
    }
    for (let nth = 0; nth < count; nth++) {
      if (firstFollower[nth] !== NOBODY) this.aimFollowersOf(nth * Trail.Size, firstFollower[nth])
      else if (data[nth * Trail.Size + Trail.Owner] > 0) trails.remove(nth * Trail.Size)
    }
  }

  private aimFollowersOf(trail: number, first: number): void {
    const { store, post, layer, nextFollower } = this
    const { data } = store.trails.saved
    const { ahead, aside, above } = store.station
    const leader = store.station.leader[first]
    post.spacing = USUAL_SPACING * store.navMesh.ground.bodyRadius
    if (leader < store.capacity) post.spacing = Math.max(post.spacing, USUAL_SPACING * store.radius[leader])
    layer.breadth = data[trail + Trail.Depth] = post.left = post.right = post.setBack = 0
    for (let eid = first; eid !== NOBODY; eid = nextFollower[eid]) {
      layer.breadth = Math.max(layer.breadth, 1.2 * Math.abs(aside[eid]))
      data[trail + Trail.Depth] = Math.max(data[trail + Trail.Depth], -ahead[eid])
      post.spacing = Math.max(post.spacing, USUAL_SPACING * store.radius[eid])
    }
    const isThere = this.follow(trail, leader)
    for (let eid = first; eid !== NOBODY; eid = nextFollower[eid]) {
      if (!isThere) {
        this.halt(eid)
        continue
      }
      post.depth = -ahead[eid]
      post.aside = aside[eid]
      post.fit(this.lane)
      if (store.flies[eid]) post.height += above[eid]
      this.keeper.keep(eid)
    }
  }
}
