import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { dryRun } from 'hordetree/testing'
import { describe, expect, test } from 'vitest'
import { modelRun } from '../support/model.ts'
import { blackboard, CONDITIONS, ownNodes, scripts, trees } from '../support/random-trees.ts'
import { BACKENDS, documentOf, dryRunner, lines, node } from '../support/trees.ts'

const cases = readFileSync(new URL('../data/rules.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))

describe.each(BACKENDS)('%s', (backend) => {
  const run = dryRunner(backend)

  test.each(cases)('case %#: $about', ({ document, script, trace }) => {
    expect(dryRun(document, script, { backend })).toEqual(trace)
  })

  test('at 60 Hz a one-second wait ends exactly 60 ticks after it began, each time', () => {
    const trace = run(node('wait', { seconds: 1 }), { dt: 1 / 60, ticks: 61 * 100 })
    const ends = trace.flatMap(({ status }, tick) => (status === 'success' ? [tick] : []))
    expect(ends).toEqual(Array.from({ length: 100 }, (_, round) => round * 61 + 60))
  })

  test.each([
    ['sequence', 'success'],
    ['reactiveSequence', 'success'],
    ['parallel', 'success'],
    ['selector', 'failure'],
    ['reactiveSelector', 'failure'],
  ])('an empty %s gives %s', (type, status) => {
    expect(run(type, { ticks: 1 })).toEqual([{ status, events: [] }])
  })

  test('each use of a subtree has its own state', () => {
    const once = documentOf(node('limit', { times: 1 }, 'A'), { name: 'once' })
    const use = node('subtree', { tree: 'once' })
    const runWithOnce = dryRunner(backend, { subtrees: [once] })
    expect(lines(runWithOnce(node('selector', use, use), { ticks: 3, actions: { A: 'S' } }))).toEqual([
      'success: start A, tick A, stop A',
      'success: start A, tick A, stop A',
      'failure:',
    ])
  })

  test('a tree 200 nodes deep runs', () => {
    let root = node('A')
    for (let depth = 1; depth < 200; depth++) root = node(['reactiveSelector', 'repeat', 'parallel'][depth % 3], root)
    expect(lines(run(root, { ticks: 2, actions: { A: 'R' } }))).toEqual(['running: start A, tick A', 'running: tick A'])
  })

  test.each(['sequence', 'reactiveSequence', 'parallel'])('a %s of 600 children runs as the rules say', (type) => {
    const root = node('repeat', node(type, ...Array.from({ length: 599 }, () => 'A'), 'B'))
    const script = { dt: 1, ticks: 4, actions: { A: 'SSRS', B: 'RRSS' }, conditions: {} }
    expect(run(root, script)).toEqual(modelRun(root, script))
  })
})

test.each([
  { size: 14, numRuns: 1000 },
  { size: 60, numRuns: 500 },
  { size: 400, numRuns: 60 },
  { size: 4000, numRuns: 20 },
])('both back ends follow the rules on random trees of up to $size nodes', ({ size, numRuns }) => {
  fc.assert(
    fc.property(trees(size), scripts, (root, script) => {
      const expected = lines(modelRun(root, script))
      for (const backend of BACKENDS) {
        expect(lines(dryRun(documentOf(root, { blackboard }), script, { backend, nodes: ownNodes }))).toEqual(expected)
      }
    }),
    { seed: size, numRuns },
  )
})

// Random trees seldom have a lane that is too long for one generated function.
test('they do so where a lane spans several functions, also with loops and observers across them', () => {
  const observed = (tree, index) =>
    node('guard', { when: `${CONDITIONS[index % CONDITIONS.length]}()`, abort: 'lowerPriority' }, tree)
  const filler = (type) => Array.from({ length: 70 }, () => node(type))
  fc.assert(
    fc.property(
      fc.array(trees(10), { minLength: 5, maxLength: 5 }),
      scripts,
      fc.boolean(),
      (parts, script, observes) => {
        const branches = parts.map((part) => node('sequence', ...filler('succeed'), part, ...filler('succeed')))
        const root = node('repeat', { times: 3 }, node('selector', ...(observes ? branches.map(observed) : branches)))
        const trace = dryRun(documentOf(root, { blackboard }), script, { backend: 'generated', nodes: ownNodes })
        expect(lines(trace)).toEqual(lines(modelRun(root, script)))
      },
    ),
    { seed: 2, numRuns: 60 },
  )
})

test('the back ends draw the same random numbers', () => {
  fc.assert(
    fc.property(trees(40, { dice: true }), scripts, fc.integer(), (root, script, seed) => {
      const [generated, interpreted] = BACKENDS.map((backend) =>
        dryRun(documentOf(root, { blackboard }), script, { backend, seed, nodes: ownNodes }),
      )
      expect(generated).toEqual(interpreted)
    }),
    { seed: 1, numRuns: 300 },
  )
})

describe('dryRun', () => {
  test('scripted leaves take any params and arguments', () => {
    const root = node('guard', { when: 'Near(3, "x")' }, node('Walk', { speed: 2 }))
    const script = { dt: 1, ticks: 1, actions: { Walk: 'R' }, conditions: { Near: 'S' } }
    expect(lines(dryRun(documentOf(root), script))).toEqual(['running: start Walk, tick Walk'])
  })

  test.each([
    [{ actions: { A: 'SX' } }, 'only the letters S, F and R'],
    [{ conditions: { A: 'R' } }, 'only the letters S and F'],
    [{ actions: { A: 'S' }, conditions: { A: 'S' } }, 'both as an action and as a condition'],
    [{ actions: { A: 'S' }, ticks: -1 }, '"ticks" must be a whole number'],
    [{ action: {} }, 'Did you mean "actions"?'],
    [{ actions: { A: 'S' }, set: { 0: {} } }, 'Ticks count from 1'],
    [{ actions: { A: 'S' }, set: { 1: { hp: 1 } } }, 'The tree has no key "hp"'],
    [{ actions: { A: 'S' }, events: { 1: ['go'] } }, 'never mentions the event "go"'],
    [{}, 'There is no node type "A"'],
  ])('refuses the script %j', (script, message) => {
    expect(() => dryRun(documentOf('A'), { dt: 1, ticks: 1, ...script })).toThrow(message)
  })
})
