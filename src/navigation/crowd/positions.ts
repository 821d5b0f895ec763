// The kernel cannot reach the game's own arrays, so it works on `placed`.
import { Work } from '../kernel/rows.ts'
import type { Frame } from './frame.ts'
import type { NavigationStore } from './store.ts'

type Stretch = (first: number, end: number) => void

/**
 * Each function takes a range of `frame.navigators`. They are closures, so that V8 treats their arrays as constants.
 */
export function createPositionSync(store: NavigationStore, frame: Frame): { stopMoved: Stretch; publish: Stretch } {
  const { coast } = store
  const { work } = store.crowd
  const { u, v, height } = store.position
  const { u: placedU, v: placedV, height: placedHeight } = store.placed
  return {
    /** Stops a navigator from coasting if the game has moved it. */
    stopMoved(first, end) {
      const { navigators } = frame
      for (let turn = first; turn < end; turn++) {
        const eid = navigators[turn]
        if (u[eid] !== placedU[eid] || v[eid] !== placedV[eid] || height[eid] !== placedHeight[eid]) coast[eid] = 0
      }
    },
    /** Copies `placed` to the game's positions. The stepper does that for active navigators. */
    publish(first, end) {
      const { navigators } = frame
      for (let turn = first; turn < end; turn++) {
        const eid = navigators[turn]
        if (work[eid] === Work.All) continue
        u[eid] = placedU[eid]
        v[eid] = placedV[eid]
      }
    },
  }
}
