import { createSnapshot, loadBehaviors, saveBehaviors } from 'hordetree'

/** Each marks the present, and returns a function that goes back to it. */
export const WAYS_BACK = {
  restore(world, include) {
    const snapshot = createSnapshot(world, { include })
    return () => snapshot.restore()
  },
  load(world, include) {
    const bytes = saveBehaviors(world, { include })
    return () => loadBehaviors(world, bytes, { include })
  },
}
