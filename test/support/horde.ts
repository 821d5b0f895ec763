import { addEntity, createWorld } from 'bitecs'
import { action, addBehavior, compileTree, createBehaviorSystem, RUNNING } from 'hordetree'
import { documentOf } from './trees.ts'

export const range = (length) => Array.from({ length }, (_, index) => index)

export const spread = (counts) => Math.max(...counts) - Math.min(...counts)

/** A world with three trees of one leaf. `tick` returns the passes that it made, each as `{ eid, dt }`. */
export function horde(backend, { onTick, onStop, ...options } = {}) {
  const world = createWorld()
  const system = createBehaviorSystem(world, options)
  let passes
  const work = action({
    tick(_, eid, _params, ctx) {
      const status = onTick?.(eid)
      passes.push({ eid, dt: ctx.dt })
      return status ?? RUNNING
    },
    stop: (_, eid, _params, _aborted, { dt }) => onStop?.(eid, dt),
  })
  const trees = range(3).map((kind) =>
    compileTree(documentOf('work', { name: `kind ${kind}` }), { nodes: { work }, backend }),
  )
  function spawn(agentOptions, kind = 0) {
    const eid = addEntity(world)
    addBehavior(world, eid, trees[kind], agentOptions)
    return eid
  }
  function tick(dt = 1) {
    passes = []
    system(world, dt)
    return passes
  }
  const ids = () => tick().map(({ eid }) => eid)
  return { world, spawn, tick, ids, run: (ticks) => range(ticks).map(ids) }
}
