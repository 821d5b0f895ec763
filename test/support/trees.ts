import { addEntity, createWorld } from 'bitecs'
import { action, addBehavior, compileTree, createBehaviorSystem, RUNNING, TreeError } from 'hordetree'
import { dryRun } from 'hordetree/testing'

export const BACKENDS = ['generated', 'interpreter'] as const

/** `node('wait', { seconds: 1 })`, `node('sequence', 'A', node(…))`. A string is a leaf of that type. */
export function node(type, ...rest) {
  const params = typeof rest[0] === 'object' && !('children' in rest[0]) ? rest.shift() : undefined
  return { type, params, children: rest.map((child) => (typeof child === 'string' ? node(child) : child)) }
}

/** A node's id is its type, with a number from the second of a type on. */
export function documentOf(root, { name = 'test', blackboard } = {}) {
  const nodes = []
  const counts = new Map()
  function add({ type, params, children }) {
    counts.set(type, (counts.get(type) ?? 0) + 1)
    const entry = { id: counts.get(type) === 1 ? type : `${type}${counts.get(type)}`, type, ...(params && { params }) }
    nodes.push(entry)
    if (children.length > 0) entry.children = children.map(add)
    return entry.id
  }
  const rootId = add(typeof root === 'string' ? node(root) : root)
  return { version: 1, name, root: rootId, ...(blackboard && { blackboard }), nodes }
}

/** A bitECS world with a system and a compiled tree. */
export function stage(root, { nodes = {}, backend, blackboard, subtrees = [], ...options } = {}) {
  const world = createWorld()
  const system = createBehaviorSystem(world, options)
  const tree = compileTree(documentOf(root, { blackboard }), { nodes, backend, subtrees })
  return {
    world,
    tree,
    tick: (dt = 1) => system(world, dt),
    spawn: (which = tree) => {
      const eid = addEntity(world)
      addBehavior(world, eid, which)
      return eid
    },
  }
}

/** Dry runs on one back end, at a second for each tick unless the script says otherwise. */
export const dryRunner = (backend, options) => (root, script, blackboard) =>
  dryRun(documentOf(root, { blackboard }), { dt: 1, ...script }, { backend, ...options })

/** An action that writes its events to `log`, then calls the matching hook. It runs forever unless `tick` says otherwise. */
export function logged(log, name, hooks = {}) {
  return action({
    start(world, eid) {
      log.push(`start ${name} ${eid}`)
      hooks.start?.(world, eid)
    },
    tick(world, eid) {
      log.push(`tick ${name} ${eid}`)
      return hooks.tick?.(world, eid) ?? RUNNING
    },
    stop(world, eid, _params, aborted) {
      log.push(`${aborted ? 'halt' : 'stop'} ${name} ${eid}`)
      hooks.stop?.(world, eid)
    },
  })
}

export function problemsOf(load) {
  try {
    load()
  } catch (error) {
    if (error instanceof TreeError) return error.problems
    throw error
  }
  throw new Error('Expected a TreeError.')
}

/** Each tick as one line: `running: start A, tick A`. */
export const lines = (trace) => trace.map(({ status, events }) => `${status}: ${events.join(', ')}`.trim())
