import { Direction } from '../../../engine/base/index.ts'
import { NO_POLYGON, Spot } from '../../base/spot.ts'
import { Stance } from '../../kernel/stance.ts'
import { OPEN_SHEET } from '../../mesh/sheets.ts'
import type { NavigationStore } from '../store.ts'
import { Crumb, CRUMBS, Trail } from './trails.ts'

/** Crumbs lie `least` metres apart, or further if `crumbs` of them would not reach the rearmost follower. */
const GAP = { least: 0.5, crumbs: 22 }
/** In seconds: how long a leader's velocity is averaged over, if navigation moves it (`own`) and if the game does. */
const SMOOTHING = { own: 0.04, games: 0.15 }
/** In metres. A leader that moves further in one frame has been teleported. */
const JUMP = 10
/** A leader has turned round if the cosine between its direction and its trail's is below this. */
export const ABOUT_FACE = -0.3
/** A standing leader has turned once its heading has changed by `radians`, and then held for `seconds`. */
const TURN = { radians: 0.3, seconds: 0.4 }

/** Lays trails behind leaders. Floats are kept in fields, since V8 boxes those that cross a call. */
export class TrailLayer {
  dt = NaN
  /** How far to either side of the trail the floor is measured. */
  breadth = NaN
  private gap = NaN
  private readonly here = new Spot()
  private readonly probe = new Spot()
  private readonly end = new Spot()
  /** A unit vector by the time that it is used. */
  private readonly way = new Direction()

  constructor(private readonly store: NavigationStore) {}

  update(trail: number, leader: number): void {
    const { store, here } = this
    const { data } = store.trails.saved
    const { unitsPerMetre } = store.navMesh.ground
    store.position.load(leader, here)
    this.gap = Math.max(GAP.least * unitsPerMetre, data[trail + Trail.Depth] / GAP.crumbs)
    const moved = Math.abs(here.u - data[trail + Trail.LastU]) + Math.abs(here.v - data[trail + Trail.LastV])
    if (!data[trail + Trail.IsLaid] || moved > JUMP * unitsPerMetre) this.begin(trail, leader)
    else {
      const walks = this.measureVelocity(trail, leader)
      this.extend(trail, leader, walks)
      this.watchHeading(trail, leader, walks && moved > 0)
    }
    data[trail + Trail.LastU] = here.u
    data[trail + Trail.LastV] = here.v
    data[trail + Trail.LastSeconds] = this.dt
  }

  private begin(trail: number, leader: number): void {
    const { store, way } = this
    const { data } = store.trails.saved
    way.radians = store.heading[leader]
    if (!Number.isFinite(way.radians)) way.radians = 0
    data[trail + Trail.MovingHeading] = data[trail + Trail.LastHeading] = way.radians
    way.x = data[trail + Trail.FacingU]
    way.y = data[trail + Trail.FacingV]
    if (way.x === 0 && way.y === 0) way.findVector()
    this.layStraight(trail, leader)
  }

  /** Updates the leader's smoothed velocity. False if the leader is only being pushed, not walking. */
  private measureVelocity(trail: number, leader: number): boolean {
    const { store, here, dt } = this
    const { data } = store.trails.saved
    const isOwn =
      here.u === store.placed.u[leader] && here.v === store.placed.v[leader] && !store.isVelocityOnly[leader]
    const du = here.u - data[trail + Trail.LastU]
    const dv = here.v - data[trail + Trail.LastV]
    const isPushed = (store.stance[leader] & (Stance.Crowded | Stance.Walks)) === Stance.Crowded
    const walks = !(isOwn && isPushed)
    // A move by navigation happened in the last frame, and a move by the game in this one.
    const rate = +walks / (isOwn ? data[trail + Trail.LastSeconds] : dt)
    const share = Math.min(1, dt / (isOwn ? SMOOTHING.own : SMOOTHING.games))
    data[trail + Trail.VelocityU] += (du * rate - data[trail + Trail.VelocityU]) * share
    data[trail + Trail.VelocityV] += (dv * rate - data[trail + Trail.VelocityV]) * share
    return walks
  }

  /** The first crumb moves with the leader, and drops the others behind it. */
  private extend(trail: number, leader: number, walks: boolean): void {
    const { store, here, way } = this
    const { data } = store.trails.saved
    const head = trail + Trail.Crumbs
    const second = head + Crumb.Size
    const du = here.u - data[head + Crumb.U]
    const dv = here.v - data[head + Crumb.V]
    const distance = Math.sqrt(du * du + dv * dv)
    data[head + Crumb.Height] = here.height
    // A navigator's intended direction shows a turn sooner than its steps do, which the first follower in its way would
    // deflect.
    const hasCourse = (store.stance[leader] & Stance.Walks) !== 0
    way.x = store.directionU[leader]
    way.y = store.directionV[leader]
    if (hasCourse && way.x * data[trail + Trail.FacingU] + way.y * data[trail + Trail.FacingV] < ABOUT_FACE)
      return this.layStraight(trail, leader)
    if (distance === 0) return
    const isBack = du * data[trail + Trail.FacingU] + dv * data[trail + Trail.FacingV] < ABOUT_FACE * distance
    if (isBack || !walks) {
      if (distance < GAP.least * this.store.navMesh.ground.unitsPerMetre * (walks ? 1 : 3)) return
      const hasTurned = walks && !hasCourse
      way.x = hasTurned ? du / distance : data[trail + Trail.FacingU]
      way.y = hasTurned ? dv / distance : data[trail + Trail.FacingV]
      return this.layStraight(trail, leader)
    }
    const gapU = here.u - data[second + Crumb.U]
    const gapV = here.v - data[second + Crumb.V]
    if (gapU * gapU + gapV * gapV > this.gap * this.gap) data.copyWithin(second, head, trail + Trail.Size - Crumb.Size)
    // Average the direction over the last half metre or so, so that a sidestep does not turn it.
    const weight = GAP.least * this.store.navMesh.ground.unitsPerMetre
    way.x = data[trail + Trail.FacingU] * weight + du
    way.y = data[trail + Trail.FacingV] * weight + dv
    const length = Math.sqrt(way.x * way.x + way.y * way.y)
    data[trail + Trail.FacingU] = way.x /= length
    data[trail + Trail.FacingV] = way.y /= length
    this.locate(leader)
    this.drop(head)
    // A door may be thinner than the gap between two crumbs.
    data[second + Crumb.Left] = Math.min(data[second + Crumb.Left], data[head + Crumb.Left])
    data[second + Crumb.Right] = Math.min(data[second + Crumb.Right], data[head + Crumb.Right])
  }

  private watchHeading(trail: number, leader: number, isMoving: boolean): void {
    const { data } = this.store.trails.saved
    const heading = this.store.heading[leader]
    if (!Number.isFinite(heading)) return
    if (isMoving) data[trail + Trail.MovingHeading] = heading
    const turns = (heading - data[trail + Trail.MovingHeading]) / (2 * Math.PI)
    const hasTurned = Math.abs(turns - Math.floor(turns + 0.5)) * 2 * Math.PI > TURN.radians
    if (hasTurned && heading === data[trail + Trail.LastHeading]) data[trail + Trail.SteadySeconds] += this.dt
    else data[trail + Trail.SteadySeconds] = 0
    data[trail + Trail.LastHeading] = heading
    if (data[trail + Trail.SteadySeconds] < TURN.seconds) return
    this.way.radians = data[trail + Trail.MovingHeading] = heading
    this.way.findVector()
    this.layStraight(trail, leader)
  }

  /** Lays a straight trail, as if the leader had come along `way`. It reaches back as far as the first wall. */
  private layStraight(trail: number, leader: number): void {
    const { here, end, way } = this
    const { data } = this.store.trails.saved

    data[trail + Trail.IsLaid] = data[trail + Trail.IsUpset] = 1
    data[trail + Trail.FacingU] = way.x
    data[trail + Trail.FacingV] = way.y
    this.locate(leader)
    for (let crumb = 0, isOpen = true; crumb < CRUMBS; crumb++) {
      this.drop(trail + Trail.Crumbs + crumb * Crumb.Size)
      end.u = here.u - way.x * this.gap
      end.v = here.v - way.y * this.gap
      end.height = here.height
      if (here.polygon === NO_POLYGON) here.copy(end).polygon = NO_POLYGON
      else if (isOpen) isOpen = this.store.navMesh.surface.advance(here, end)
    }
    this.store.position.load(leader, here)
  }

  /** Finds the polygon of `here`. It gets none if the leader flies or is off the mesh. */
  private locate(leader: number): void {
    const { store, here, probe } = this
    const { placed, navMesh } = store
    if (store.flies[leader]) here.polygon = NO_POLYGON
    else if (here.u === placed.u[leader] && here.v === placed.v[leader]) here.polygon = store.polygon[leader]
    else {
      navMesh.locator.snap(probe.copy(here), 0, OPEN_SHEET)
      here.polygon = probe.polygon
    }
  }

  private drop(crumb: number): void {
    const { here, probe, end, way, breadth } = this
    const { data } = this.store.trails.saved
    const { surface } = this.store.navMesh
    data[crumb + Crumb.U] = here.u
    data[crumb + Crumb.V] = here.v
    data[crumb + Crumb.Height] = here.height
    for (let side = 1; side >= -1; side -= 2) {
      const at = crumb + (side > 0 ? Crumb.Left : Crumb.Right)
      data[at] = Infinity
      if (breadth === 0 || here.polygon === NO_POLYGON) continue
      end.u = here.u - way.y * breadth * side
      end.v = here.v + way.x * breadth * side
      if (surface.trace(here, end) !== NO_POLYGON || surface.advance(probe.copy(here), end)) continue
      data[at] = Math.abs((probe.v - here.v) * way.x - (probe.u - here.u) * way.y)
    }
  }
}
