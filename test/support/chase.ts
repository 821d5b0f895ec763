import { agentKey } from 'hordetree'
import { logged, node, stage } from './trees.ts'

const KEYS = {
  health: { type: 'f32', default: 100 },
  foe: { type: 'entity' },
  leader: { type: 'entity', scope: 'shared' },
  rally: { type: 'vec2', scope: 'group' },
  pack: { type: 'object' },
}

/** A world whose tree waits for a second and then chases for ever, with keys of every scope. */
export function chase(options) {
  const log = []
  const staged = stage(node('sequence', node('wait', { seconds: 1 }), 'Chase'), {
    nodes: { Chase: logged(log, 'Chase') },
    blackboard: KEYS,
    ...options,
  })
  return { ...staged, log, foe: agentKey(staged.world, staged.tree, 'foe', 'entity') }
}

/** Two agents in the middle of the chase, of whom `a` has `b` for its foe. */
export function busyChase() {
  const made = chase()
  const [a, b] = [made.spawn(), made.spawn()]
  made.foe.set(a, b)
  made.tick()
  made.tick()
  made.log.length = 0
  return { ...made, a, b }
}
