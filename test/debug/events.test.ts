import { addEntity, createWorld } from 'bitecs'
import fc from 'fast-check'
import {
  action,
  addBehavior,
  compileTree,
  condition,
  createBehaviorSystem,
  FAILURE,
  hashState,
  RUNNING,
  sendEvent,
  service,
  SUCCESS,
} from 'hordetree'
import { attachDebugger } from 'hordetree/debug'
import { expect, test } from 'vitest'
import { runMayhem } from '../support/mayhem.ts'
import { modelRun } from '../support/model.ts'
import { ACTIONS, blackboard, CONDITIONS, ownNodes, scripts, trees } from '../support/random-trees.ts'
import { BACKENDS, documentOf, node } from '../support/trees.ts'
import { troupe, troupeDocument } from '../support/troupe.ts'

const STATUSES = { S: SUCCESS, F: FAILURE, R: RUNNING }
const KINDS = ['entry', 'success', 'failure', 'halt']

/** One agent that follows a script, as the model does. */
function scripted(root, script, backend) {
  let index = 0
  const nodes = { ...ownNodes, Scan: service({ run() {} }) }
  for (const name of ACTIONS) nodes[name] = action({ tick: () => STATUSES[script.actions[name][index]] })
  for (const name of CONDITIONS) nodes[name] = condition({ test: () => script.conditions[name][index] === 'S' })
  const document = documentOf(root, { blackboard })
  const world = createWorld()
  const system = createBehaviorSystem(world)
  const eid = addEntity(world)
  addBehavior(world, eid, compileTree(document, { nodes, backend }))
  const debug = attachDebugger(world)
  const expected = Array.from({ length: script.ticks }, () => [])
  modelRun(root, script, (place, kind, tick) =>
    expected[tick].push({ tree: 'test', node: document.nodes[place].id, kind }),
  )
  function prepare(number) {
    index = number
    for (const [name, value] of Object.entries(script.set[index + 1])) debug.setKey(eid, name, value)
    for (const name of script.events[index + 1]) sendEvent(world, eid, name)
  }
  function tick(number, dt = script.dt) {
    prepare(number)
    system(world, dt)
  }
  return { debug, eid, document, expected, prepare, tick }
}

test.each(BACKENDS)("every node's events are those of the naive model, on the %s back end", (backend) => {
  fc.assert(
    fc.property(trees(40), scripts, (root, script) => {
      const { debug, eid, expected, tick } = scripted(root, script, backend)
      debug.trace(eid)
      for (const index of expected.keys()) tick(index)
      expect(debug.timeline().map(({ events }) => events)).toEqual(expected)
    }),
    { seed: 1, numRuns: 250 },
  )
})

test.each(BACKENDS)("so are the crowd's counts and times, on the %s back end", (backend) => {
  fc.assert(
    fc.property(trees(40), scripts, (root, script) => {
      const { debug, eid, document, expected, tick } = scripted(root, script, backend)
      debug.watchCrowd(true)
      const [entries, enteredOn] = [new Map(), new Map()]
      // Rates cover all of the first two seconds.
      for (let index = 0; index < 19; index++) {
        tick(index)
        for (const { node, kind } of expected[index]) {
          if (kind === 'entry') {
            enteredOn.set(node, index)
            entries.set(node, (entries.get(node) ?? 0) + 1)
          } else enteredOn.delete(node)
        }
        const seen = debug.crowd().nodes.map(({ tree, node, agents, entriesPerSecond }) => {
          const rows = debug.agentsIn({ tree, node }).agents
          const ages = rows.map((row) => [row.entity, Math.round(row.seconds / script.dt)])
          return [node, agents, Math.round(entriesPerSecond * (index + 1) * script.dt), ages].join()
        })
        expect(seen).toEqual(
          document.nodes.map(({ id }) => {
            const ages = enteredOn.has(id) ? [[eid, index - enteredOn.get(id)]] : []
            return [id, ages.length, entries.get(id) ?? 0, ages].join()
          }),
        )
      }
    }),
    { seed: 2, numRuns: 150 },
  )
})

test('a breakpoint for any agent pauses on exactly the ticks on which the model has its event', () => {
  fc.assert(
    fc.property(trees(20), scripts, fc.nat(), fc.constantFrom(...KINDS), (root, script, pick, on) => {
      const { debug, document, expected, tick } = scripted(root, script, 'generated')
      const { id } = document.nodes[pick % document.nodes.length]
      debug.addBreakpoint({ tree: 'test', node: id, on })
      for (const [index, events] of expected.entries()) {
        tick(index)
        const count = events.filter(({ node, kind }) => node === id && kind === on).length
        expect([debug.isPaused, debug.hit ? debug.hit.others + 1 : 0]).toEqual([count > 0, count])
        debug.resume()
      }
    }),
    { seed: 3, numRuns: 200 },
  )
})

test.each(BACKENDS)(
  'with everything on, agents do just what they do with nothing attached, on the %s back end',
  (backend) => {
    fc.assert(
      fc.property(trees(30, { dice: true }), fc.nat(), fc.boolean(), (root, pick, isForAll) => {
        const document = troupeDocument(root)
        const options = { backend, ...(pick % 3 === 0 && { budget: { agents: 4 } }) }
        const [plain, watched] = [troupe(document, options), troupe(document, options)]
        plain.populate()
        watched.populate()
        const debug = attachDebugger(watched.world)
        const refs = document.nodes.map(({ id }) => ({ tree: 'test', node: id }))
        debug.watchCrowd(true)
        debug.onPauseChange(() => debug.isPaused && debug.resume())
        for (const [index, ref] of refs.slice(0, 8).entries()) {
          const when = "P() && a > 1 || event('ping')"
          debug.addBreakpoint({ ...ref, on: KINDS[(index + pick) % 4], when, entity: isForAll ? undefined : 2 })
        }
        for (let tick = 0; tick < 16; tick++) {
          const agents = watched.agents()
          if (tick % 5 === 0 && tick < 13) debug.trace(agents[pick % agents.length])
          if (tick === 13) debug.detach()
          if (tick < 13) for (const ref of refs) debug.why(agents[tick % agents.length], ref)
          const [expected, seen] = [plain, watched].map((each) => each.run(tick, tick + 1, { churn: true }))
          expect([seen, hashState(watched.world)]).toEqual([expected, hashState(plain.world)])
        }
      }),
      { seed: 4, numRuns: 60 },
    )
  },
)

test('under any mischief agents act the same, and each entry of a node has one end, inside those of its parent', () => {
  fc.assert(
    fc.property(trees(30, { dice: true }), fc.integer(), fc.constantFrom(...BACKENDS), (root, seed, backend) => {
      let debug
      const watched = runMayhem([root], seed, backend, (world) => {
        debug = attachDebugger(world)
        debug.watchCrowd(true)
        debug.trace(1 + (seed & 7))
        debug.onPauseChange(() => debug.isPaused && debug.resume())
        if (seed & 8) debug.addBreakpoint({ tree: 'test', node: 'sequence', on: 'halt', when: 'P()' })
      })
      expect(watched).toEqual(runMayhem([root], seed, backend))

      const { nodes } = documentOf(node('reactiveSequence', 'count', root))
      const open = new Set()
      const isOpen = (id) => open.has(id)
      const faults = debug
        .timeline()
        .flatMap(({ events }) => events)
        .filter(({ node: id, kind }) => {
          if (kind !== 'entry') return !open.delete(id) || nodes.find((each) => each.id === id).children?.some(isOpen)
          const parent = nodes.find(({ children }) => children?.includes(id))
          return open.size === open.add(id).size || (parent && !isOpen(parent.id))
        })
      expect([faults, [...open]]).toEqual([[], []])
    }),
    { seed: 5, numRuns: 250 },
  )
})

test('an action that has nothing in its way starts if all stays as it is', () => {
  let checked = 0
  fc.assert(
    fc.property(trees(30), scripts, fc.nat(10), (root, given, last) => {
      // On the tick after the question no time passes, conditions and keys are new, and every action runs.
      const actions = Object.entries(given.actions).map(([name, letters]) => [name, `${letters.slice(0, last + 1)}R`])
      const script = { ...given, ticks: last + 2, actions: Object.fromEntries(actions) }
      const { debug, eid, document, tick, prepare } = scripted(root, script, 'interpreter')
      for (let index = 0; index <= last; index++) tick(index)
      prepare(last + 1)
      const free = document.nodes
        .filter(({ type }) => ACTIONS.includes(type))
        .map(({ id }) => ({ tree: 'test', node: id }))
        .filter((ref) => !debug.why(eid, ref).isRunning && debug.why(eid, ref).obstacles.length === 0)
      debug.trace(eid)
      tick(last + 1, 0)
      checked += free.length
      expect(debug.timeline()[0].events).toEqual(expect.arrayContaining(free.map((ref) => ({ ...ref, kind: 'entry' }))))
    }),
    { seed: 6, numRuns: 600 },
  )
  expect(checked).toBeGreaterThan(100)
})
