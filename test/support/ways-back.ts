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

/** Ways in which a game strays and comes back, by name. `current` gives the game, which `relaunch` replaces with a new one. */
export const interruptionsOf = ({ current, stray, load, relaunch }) => {
  const save = () => saveBehaviors(current().world, { include: current().include })
  return {
    'roll back'(seed) {
      const goBack = WAYS_BACK.restore(current().world, current().include)
      stray(seed)
      goBack()
    },
    'quick-load'(seed) {
      const bytes = save()
      stray(seed)
      load(bytes)
    },
    relaunch(seed) {
      const bytes = save()
      relaunch()
      if (seed % 2 === 0) stray(seed)
      load(bytes)
    },
  }
}
