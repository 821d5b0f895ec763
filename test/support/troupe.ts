import { addEntity, createWorld, getAllEntities, removeEntity } from 'bitecs'
import {
  action,
  addBehavior,
  agentKey,
  compileTree,
  condition,
  createBehaviorSystem,
  FAILURE,
  getActivePath,
  getStatus,
  hasBehavior,
  RUNNING,
  sendEvent,
  service,
  setTickInterval,
  SUCCESS,
} from 'hordetree'
import { ACTIONS, blackboard, CONDITIONS, ownNodes, sequenceFrom } from './random-trees.ts'
import { documentOf } from './trees.ts'

const KEYS = { ...blackboard, foe: { type: 'entity' }, word: { type: 'string' }, heat: { type: 'f64', scope: 'group' } }

export const troupeDocument = (root) => documentOf(root, { blackboard: KEYS })

/** Depends on nothing but its arguments, so that a restored world needs nothing beside the engine's state. */
const choose = (...numbers) =>
  sequenceFrom(numbers.reduce((sum, number) => Math.imul(sum + number, 0x9e3779b1) >>> 3, 7))(1000)

/** Several agents on a random tree, whose leaves use state, dice and time, and write down all that they do. */
export function troupe(document, { backend, ...options } = {}) {
  const log = []
  const nodes = { ...ownNodes, Scan: service({ run: (_, eid) => void log.push(`scan ${eid}`) }) }
  for (const [index, name] of CONDITIONS.entries())
    nodes[name] = condition({ test: (_, eid, _params, { now }) => choose(index, eid, Math.round(now * 10)) < 600 })
  for (const name of ACTIONS) {
    nodes[name] = action({
      params: { tag: { type: 'string', default: '' } },
      state: { left: 'f32' },
      start(_, eid, { tag }, ctx) {
        ctx.state.left = ctx.random() * 0.6
        log.push(`start ${eid} ${tag}`)
      },
      tick(_, eid, { tag }, ctx) {
        log.push(`tick ${eid} ${tag}`)
        return (ctx.state.left -= ctx.dt) > 0 ? RUNNING : ctx.random() < 0.7 ? SUCCESS : FAILURE
      },
      stop: (_, eid, { tag }, aborted) => void log.push(`${aborted ? 'halt' : 'stop'} ${eid} ${tag}`),
    })
  }
  const compile = (source) => {
    const tagged = source.nodes.map((node) =>
      ACTIONS.includes(node.type) ? { ...node, params: { tag: node.id } } : node,
    )
    return compileTree({ ...source, nodes: tagged }, { nodes, backend })
  }
  const world = createWorld()
  const system = createBehaviorSystem(world, options)
  const tree = compile(document)
  const agents = () =>
    getAllEntities(world)
      .filter((eid) => hasBehavior(world, eid))
      .sort((a, b) => a - b)
  const spawn = (group) => addBehavior(world, addEntity(world), tree, { group })

  /** What happens around a tick follows from its number alone. With `churn`, agents come, go and change their intervals. */
  function tick(number, { churn = false } = {}) {
    const all = agents()
    const anyone = (salt) => all[choose(salt, number) % all.length]
    for (const eid of all) {
      for (const [index, key] of ['a', 'b', 'c'].entries())
        agentKey(world, tree, key, 'i32').set(eid, choose(index, eid, number >> 2) % 4)
      if (choose(eid, number) < 200) sendEvent(world, eid, 'ping')
    }
    agentKey(world, tree, 'foe', 'entity').set(anyone(1), anyone(2))
    agentKey(world, tree, 'word', 'string').set(anyone(3), `é${number}`)
    if (churn && number % 3 === 0) setTickInterval(world, anyone(4), 1 + (choose(number) % 3))
    if (churn && number % 4 === 1) removeEntity(world, anyone(5))
    if (churn && number % 3 === 2) spawn(choose(number) % 40)
    system(world, 0.1)
    const leaves = (eid) =>
      getActivePath(world, eid)
        .filter(({ type }) => ACTIONS.includes(type))
        .map(({ id }) => id)
    const views = agents().map((eid) => [
      eid,
      getStatus(world, eid),
      leaves(eid),
      agentKey(world, tree, 'foe', 'entity').get(eid),
      agentKey(world, tree, 'word', 'string').get(eid),
    ])
    return { events: log.splice(0), views }
  }
  return {
    world,
    tree,
    log,
    compile,
    agents,
    populate: (count = 6) => Array.from({ length: count }, (_, index) => spawn(index % 2)),
    run: (from, to, how) => Array.from({ length: to - from }, (_, index) => tick(from + index, how)),
  }
}
