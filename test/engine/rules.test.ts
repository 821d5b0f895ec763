import { readFileSync } from 'node:fs'
import { dryRun } from 'hordetree/testing'
import { describe, expect, test } from 'vitest'
import { modelRun } from '../support/model.ts'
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
    [{}, 'If it is yours, list it in the script'],
  ])('refuses the script %j', (script, message) => {
    expect(() => dryRun(documentOf('A'), { dt: 1, ticks: 1, ...script })).toThrow(message)
  })
})
