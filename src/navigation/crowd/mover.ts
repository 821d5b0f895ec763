import { NO_POLYGON } from '../base/spot.ts'
import { inStretches } from '../base/stretches.ts'
import { endOf } from '../kernel/rolls.ts'
import { BLOCK, Body, Count, Stage, Tally } from '../kernel/rows.ts'
import { Travel } from '../kernel/travel.ts'
import { Backlog } from './backlog.ts'
import { createWallCheck } from './distant-contacts.ts'
import { Frame } from './frame.ts'
import { catchUpWithMesh } from './mesh-changes.ts'
import { PathQueue } from './path-queue.ts'
import { Planner } from './planner.ts'
import { createPositionSync } from './positions.ts'
import { createLookSettler } from './settle-looks.ts'
import { createStepper } from './stepper.ts'
import type { NavigationStore } from './store.ts'
import { Company } from './together/company.ts'
import { createVehicleSteering } from './vehicles.ts'

/**
 * In seconds. A longer frame is cut into steps, or navigators that meet head-on would collide before they saw each
 * other.
 */
const LONGEST_STEP = 1 / 29
const MOST_STEPS = 8
/** In seconds. The reciprocal of a shorter step could overflow a 32-bit float. */
const SHORTEST_STEP = 1e-30

/**
 * Returns the function that moves all navigators for a frame. The kernel's stages alternate with stages that need the
 * mesh.
 */
export function createMover(
  store: NavigationStore,
  searchBudget: number,
): (navigators: Int32Array, dt: number) => void {
  const frame = new Frame(store)
  const backlog = new Backlog(store)
  const planner = new Planner(store, backlog)
  const queue = new PathQueue(store, planner, searchBudget)
  const company = new Company(store)
  const { stopMoved, publish } = createPositionSync(store, frame)
  const settleLooks = createLookSettler(store, frame)
  const steerVehicles = createVehicleSteering(store)
  const dropWalledOff = createWallCheck(store)
  const stepActive = createStepper(store, frame, planner)
  const { runner, crowd, travel, polygon } = store
  const { bodies, active, counts } = crowd
  const { u, v, height } = store.position
  const known = { bodyChanges: 0, servesQueue: false, isUnderWay: false }

  function takeStock(navigators: Int32Array): void {
    frame.setNavigators(navigators)
    runner.run('classify')
    runner.run('noteLayers')
    // Only a restore needs this: new or changed navigators do not coast, so the step notes their traits anyway.
    if (store.wasRestored) runner.run('noteAllTraits')
    store.wasRestored = false
    store.isGridStale = true
    known.bodyChanges = store.bodyChanges
  }

  /**
   * Clears scratch data after an error, such as a worker's death, cut the last frame short. A restore does not clear
   * it.
   */
  function clearHalfFrame(): void {
    crowd.partyOf.fill(0)
    crowd.touch.fill(0)
  }

  function forBlocks(tally: Tally, work: (first: number, end: number) => void): void {
    for (let block = 0; block < counts[Count.Blocks]; block++) {
      const end = endOf(crowd, block, tally)
      if (end > block * BLOCK) work(block * BLOCK, end)
    }
  }

  function plan(first: number, end: number): void {
    for (let at = first; at < end; at++) {
      const eid = active[at]
      planner.update(eid)
      // The game may have moved the navigator, or the planner may have put it back on the mesh.
      bodies[eid * Body.Size + Body.U] = u[eid]
      bodies[eid * Body.Size + Body.V] = v[eid]
      bodies[eid * Body.Size + Body.Height] = height[eid]
      if (known.servesQueue && travel[eid] === Travel.Queued && polygon[eid] !== NO_POLYGON) queue.add(eid)
    }
  }

  function fetchAndStep(first: number, end: number): void {
    runner.fetchForStepping((first / BLOCK) | 0)
    stepActive(first, end)
  }

  function step(isFirst: boolean): void {
    frame.begin()
    known.servesQueue = backlog.attend(frame.navigators, isFirst ? queue : undefined)
    inStretches(frame.navigators.length, stopMoved)
    runner.runBlocks(Stage.Coast)
    forBlocks(Tally.Active, plan)
    if (known.servesQueue) queue.serve()
    if (frame.isNewRound) runner.run('notePlaces')
    if (frame.isNewRound || store.isGridStale) runner.run('sortGrid')
    store.isGridStale = false
    runner.runBlocks(Stage.Aim)
    runner.runBlocks(Stage.Look)
    forBlocks(Tally.Deferred, settleLooks)
    runner.runBlocks(Stage.Steer)
    forBlocks(Tally.Deferred, steerVehicles)
    if (frame.dt > 0) {
      runner.runBlocks(Stage.FindContacts)
      if (runner.run('joinContacts')) dropWalledOff()
      runner.run('solveContacts')
    }
    runner.runBlocks(Stage.Jostle)
    inStretches(frame.navigators.length, publish)
    forBlocks(Tally.Active, fetchAndStep)
  }

  return (navigators, dt) => {
    runner.threads?.check()
    if (known.isUnderWay) clearHalfFrame()
    known.isUnderWay = true
    catchUpWithMesh(store)
    if (navigators !== frame.navigators || store.bodyChanges !== known.bodyChanges) takeStock(navigators)
    company.dt = dt
    company.aim(navigators)
    // Bodies that the game moves get one velocity for the whole frame.
    const steps = frame.hasPhysics ? 1 : Math.max(1, Math.min(MOST_STEPS, Math.ceil(dt / LONGEST_STEP)))
    frame.setLength(dt < SHORTEST_STEP ? 0 : dt / steps)
    for (let done = 0; done < steps; done++) step(done === 0)
    known.isUnderWay = false
  }
}
