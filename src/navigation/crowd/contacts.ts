import { Direction } from '../../engine/base/index.ts'
import { NO_POLYGON, Spot } from '../base/spot.ts'
import { inStretches } from '../base/stretches.ts'
import { ContactList } from './contact-list.ts'
import { Body, Work, type Frame } from './frame.ts'
import { createRightOfWay } from './right-of-way.ts'
import { createSolver } from './solver.ts'
import { Stance } from './stance.ts'
import { MOST_NEIGHBOURS, NOBODY, type NavigationStore } from './store.ts'

/** As a share of the smaller radius. Two this near may be pushed into each other in the frame, so they count as touching. */
const SKIN = 0.08
/** In radii: how far the others may be from where the grid has them. */
const GRID_SLACK = 0.75
/** In a heap, only so many push one navigator in a frame. A giant may touch more that are smaller. */
const MOST_CONTACTS = 12

const LISTS = Stance.Crowded | Stance.HasList | Stance.Walks

/** Returns the stage that finds who would touch whom in this frame, and changes their steps so that they do not overlap. */
export function createContacts(store: NavigationStore, frame: Frame): () => void {
  const { stance, counters, neighbours, radius } = store
  const { bodies, work, active, jostling } = frame
  const { area, found, find } = frame.grid
  const { surface } = store.navMesh
  const { canMeet } = frame.kinship
  const contacts = new ContactList(store.capacity)
  const divide = createRightOfWay(store, frame, contacts)
  const solve = createSolver(store, frame, contacts)
  const [from, to] = [new Spot(), new Spot()]
  const parting = new Direction()
  /** Where the second of two is from the first, how their steps close, and their radii. Fields, since V8 boxes floats that cross a call. */
  const pair = { du: NaN, dv: NaN, closingU: NaN, closingV: NaN, apart: NaN }

  function relate(eid: number, other: number): void {
    const own = eid * Body.Size
    const body = other * Body.Size
    pair.du = bodies[body + Body.U] - bodies[own + Body.U]
    pair.dv = bodies[body + Body.V] - bodies[own + Body.V]
    pair.closingU = bodies[own + Body.StepU] - bodies[body + Body.StepU]
    pair.closingV = bodies[own + Body.StepV] - bodies[body + Body.StepV]
    pair.apart = bodies[own + Body.Radius] + bodies[body + Body.Radius]
  }

  /** Whether two are near now, or at any point of their steps. */
  function comeNear(eid: number, other: number): boolean {
    relate(eid, other)
    const { du, dv, closingU, closingV, apart } = pair
    const near = apart + (SKIN / 2) * (apart - Math.abs(apart - 2 * bodies[eid * Body.Size + Body.Radius]))
    const squared = closingU * closingU + closingV * closingV + 1e-12
    const along = du * closingU + dv * closingV
    // The moment at which they are closest, kept between 0 and 1 without a branch.
    const when = (Math.abs(along) - Math.abs(along - squared) + squared) / (2 * squared)
    return du * du + dv * dv - when * (2 * along - when * squared) < near * near
  }

  /** Those on the very same point part as if each stood on a tiny circle, at an angle that its id decides. */
  function chooseParting(eid: number, other: number): void {
    parting.radians = eid + counters.frames
    const { x, y } = parting.findVector()
    parting.radians = other + counters.frames
    parting.findVector()
    parting.x -= x
    parting.y -= y
  }

  /** A long step may end at a wall, before it reaches one who stands behind that. */
  function haveWallBetween(eid: number, other: number): boolean {
    store.placed.load(eid, from).polygon = store.polygon[eid]
    return from.polygon !== NO_POLYGON && surface.trace(from, store.placed.load(other, to)) === NO_POLYGON
  }

  /** The contact's normal is that of the moment at which they would first touch, so that nobody steps through another. */
  function meet(eid: number, other: number): void {
    relate(eid, other)
    const { du, dv, closingU, closingV, apart } = pair
    const beyond = du * du + dv * dv - apart * apart
    const along = du * closingU + dv * closingV
    const squared = closingU * closingU + closingV * closingV
    const hits = beyond > 0 && along > 0 && squared > beyond / 4
    if (hits && beyond > apart * apart && haveWallBetween(eid, other)) return
    const when = hits ? Math.min(1, (along - Math.sqrt(Math.max(0, along * along - squared * beyond))) / squared) : 0
    parting.x = du - closingU * when
    parting.y = dv - closingV * when
    if (parting.x === 0 && parting.y === 0) chooseParting(eid, other)
    const length = Math.sqrt(parting.x * parting.x + parting.y * parting.y)
    const at = contacts.add(eid, other)
    contacts.normalU[at] = parting.x / length
    contacts.normalV[at] = parting.y / length
    contacts.distance[at] = du * contacts.normalU[at] + dv * contacts.normalV[at]
    divide(at)
  }

  function checkList(eid: number): void {
    let near = 0
    // Sifted first and without a branch, so that the processor fetches all of their bodies at once.
    for (let at = eid * MOST_NEIGHBOURS, end = at + MOST_NEIGHBOURS; at < end && neighbours[at] !== NOBODY; at++) {
      found[near] = neighbours[at]
      near += +comeNear(eid, neighbours[at])
    }
    for (let at = 0; at < near; at++) if (radius[found[at]] > 0 && !contacts.has(found[at], eid)) meet(eid, found[at])
  }

  function askGrid(eid: number): void {
    const own = eid * Body.Size
    const stepU = bodies[own + Body.StepU]
    const stepV = bodies[own + Body.StepV]
    area.u = bodies[own + Body.U]
    area.v = bodies[own + Body.V]
    area.reach = radius[eid] * (1 + SKIN + GRID_SLACK) + Math.sqrt(stepU * stepU + stepV * stepV)
    const count = find(eid * 7 + counters.frames * MOST_CONTACTS)
    for (
      let at = 0, met = 0, first = count > 4 * MOST_CONTACTS ? (eid + counters.frames) % count : 0;
      at < count && met < MOST_CONTACTS;
      at++
    ) {
      const other = found[first + at < count ? first + at : first + at - count]
      if (other === eid || !comeNear(eid, other) || !canMeet(eid, other) || contacts.has(other, eid)) continue
      meet(eid, other)
      met += +(2 * radius[other] > radius[eid])
    }
  }

  function findFor(eid: number): void {
    const flags = stance[eid]
    if ((flags & LISTS) !== LISTS) {
      if (flags & Stance.Crowded && radius[eid] > 0) askGrid(eid)
    } else if (flags & Stance.HasNeighbours) checkList(eid)
  }

  function findForJostling(first: number, end: number): void {
    for (let at = first; at < end; at++) if (work[jostling.ids[at]] === Work.Contacts) findFor(jostling.ids[at])
  }

  function findForActive(first: number, end: number): void {
    for (let at = first; at < end; at++) findFor(active.ids[at])
  }

  return () => {
    if (frame.dt === 0) return
    inStretches(jostling.count, findForJostling)
    inStretches(active.count, findForActive)
    solve()
    contacts.clear()
  }
}
