import { action, agentKey, condition, FAILURE, RUNNING, SUCCESS } from 'hordetree'
import { attachDebugger } from 'hordetree/debug'
import { stage } from './trees.ts'

const LEAVES = {
  Walk: action({ tick: () => RUNNING }),
  Flee: action({ tick: () => RUNNING }),
  Hit: action({ tick: () => SUCCESS }),
  Miss: action({ tick: () => FAILURE }),
  Yes: condition({ test: () => true }),
  No: condition({ test: () => false }),
}

export const KEYS = { health: { type: 'f32', default: 100 }, alarm: { type: 'bool' } }

export const ref = (node, tree = 'test') => ({ tree, node })

/** A stage with a debugger, some plain leaves and keys, and one agent. */
export function debugged(root, { nodes, blackboard = KEYS, ...options } = {}) {
  const scene = stage(root, { nodes: { ...LEAVES, ...nodes }, blackboard, ...options })
  const debug = attachDebugger(scene.world)
  return {
    ...scene,
    debug,
    nodes: { ...LEAVES, ...nodes },
    eid: scene.spawn(),
    alarm: (eid, isOn) => agentKey(scene.world, scene.tree, 'alarm', 'bool').set(eid, isOn),
    run: (ticks, dt = 1) => {
      for (let tick = 0; tick < ticks; tick++) scene.tick(dt)
    },
    /** Each record's events as one line. */
    lines: () => debug.timeline().map(({ events }) => events.map(({ kind, node }) => `${kind} ${node}`).join(', ')),
  }
}
