import b3 from 'behavior3js'
import fc from 'fast-check'
import { importTrees } from 'hordetree/import'
import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { runImported } from '../../support/imports.ts'
import { BACKENDS } from '../../support/trees.ts'
import { node, textOf, treeOf } from './exports.ts'

const TICKS = 14
const STATUSES = { S: b3.SUCCESS, F: b3.FAILURE, R: b3.RUNNING }
const NAMES = { [b3.SUCCESS]: 'success', [b3.FAILURE]: 'failure', [b3.RUNNING]: 'running' }
const ACTIONS = ['A', 'B', 'C', 'D']
const CONDITIONS = ['X', 'Y']
const custom_nodes = [
  ...ACTIONS.map((name) => ({ name, category: 'action' })),
  ...CONDITIONS.map((name) => ({ name, category: 'condition' })),
]

beforeAll(() => {
  vi.useFakeTimers({ toFake: ['Date'] })
  // Its Repeater reads the statuses from a global.
  vi.stubGlobal('b3', b3)
})
afterAll(() => vi.useRealTimers().unstubAllGlobals())

/** A tick a second. `statusOf(name, tick)` gives a leaf's letter. */
function runTheirs(json, statusOf, ticks = TICKS) {
  const trace = []
  let events = []
  const leaf = (base, name) =>
    b3.Class(base, {
      tick() {
        if (base === b3.Action) events.push(`tick ${name}`)
        return STATUSES[statusOf(name, trace.length)]
      },
    })
  const tree = new b3.BehaviorTree()
  tree.load(
    json,
    Object.fromEntries([
      ...ACTIONS.map((name) => [name, leaf(b3.Action, name)]),
      ...CONDITIONS.map((name) => [name, leaf(b3.Condition, name)]),
    ]),
  )
  const blackboard = new b3.Blackboard()
  while (trace.length < ticks) {
    events = []
    vi.setSystemTime(trace.length * 1000)
    const status = NAMES[tree.tick({}, blackboard)]
    trace.push({ status, events })
  }
  return trace
}

const runOurs = (imported, script, backend) =>
  runImported(imported, { ticks: TICKS, ...script }, { backend }).map(({ status, events }) => ({
    status,
    events: events.filter((event) => event.startsWith('tick')),
  }))

const lettersOf = (letters) => fc.string({ unit: fc.constantFrom(...letters), minLength: TICKS, maxLength: TICKS })
const scriptsFor = (names, letters) => fc.record(Object.fromEntries(names.map((name) => [name, lettersOf(letters)])))
const scripts = fc.record({ actions: scriptsFor(ACTIONS, 'SFRR'), conditions: scriptsFor(CONDITIONS, 'SF') })

// Between two ticks, since behavior3 wants a time to be exceeded, and we only reached.
const milliseconds = fc.constantFrom(500, 1500, 2500)
const { branch } = fc.letrec((tie) => ({
  leaf: fc.oneof(
    { weight: 8, arbitrary: fc.constantFrom(...ACTIONS, ...CONDITIONS).map((name) => node(name)) },
    { weight: 1, arbitrary: fc.constantFrom('Succeeder', 'Failer', 'Runner').map((name) => node(name)) },
    { weight: 1, arbitrary: milliseconds.map((time) => node('Wait', { milliseconds: time })) },
  ),
  branch: fc
    .tuple(
      fc.constantFrom('Sequence', 'Priority', 'MemSequence', 'MemPriority'),
      fc.array(tie('any'), { minLength: 1, maxLength: 4 }),
    )
    .map(([name, children]) => node(name, ...children)),
  decorator: fc
    .tuple(fc.constantFrom('Inverter', 'Inverter', 'Repeater', 'RepeatUntilFailure', 'RepeatUntilSuccess'), tie('any'))
    .map(([name, child]) => node(name, name === 'Inverter' ? {} : { maxLoop: 1 }, child)),
  any: fc.oneof({ maxDepth: 4, depthSize: 'medium' }, tie('leaf'), tie('branch'), tie('branch'), tie('decorator')),
}))

test('a tree that imports without a warning does exactly what behavior3js does', () => {
  const counts = { silent: 0, differing: 0 }
  for (const [root, script] of fc.sample(fc.tuple(branch, scripts), { seed: 3, numRuns: 300 })) {
    const json = treeOf(root, { custom_nodes })
    const imported = importTrees(textOf(json))
    const theirs = runTheirs(json, (name, tick) => (script.actions[name] ?? script.conditions[name])[tick])
    if (imported.warnings.length > 0) {
      counts.differing += Number(JSON.stringify(runOurs(imported, script)) !== JSON.stringify(theirs))
      continue
    }
    counts.silent++
    for (const backend of BACKENDS)
      expect({ json, trace: runOurs(imported, script, backend) }).toEqual({ json, trace: theirs })
  }
  // Neither the warnings nor their absence is idle.
  expect(counts.silent).toBeGreaterThan(100)
  expect(counts.differing).toBeGreaterThan(0)
})

test.each(['RepeatUntilFailure', 'RepeatUntilSuccess', 'Repeater'])(
  '%s runs its child as often as behavior3js does, but over several ticks',
  (name) => {
    const isRepeater = name === 'Repeater'
    const loops = fc.constantFrom(2, 3, 2.5, '4', ...(isRepeater ? [] : [0, -1]))
    const property = fc.property(loops, lettersOf('SFR'), (maxLoop, start) => {
      // The child's results by run, with an end for each loop.
      const results = `${start.slice(0, 8)}SFSFSF`
      const json = treeOf(node(name, { maxLoop }, node('A')), { custom_nodes })
      const untilEnd = (trace) => trace.slice(0, trace.findIndex(({ status }) => status !== 'running') + 1)
      let run = 0
      const theirs = untilEnd(runTheirs(json, () => (results + 'SF'.repeat(run))[run++]))
      const ours = untilEnd(runOurs(importTrees(textOf(json)), { actions: { A: results } }))
      expect(ours.flatMap(({ events }) => events)).toEqual(theirs.flatMap(({ events }) => events))
      expect(ours.at(-1).status).toBe(isRepeater ? 'success' : theirs.at(-1).status)
    })
    fc.assert(property, { seed: 3, numRuns: 60 })
  },
)

test('MaxTime cuts its child off in the tick in which behavior3js does', () => {
  const json = treeOf(node('MaxTime', { maxTime: 2500 }, node('A')), { custom_nodes })
  const theirs = runTheirs(json, () => 'R')
  expect(theirs[3].status).toBe('failure')
  expect(runOurs(importTrees(textOf(json)), { actions: { A: 'R' } })).toEqual(theirs)
})

test.each([
  ['Limiter', node('Limiter', { maxLoop: 2 }, node('A')), { A: 'S' }, /never limits/],
  ['a late success', node('MaxTime', { maxTime: 500 }, node('A')), { A: 'RS' }, /runs out/],
  ['Error', node('Priority', node('Error'), node('A')), { A: 'S' }, /ERROR/],
  ['a decorator with no child', node('Priority', node('Inverter'), node('A')), { A: 'S' }, /no child/],
  ['a Wait of 0', node('Wait'), {}, /takes a tick/],
  [
    'an interrupted MemSequence',
    node('Priority', node('A'), node('MemSequence', node('B'), node('C'))),
    { A: 'FRF', B: 'S', C: 'R' },
    /keep its place/,
  ],
])('%s does differ from behavior3js, as its warning says', (_, root, actions, warning) => {
  const json = treeOf(root, { custom_nodes })
  const imported = importTrees(textOf(json))
  expect(imported.warnings.map(({ message }) => message)).toEqual([expect.stringMatching(warning)])
  const theirs = runTheirs(json, (name, tick) => actions[name][tick] ?? actions[name].at(-1))
  expect(runOurs(imported, { actions })).not.toEqual(theirs)
})
