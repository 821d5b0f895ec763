import { NO_POLYGON } from '../base/spot.ts'
import { inStretches } from '../base/stretches.ts'
import { createCoasting } from './coasting.ts'
import { createContacts } from './contacts.ts'
import { Body, Frame, LOOKS_PER_SECOND } from './frame.ts'
import { createLooker } from './look-ahead.ts'
import { catchUpWithMesh } from './mesh-changes.ts'
import { PathQueue } from './path-queue.ts'
import { Planner } from './planner.ts'
import { Stance } from './stance.ts'
import { createSteering } from './steering.ts'
import { createStepper } from './stepper.ts'
import { Travel, type NavigationStore } from './store.ts'
import { Company } from './together/company.ts'

/** A longer frame is cut into steps, or those who meet head-on would be at each other before they had seen it. */
const LONGEST_STEP = 1 / 29
const MOST_STEPS = 8

/** Returns the function that moves all the navigators, in stages: coast, plan, sort, look, steer, resolve contacts, step. */
export function createMover(
  store: NavigationStore,
  searchBudget: number,
): (navigators: Int32Array, dt: number) => void {
  const frame = new Frame(store)
  const planner = new Planner(store)
  const queue = new PathQueue(store, searchBudget)
  const company = new Company(store)
  const coast = createCoasting(store, frame)
  const look = createLooker(store, frame)
  const steer = createSteering(store, frame, look)
  const resolveContacts = createContacts(store, frame)
  const stepAll = createStepper(store, frame, planner)
  const { grid, bodies, active, lookers } = frame
  const { travel, polygon, stance, isVelocityOnly, sortedU, sortedV } = store
  const { u, v, height } = store.position
  const known = { bodyChanges: 0, hasPhysics: false, servesQueue: false }

  function takeStock(navigators: Int32Array): void {
    grid.classify(navigators)
    store.isGridStale = true
    frame.navigators = navigators
    known.bodyChanges = store.bodyChanges
    known.hasPhysics = false
    frame.kinship.takeStock(navigators)
    for (let turn = 0; turn < navigators.length; turn++) known.hasPhysics ||= isVelocityOnly[navigators[turn]] === 1
  }

  function plan(first: number, end: number): void {
    for (let at = first; at < end; at++) {
      const eid = active.ids[at]
      planner.update(eid)
      // It may have been put back on the mesh.
      bodies[eid * Body.Size + Body.U] = u[eid]
      bodies[eid * Body.Size + Body.V] = v[eid]
      bodies[eid * Body.Size + Body.Height] = height[eid]
      frame.kinship.note(eid)
      if (known.servesQueue && travel[eid] === Travel.Queued && polygon[eid] !== NO_POLYGON) queue.add(eid)
    }
  }

  /** Each is filed under where it will be half way to the next sort. */
  function notePlaces(first: number, end: number): void {
    for (let turn = first; turn < end; turn++) {
      const eid = frame.navigators[turn]
      const body = eid * Body.Size
      sortedU[eid] = bodies[body + Body.U] + bodies[body + Body.VelocityU] * (0.5 / LOOKS_PER_SECOND)
      sortedV[eid] = bodies[body + Body.V] + bodies[body + Body.VelocityV] * (0.5 / LOOKS_PER_SECOND)
    }
  }

  function lookAbout(first: number, end: number): void {
    for (let at = first; at < end; at++) {
      const eid = lookers.ids[at]
      if (look(eid)) continue
      stance[eid] |= Stance.HasJustLooked
      frame.activate(eid)
    }
  }

  function steerActive(first: number, end: number): void {
    for (let at = first; at < end; at++) steer(active.ids[at])
  }

  return (navigators, dt) => {
    catchUpWithMesh(store)
    if (navigators !== frame.navigators || store.bodyChanges !== known.bodyChanges) takeStock(navigators)
    company.dt = dt
    company.aim(navigators)
    // Bodies that the game moves get one velocity for the whole frame.
    const steps = known.hasPhysics ? 1 : Math.max(1, Math.min(MOST_STEPS, Math.ceil(dt / LONGEST_STEP)))
    frame.setLength(dt / steps)
    for (let done = 0; done < steps; done++) {
      frame.begin()
      inStretches(navigators.length, coast)
      known.servesQueue = done === 0
      inStretches(active.count, plan)
      if (known.servesQueue) queue.serve()
      if (frame.isNewRound) inStretches(navigators.length, notePlaces)
      if (frame.isNewRound || store.isGridStale) grid.sort(navigators)
      store.isGridStale = false
      inStretches(lookers.count, lookAbout)
      inStretches(active.count, steerActive)
      resolveContacts()
      stepAll()
    }
  }
}
