import { addEntity, createWorld } from 'bitecs'
import { addBehavior, createBehaviorSystem, type Tree } from 'hordetree'
import { attachDebugger, type Debugger } from 'hordetree/debug'
import type { Contestant, Workload } from '../workloads/workload.ts'
import { documentOf, treeOf } from './hordetree.ts'

/** Enough to take agents through several branches, and no more than a trial checks, which these are a part of. */
const TICKS_BEFORE_DETACHING = 30

function debugged(workload: Workload, backend?: Tree['backend']): { debug: Debugger; tick: () => void } {
  const tree = treeOf(workload, backend)
  const world = createWorld()
  const behaviorSystem = createBehaviorSystem(world)
  for (let agent = 0; agent < workload.agents; agent++) addBehavior(world, addEntity(world), tree)
  const debug = attachDebugger(world)
  debug.watchCrowd(true)
  debug.trace(workload.agents >> 1)
  return { debug, tick: () => behaviorSystem(world, 1 / 60) }
}

export const watched: Contestant = (workload) => debugged(workload).tick

export const watchedInterpreter: Contestant = (workload) => debugged(workload, 'interpreter').tick

export const detached: Contestant = (workload) => {
  const { debug, tick } = debugged(workload)
  let ticks = 0
  return () => {
    if (++ticks === TICKS_BEFORE_DETACHING) debug.detach()
    tick()
  }
}

/** Its expression is asked each time that any agent enters the root, and is never true. */
export const trapped: Contestant = (workload) => {
  const { debug, tick } = debugged(workload)
  const { name, root } = documentOf(workload.shape)
  const [condition] = Object.keys(workload.conditions)
  debug.addBreakpoint({ tree: name, node: root, on: 'entry', when: `${condition}() && false` })
  return tick
}

/** In place of a tick it makes one report. */
export const reporting: Contestant = (workload) => {
  const { debug, tick } = debugged(workload)
  for (let count = 0; count < 120; count++) tick()
  return () => void debug.crowd()
}
