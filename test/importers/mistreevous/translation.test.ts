import { importTrees } from 'hordetree/import'
import { describe, expect, test } from 'vitest'
import { importFiles } from '../../../src/importers/import-trees.ts'
import { importChecked, mainOf, outline, runImported, stubNodes, warningsOf } from '../../support/imports.ts'

const importBody = (body) => importChecked(`root {\n${body}\n}`)
const outlineOf = (imported) => outline(mainOf(imported))
const warning = (line, words) => expect.stringMatching(new RegExp(`^${line}: .*${words}`))

test.each([
  ['race { action [A] flip { action [B] } }', 'parallel{"success":"one","failure":"all"}(A, invert(B))'],
  [
    'succeed { fail { condition [P, 1, "x", true] } }',
    'forceSuccess(forceFailure(P{"arg1":1,"arg2":"x","arg3":true}))',
  ],
  ['repeat { retry { wait } }', 'repeat(retry(repeat(succeed)))'],
  ['action [A] while(P) until(Q) then succeed', 'reactiveSequence(P, reactiveSelector(Q, A))'],
  ['action [A] exit(Out) step(Each) entry(In)', 'sequence(In, reactiveSequence(Each, Out(A)))'],
  ['sequence while(P) { condition [Q] wait [0] action [A] }', 'reactiveSequence(P, sequence(Q, wait{"seconds":0}, A))'],
  ['sequence { action [sequence] action [__proto__] action [a.b] }', 'Sequence(sequence, __proto__, a.b)'],
  ['action [A, "C:\\new // \\"x", -0]', 'A{"arg1":"C:\\\\new // \\"x","arg2":0}'],
])('translates %s without a warning', (body, expected) => {
  const imported = importBody(body)
  expect(outlineOf(imported)).toBe(expected)
  expect(imported.warnings).toEqual([])
})

test.each([
  ['wait [250, 1500]', 'wait{"seconds":0.25,"upTo":1.5}', 'one step sooner'],
  ['retry [3, 3] { action [A] }', 'retry{"attempts":3}(A)', 'one later'],
  ['sequence until(P) { action [A] action [B] }', 'reactiveSequence(invert(P), sequence(A, B))', 'asked once a step'],
  ['action [Say, "\\"hi\\""]', 'Say{"arg1":"\\"hi\\""}', 'keeps the backslash'],
  ['action [Find, "a/*b*/c"]', 'Find{"arg1":"a/*b*/c"}', 'cuts the comment'],
  ['action [Tint, 0xff]', 'Tint{"arg1":255}', 'as 0'],
  ['action [See, Infinity]', 'See{"arg1":1.7976931348623157e+308}', 'nearest finite'],
  ['action [Aim, null, 2]', 'Aim{"arg1":null,"arg2":2}', 'undefined'],
  ['sequence { action [Say, 1] action [Say, "a"] }', 'sequence(Say{"arg1":"1"}, Say{"arg1":"a"})', 'gets the text'],
  ['flip entry(Log) { action [Log] }', 'sequence(Log_callback, invert(Log))', 'another role'],
  ['branch [Elsewhere]', 'Elsewhere', 'defined elsewhere'],
])('translates %s with a warning', (body, expected, words) => {
  const imported = importBody(body)
  expect(outlineOf(imported)).toBe(expected)
  expect(warningsOf(imported)).toEqual([warning(2, words)])
})

describe('chance', () => {
  /** How many ticks each run of the tree took. */
  const lengthsOfRuns = (trace) =>
    trace
      .map(({ status }) => (status === 'running' ? 'r' : 'e '))
      .join('')
      .split(' ')
      .slice(0, -1)
      .map(({ length }) => length)

  test('a lotto runs one child by weight, and fails with it', () => {
    const imported = importBody('lotto [3, 1, 0] { action [A] action [B] action [C] }')
    const trace = runImported(imported, { ticks: 2000, actions: { A: 'F', B: 'S', C: 'S' } })
    const runs = trace.map(({ status, events }) => `${status} ${events.join()}`)
    expect(new Set(runs)).toEqual(new Set(['failure start A,tick A,stop A', 'success start B,tick B,stop B']))
    expect(runs.filter((run) => run.startsWith('failure')).length / runs.length).toBeCloseTo(0.75, 1)
    expect(warningsOf(imported)).toEqual([warning(2, 'weight of 0')])
  })

  test('a lotto stays with its running child', () => {
    const trace = runImported(importBody('lotto { action [A] action [B] }'), { ticks: 30, actions: { A: 'R', B: 'R' } })
    expect(new Set(trace.slice(1).flatMap(({ events }) => events))).toEqual(new Set([trace[0].events[1]]))
  })

  test.each([
    ['repeat', 'S'],
    ['retry', 'F'],
  ])('%s draws each count of its range', (type, A) => {
    const trace = runImported(importBody(`${type} [2, 4] { action [A] }`), { ticks: 300, actions: { A } })
    expect(new Set(lengthsOfRuns(trace))).toEqual(new Set([2, 3, 4]))
  })

  test('a wide range is thinned out, and a huge count lowered', () => {
    const imported = importBody('repeat [1, 9999999999] { action [A] }')
    const counts = mainOf(imported).nodes.flatMap(({ params }) => params?.value ?? [])
    expect([counts.length, counts[0], counts.at(-1)]).toEqual([20, '1', '2147483647'])
    expect(warningsOf(imported)).toEqual([warning(2, 'one later'), warning(2, 'lowered'), warning(2, '20 values')])
  })
})

describe('branches', () => {
  test('properties reach subtrees through those that do not use them, and take types from literals', () => {
    const imported = importChecked(
      `root [Inner] { lotto { action [Chop, $tree, $体力, $lotto1] action [Chop, "oak"] } }
       root [Outer] { branch [Inner] }
       root { branch [Outer] while(Has, $体力) exit(Out, $__proto__) }`,
      { fileName: 'ai/jack.mdsl' },
    )
    expect(imported.trees.map(({ name }) => name)).toEqual(['jack', 'Inner', 'Outer'])
    expect(Object.entries(mainOf(imported).blackboard).map(([name, { type }]) => `${name} ${type}`)).toEqual([
      'tree string',
      '体力 object',
      'lotto1 object',
      '__proto__ object',
    ])
    expect(outlineOf(imported)).toContain('subtree{"tree":"Outer","tree-2":{"key":"tree"},"体力":{"key":"体力"}')
    expect(Object.keys(imported.trees[1].blackboard)).toEqual(['tree-2', '体力', 'lotto1', 'lotto1_'])
  })

  test("a named root's guards and callbacks apply, with a warning", () => {
    const imported = importChecked('root { branch [Sub] }\nroot [Sub] while(P) { action [A] }')
    expect(runImported(imported, { ticks: 2, actions: { A: 'R' }, conditions: { P: 'SF' } })[1]).toEqual({
      status: 'failure',
      events: ['halt A'],
    })
    expect(warningsOf(imported)).toEqual([warning(2, 'Mistreevous skips')])
  })

  test('a branch can have guards and callbacks', () => {
    const imported = importChecked('root { branch [Sub] entry(In) until(P) then succeed } root [Sub] { action [A] }')
    const script = { ticks: 2, actions: { A: 'R' }, conditions: { P: 'FS' }, services: ['In'] }
    expect(runImported(imported, script)).toEqual([
      { status: 'running', events: ['run In', 'start A', 'tick A'] },
      { status: 'success', events: ['halt A'] },
    ])
  })

  test('an empty root becomes an action where it is used', () => {
    const imported = importChecked('root { branch [Later] }\nroot [Later] {}')
    expect(stubNodes(imported).Later.kind).toBe('action')
    expect(warningsOf(imported)).toEqual([warning(1, 'empty or defined elsewhere'), warning(2, 'empty')])
  })

  test("a branch never means its own file's main root", () => {
    const named = importChecked('root { branch [Hunt] } root [Hunt] { action [A] }', { fileName: 'Hunt.mdsl' })
    expect([named.main, outlineOf(named)]).toEqual(['Hunt-2', 'subtree{"tree":"Hunt"}'])
    expect(outlineOf(importChecked('root { branch [Hunt] }', { fileName: 'Hunt.mdsl' }))).toBe('Hunt')
  })

  test("files use each other's trees, and their own first", () => {
    const imported = importFiles([
      { fileName: 'Job.json', text: '{ "type": "root", "child": { "type": "branch", "ref": "Rest" } }' },
      { fileName: 'shared.mdsl', text: 'root [Rest] { action [Sit] }' },
      { fileName: 'base.mdsl', text: 'root { sequence { branch [Job] branch [Rest] } } root [Rest] { action [Lie] }' },
    ])
    const [{ events }] = runImported(imported, { ticks: 1, actions: { Sit: 'S', Lie: 'S' } })
    expect([imported.main, ...events.filter((event) => event.startsWith('tick'))]).toEqual([
      'base',
      'tick Sit',
      'tick Lie',
    ])
  })

  test('a cycle is named, and is an error only if the main tree reaches it', () => {
    const circle = 'root [A] { branch [B] }\nroot [B] { branch [A] }\n'
    expect(() => importTrees(`${circle}root { branch [A] }`)).toThrow(/2:12.*cycle: "A" → "B" → "A"/)
    expect(() => importTrees(circle)).toThrow('cycle')
    expect(warningsOf(importChecked(`${circle}root { wait }`))).toEqual([warning(2, 'cycle.*does not reach')])
  })
})
