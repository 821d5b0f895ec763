import { NO_POLYGON } from '../base/spot.ts'
import { Frame } from './frame.ts'
import { PathQueue } from './path-queue.ts'
import { createSeparation } from './separation.ts'
import { createStepper } from './stepper.ts'
import { Travel, type NavigationStore } from './store.ts'

/**
 * Returns the loop that moves all the navigators. Most are coasting: walking straight on, with no edge, corner, goal or
 * neighbour in reach. That takes no call and reads no polygon, and the stepper does all the rest.
 * A closure, because V8 builds the addresses of its constant arrays into the code.
 */
export function createMover(
  store: NavigationStore,
  searchBudget: number,
): (navigators: ArrayLike<number>, dt: number) => void {
  const separation = createSeparation(store, store.navMesh.ground.agentHeight)
  const frame = new Frame()
  const step = createStepper(store, separation, frame)
  // One who stood waiting sets off at once, or orders that are renewed in every frame would never be carried out.
  const queue = new PathQueue(store, searchBudget, (eid) => {
    if (directionU[eid] === 0 && directionV[eid] === 0) step(eid)
  })
  const { isTouched } = separation
  const { travel, polygon, coast, speed, directionU, directionV } = store
  const { u, v, height } = store.position
  const { u: placedU, v: placedV, height: placedHeight } = store.placed
  // So that a long run of tiny steps, each of them rounded, cannot stray further than it was cleared to.
  const toll = 2 * store.navMesh.ground.tolerance

  return (navigators, dt) => {
    separation.run(navigators)
    frame.begin(dt)
    store.counters.frames = (store.counters.frames + 1) & 0xff
    for (let turn = 0; turn < navigators.length; turn++) {
      const eid = navigators[turn]
      const stride = speed[eid] * frame.dt
      const left = coast[eid] - stride - toll
      if (
        left > 0 &&
        isTouched[eid] === 0 &&
        u[eid] === placedU[eid] &&
        v[eid] === placedV[eid] &&
        height[eid] === placedHeight[eid]
      ) {
        coast[eid] = left
        u[eid] = placedU[eid] = Math.fround(placedU[eid] + directionU[eid] * stride)
        v[eid] = placedV[eid] = Math.fround(placedV[eid] + directionV[eid] * stride)
      } else {
        step(eid)
        if (travel[eid] === Travel.Queued && polygon[eid] !== NO_POLYGON) queue.add(eid, turn)
      }
    }
    queue.serve()
  }
}
