import { addEntity, createWorld, entityExists, query, removeEntity } from 'bitecs'
import {
  action,
  addBehavior,
  compileTree,
  condition,
  createBehaviorSystem,
  FAILURE,
  getStatus,
  hasBehavior,
  pauseBehavior,
  removeBehavior,
  resetBehavior,
  resumeBehavior,
  RUNNING,
  sendGroupEvent,
  service,
  setGroup,
  SUCCESS,
} from 'hordetree'
import { ACTIONS, blackboard, CONDITIONS, ownNodes, sequenceFrom } from './random-trees.ts'
import { documentOf, node } from './trees.ts'

/** Runs a world whose leaves spawn, despawn, swap trees, reset, pause, query and throw at random, and checks the ground rules. */
export function runMayhem(roots, seed, backend, onPopulated = () => {}) {
  const next = sequenceFrom(seed)
  const world = createWorld()
  const Tag = {}
  const log = []
  const open = new Map()
  const passes = new Map()
  const newcomers = new Set()
  const paused = new Set()
  const faults = []
  const system = createBehaviorSystem(world, { onError: (error) => log.push(`error ${error.node} ${error.entity}`) })
  const give = (eid) => {
    newcomers.add(eid)
    addBehavior(world, eid, compiled[next(compiled.length)], {
      group: next(2),
      values: { a: next(4), b: next(4), c: 1 },
    })
  }
  // bitECS frees an id twice if it is reused while its own removal is still under way.
  let removals = 0
  const despawn = (eid) => {
    newcomers.add(eid)
    removals++
    removeEntity(world, eid)
    removals--
  }

  let isCalm = false
  function mischief(self) {
    if (isCalm) return
    const victim = next(2) === 0 ? self : 1 + next(8)
    const choice = next(70)
    if (choice < 2 && removals === 0) give(addEntity(world, Tag))
    if (choice === 2) despawn(victim)
    if (choice === 3 && entityExists(world, victim)) give(victim)
    if (choice === 4) {
      newcomers.add(victim)
      removeBehavior(world, victim)
    }
    if (choice === 5) query(world, [Tag])
    if (choice === 6) throw new Error('on purpose')
    if (choice === 7) sendGroupEvent(world, next(2), 'ping')
    if (choice > 10 || choice < 8 || !hasBehavior(world, victim)) return
    if (choice === 8) resetBehavior(world, victim)
    if (choice === 9) setGroup(world, victim, next(2))
    if (choice === 10) {
      newcomers.add(victim)
      paused.add(victim)
      pauseBehavior(world, victim, { halt: true })
    }
  }
  function note(event, name, eid, change) {
    log.push(`${event} ${name} ${eid}`)
    if (!entityExists(world, eid)) faults.push(`${event} ${name} on dead entity ${eid}`)
    open.set(eid, (open.get(eid) ?? 0) + change)
  }
  const leaf = (name) =>
    action({
      state: { isOn: 'bool' },
      start(_world, eid, _params, ctx) {
        if (ctx.state.isOn) faults.push(`second start of ${name}`)
        ctx.state.isOn = true
        note('start', name, eid, 1)
        mischief(eid)
      },
      tick(_world, eid, _params, ctx) {
        if (!ctx.state.isOn) faults.push(`tick of ${name} without start`)
        note('tick', name, eid, 0)
        mischief(eid)
        return [RUNNING, RUNNING, SUCCESS, FAILURE][next(4)]
      },
      stop(_world, eid, _params, aborted, ctx) {
        if (!ctx.state.isOn) faults.push(`stop of ${name} without start`)
        ctx.state.isOn = false
        note(aborted ? 'halt' : 'stop', name, eid, -1)
        mischief(eid)
      },
    })
  const nodes = {
    ...ownNodes,
    Scan: service({ run: (_world, eid) => mischief(eid) }),
    count: condition({ test: (_world, eid) => Boolean(passes.set(eid, (passes.get(eid) ?? 0) + 1)) }),
    ...Object.fromEntries(ACTIONS.map((name) => [name, leaf(name)])),
    ...Object.fromEntries(
      CONDITIONS.map((name) => [
        name,
        condition({ test: (_world, eid, _params, ctx) => (eid + ctx.now + name.charCodeAt(0)) % 3 > 0 }),
      ]),
    ),
  }
  const compiled = roots.map((root) =>
    compileTree(documentOf(node('reactiveSequence', 'count', root), { blackboard }), { nodes, backend }),
  )

  for (let agent = 0; agent < 8; agent++) give(addEntity(world, Tag))
  onPopulated(world)
  for (let tick = 0; tick < 20; tick++) {
    const agents = [...query(world, [Tag])].filter((eid) => hasBehavior(world, eid))
    for (const eid of paused) if (hasBehavior(world, eid)) resumeBehavior(world, eid)
    paused.clear()
    passes.clear()
    newcomers.clear()
    system(world, 1)
    for (const eid of agents) if (!newcomers.has(eid) && !passes.has(eid)) faults.push(`${eid} was skipped`)
    for (const [eid, count] of passes) if (count > 1 || !agents.includes(eid)) faults.push(`${eid} ticked out of turn`)
  }
  isCalm = true
  for (const eid of Array.from(query(world, [Tag]))) despawn(eid)
  const queue = compileTree(documentOf(node('semaphore', { name: 'token' }, node('wait', { seconds: 9 }))))
  for (const group of [0, 1]) {
    const latecomers = [addEntity(world), addEntity(world)]
    for (const eid of latecomers) addBehavior(world, eid, queue, { group })
    system(world, 1)
    const admitted = latecomers.filter((eid) => getStatus(world, eid) === RUNNING).length
    if (admitted !== 1) faults.push(`group ${group} has ${admitted} permits`)
  }
  for (const [eid, count] of open) if (count !== 0) faults.push(`${eid} has ${count} starts without a stop`)
  return { log, faults }
}
