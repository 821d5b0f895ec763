import { Direction } from '../../../engine/base/index.ts'
import { NO_POLYGON, Spot } from '../../base/spot.ts'
import { collide } from '../../kernel/kinship.ts'
import { LOOKS_PER_SECOND, NOBODY } from '../../kernel/rows.ts'
import { Turning } from '../../kernel/scratch.ts'
import { Stance } from '../../kernel/stance.ts'
import { Travel } from '../../kernel/travel.ts'
import { turnToBearing } from '../../kernel/turning.ts'
import { NO_CROSSING } from '../../mesh/links.ts'
import { endTravel } from '../orders.ts'
import { locate } from '../placement.ts'
import { updateSpeed, type NavigationStore } from '../store.ts'
import { Detours } from './detours.ts'
import type { Post } from './post.ts'
import { Keeping } from './stations.ts'

/** Per second: a follower closes on its place at this many times its distance from it, if frames are short enough. */
const GAIN = 2.5
/** In metres a second: the slowest that a follower walks up to a stationary place. */
const LEAST_PACE = 0.4
/** In spacings: how near to a stationary place a follower stops, and from how far it sets out again. */
const REST = { within: 0.08, beyond: 0.3 }
/**
 * Within `spacings` of a stationary place, a follower gives up after `seconds` in a crowd. Each second in its place
 * takes only `forgotten` seconds off that count, or two followers could push each other out by turns for ever.
 */
const GIVING_UP = { spacings: 3, seconds: 3, forgotten: 0.1 }
/**
 * As a share of a follower's speed. A smaller change of velocity waits for its next look, so that it can coast until
 * then.
 */
const SLACK = 0.02
/**
 * On a detour, a follower considers a new path once in this many rounds of looks. Both divide 256, where the count
 * wraps.
 */
const ROUNDS = { toPlan: 4, toRetry: 16 }
/**
 * In sums of the two radii: from how far ahead of the leader a follower makes way, and how far aside it aims. More
 * would press on the next file.
 */
const MAKING_WAY = { ahead: 3, aside: 1.1 }
/** A turn whose cosine is below this is a new course, so the follower looks ahead afresh. */
const NEW_COURSE = 0.95

/** Steers followers to their places. Floats are kept in fields, since V8 boxes those that cross a call. */
export class StationKeeper {
  dt = NaN
  /** The leader's speed, and the top speed of followers that have none of their own. */
  pace = NaN
  usualTopSpeed = NaN
  isStill = true
  /** A follower that is ahead of its place by less than this waits for the place to reach it. */
  waitingRange = NaN
  leader = NOBODY
  /** Set by `keep`: how far the follower is behind its place, or 0 if it cannot get there. */
  lag = NaN
  /** Set by `keep`: whether the follower waits for its place to reach it. */
  isWaiting = false
  private readonly self = new Spot()
  private readonly aim = new Spot()
  private readonly wish = new Direction()
  private speed = NaN
  private topSpeed = NaN
  private distance = NaN
  /** How far the follower means to move sideways, across the lane. */
  private across = NaN
  private readonly detours: Detours
  private readonly turning = new Turning()

  constructor(
    private readonly store: NavigationStore,
    private readonly post: Post,
  ) {
    this.detours = new Detours(store, post)
  }

  keep(eid: number): void {
    const { store, post, self } = this
    const { keeping } = store.station
    this.lag = 0
    this.isWaiting = false
    if (store.crossing[eid] !== NO_CROSSING) return
    const { position, placed } = store
    if (position.u[eid] !== placed.u[eid] || position.v[eid] !== placed.v[eid]) locate(store, eid, self)
    placed.load(eid, self).polygon = store.polygon[eid]
    if (self.polygon === NO_POLYGON && !store.flies[eid]) {
      keeping[eid] = Keeping.Fresh
      if (store.travel[eid] !== Travel.Unreachable) endTravel(store, eid, Travel.Unreachable)
      return
    }
    const clock = store.counters.looks + store.quirk[eid] / 64
    const round = (clock + Math.min(1, this.dt * LOOKS_PER_SECOND)) | 0
    const before: Keeping = keeping[eid]
    const isDue = before === Keeping.Fresh || round !== (clock | 0)
    if (isDue)
      keeping[eid] = store.flies[eid] || this.detours.isInSight(self, this.leader) ? Keeping.Direct : Keeping.Detour
    const du = post.u - self.u
    const dv = post.v - self.v
    const rise = (post.height - self.height) * store.flies[eid]
    this.distance = Math.sqrt(du * du + dv * dv + rise * rise)
    this.topSpeed = this.usualTopSpeed
    if (store.station.topSpeed[eid] > 0) this.topSpeed = store.station.topSpeed[eid]
    if (this.hasGivenUp(eid)) this.stand(eid)
    else if (keeping[eid] === Keeping.Direct) this.goStraight(eid, isDue)
    else if (isDue) this.goRound(eid, before !== Keeping.Detour, round)
    if (keeping[eid] === Keeping.Detour && store.travel[eid] >= Travel.Unplanned) this.lag = this.distance
  }

  /** Where there is no room for all the followers, they come to rest where they are. */
  private hasGivenUp(eid: number): boolean {
    const { stance, station, paths, travel } = this.store
    const isNear = this.distance < GIVING_UP.spacings * this.post.spacing
    const isOnLastLeg = travel[eid] === Travel.Following && paths.next[eid] + 1 === paths.count[eid]
    if (!this.isStill || !isNear) station.unrest[eid] = 0
    else if (isOnLastLeg && stance[eid] & (Stance.Crowded | Stance.Waits)) station.unrest[eid] += this.dt
    return station.unrest[eid] > GIVING_UP.seconds
  }

  private goRound(eid: number, isNew: boolean, round: number): void {
    const { detours } = this
    const { paths, navMesh } = this.store
    // Before the path's last segment, the straight distance says nothing of how far is left.
    detours.speed = this.topSpeed
    if (!isNew && paths.next[eid] + 1 === paths.count[eid])
      detours.speed = Math.min(
        this.topSpeed,
        this.pace + GAIN * this.distance + LEAST_PACE * navMesh.ground.unitsPerMetre,
      )
    detours.retries = round % ROUNDS.toRetry === 0
    if (isNew || round % ROUNDS.toPlan === 0) detours.send(eid, this.leader, isNew)
  }

  private goStraight(eid: number, isDue: boolean): void {
    const { store, post, self, wish, distance } = this
    const { unitsPerMetre } = store.navMesh.ground
    const { isStill } = this
    const du = post.u - self.u
    const dv = post.v - self.v
    let gain = Math.min(GAIN, 0.7 / this.dt)
    if (store.acceleration[eid] > 0) gain = Math.min(gain, Math.sqrt(store.acceleration[eid] / (distance + 1e-30)))
    if (isStill) {
      const stands = store.travel[eid] === Travel.Arrived
      // A follower that already stands, or has a limited turn rate, accepts a wider margin.
      if (distance < post.spacing * (stands || store.turnRate[eid] > 0 ? REST.beyond : REST.within)) {
        store.station.unrest[eid] = Math.max(0, store.station.unrest[eid] - GIVING_UP.forgotten * this.dt)
        return this.stand(eid)
      }
      gain = Math.max(gain, Math.min((LEAST_PACE * unitsPerMetre) / distance, 0.7 / this.dt))
    }
    const behind = du * post.directionU + dv * post.directionV
    this.across = dv * post.directionU - du * post.directionV
    let forward = this.pace + gain * behind
    if (!isStill && forward < 0 && -behind < this.waitingRange) {
      this.isWaiting = true
      if (!this.makeWay(eid) && Math.abs(this.across) < post.spacing) return this.stand(eid)
      forward = 0
    }
    const { across } = this
    this.lag = behind > 0 ? distance : Math.abs(across)
    wish.x = post.directionU * forward - post.directionV * gain * across
    wish.y = post.directionV * forward + post.directionU * gain * across
    const level = Math.sqrt(wish.x * wish.x + wish.y * wish.y)
    const rise = gain * (post.height - self.height) * store.flies[eid]
    const length = Math.sqrt(level * level + rise * rise)
    if (length === 0) return this.stand(eid)

    const speed = (this.speed = Math.min(length, this.topSpeed * store.speedFactor[eid]))
    const changeU = (wish.x * speed) / length - store.directionU[eid] * store.speed[eid]
    const changeV = (wish.y * speed) / length - store.directionV[eid] * store.speed[eid]
    const isSlight = Math.sqrt(changeU * changeU + changeV * changeV) < SLACK * speed
    if (!isDue && store.travel[eid] === Travel.Following && isSlight) return
    // Far enough that it neither arrives nor brakes before it is aimed again.
    const braking = store.acceleration[eid] > 0 ? (speed * speed) / store.acceleration[eid] : 0
    const far = (braking + post.spacing + speed * Math.max(0.5, 2 * this.dt)) / length
    this.aim.u = self.u + wish.x * far
    this.aim.v = self.v + wish.y * far
    this.aim.height = self.height + rise * far
    this.head(eid)
  }

  /** Moves a waiting follower out of the leader's way, or it would be pushed along. False if it is not in the way. */
  private makeWay(eid: number): boolean {
    const { store, post, self, leader } = this
    if (leader >= store.capacity) return false
    const du = self.u - store.position.u[leader]
    const dv = self.v - store.position.v[leader]
    const off = dv * post.directionU - du * post.directionV
    const berth = store.radius[eid] + store.radius[leader]
    const ahead = du * post.directionU + dv * post.directionV
    if (ahead < 0 || ahead > MAKING_WAY.ahead * berth || Math.abs(off) > berth || !collide(store.crowd, eid, leader))
      return false
    // The offset makes all the members of one file take the same side.
    this.across = (off < -berth / 4 ? -1 : 1) * MAKING_WAY.aside * berth - off
    return true
  }

  /** Gives the follower a path of one corner, to `aim`, which needs no planning. */
  private head(eid: number): void {
    const { store, aim, wish } = this
    const along = wish.x * store.directionU[eid] + wish.y * store.directionV[eid]
    if (store.travel[eid] !== Travel.Following || along < NEW_COURSE * Math.sqrt(wish.x * wish.x + wish.y * wish.y))
      store.stance[eid] &= ~(Stance.HasLooked | Stance.Queues | Stance.Waits)
    store.travel[eid] = Travel.Following
    store.approach[eid] = store.coast[eid] = store.isDoubtful[eid] = store.blockedBy[eid] = 0
    store.stopDistance[eid] = store.orderedStop[eid] = 0
    store.orderedSpeed[eid] = this.speed / store.speedFactor[eid]
    updateSpeed(store, eid)
    store.goal.store(eid, aim)
    store.plannedGoal.store(eid, aim)
    // The aim may be in a wall, and a destination must be on the mesh.
    store.destination.store(eid, store.flies[eid] ? aim : this.self)
    store.destinationPolygon[eid] = store.polygon[eid]
    store.destinationName[eid] = store.polygonName[eid]
    store.paths.clear(eid)
    store.paths.append(eid, aim)
    store.aimU[eid] = aim.u
    store.aimV[eid] = aim.v
    store.bearing[eid] = wish.findAngle().radians
  }

  /** Stops the follower, and turns it to face along the leader's trail. */
  private stand(eid: number): void {
    const { store, wish, turning } = this
    if (store.travel[eid] !== Travel.Arrived) {
      endTravel(store, eid, Travel.Arrived)
      store.coast[eid] = 0
      wish.x = this.post.directionU
      wish.y = this.post.directionV
      store.bearing[eid] = wish.findAngle().radians
    }
    turning.dt = this.dt
    if (store.heading[eid] !== store.bearing[eid]) turnToBearing(store.crowd, eid, turning)
  }
}
