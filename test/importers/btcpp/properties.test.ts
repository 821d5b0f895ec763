import fc from 'fast-check'
import { importTrees } from 'hordetree/import'
import { expect, test } from 'vitest'
import { importChecked, mainOf, runImported, stubNodes } from '../../support/imports.ts'
import { runModel, xmlOf, type Node } from './model.ts'
import { codeOf, evaluate, matches, Thrown, type Expression } from './script-model.ts'
import { models, tree, version4 } from './xml.ts'

const TICKS = 10
const oneOf = fc.constantFrom
const rarely = (arbitrary) => fc.oneof({ weight: 7, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary })
const sometimes = (arbitrary) => fc.oneof({ weight: 3, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary })
const filled = (record) => Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined))

/** Each kind is a tag, the least and most children, and arbitrary ports. */
function trees(kinds, tests, steps) {
  const conditions = fc.record({
    ...Object.fromEntries(['_skipIf', '_while'].map((name) => [name, sometimes(tests)])),
    ...Object.fromEntries(['_successIf', '_failureIf'].map((name) => [name, rarely(tests)])),
    ...Object.fromEntries(['_onSuccess', '_onFailure', '_post'].map((name) => [name, rarely(steps)])),
  })
  const below = (depth) => {
    const child = depth > 0 ? below(depth - 1) : fc.constant(undefined)
    const fitting = kinds.filter(([, least]) => depth > 0 || least === 0)
    return fc.oneof(
      ...fitting.map(([tag, minLength, maxLength, ports = {}]) =>
        fc
          .tuple(fc.record(ports), conditions, fc.array(child, { minLength, maxLength }))
          .map(([given, more, children]) => ({ tag, attributes: filled({ ...given, ...more }), children })),
      ),
    )
  }
  return below(3) as fc.Arbitrary<Node>
}

/** Gives each subtree's use an ID, and lists their trees. */
function subtreesOf(node: Node, found: string[] = []) {
  for (const child of node.children) subtreesOf(child, found)
  if (node.tag !== 'SubTree') return found
  node.attributes.ID = `Sub${found.length}`
  found.push(tree(node.attributes.ID, xmlOf(node.children[0])))
  return found
}

const PACE = /once a tick|no longer pauses|simulation's time/

test('a tree runs as in BehaviorTree.CPP or, where a warning names a fault of that, as it would without the fault', () => {
  const tests = oneOf('a', '!a', 'b', 'n > 1', 'n == 0 || b', 'a && n != 2')
  const kinds = [
    ...['A', 'B', 'C', 'D'].map((tag) => [tag, 0, 0]),
    ['ScriptCondition', 0, 0, { code: tests }],
    ...['Sequence', 'Fallback', 'ReactiveSequence', 'ReactiveFallback', 'SequenceWithMemory'].map((tag) => [tag, 1, 3]),
    ...['Inverter', 'ForceSuccess', 'ForceFailure', 'KeepRunningUntilFailure'].map((tag) => [tag, 1, 1]),
    ...['IfThenElse', 'WhileDoElse', 'TryCatch'].map((tag) => [tag, 2, 3]),
    ['Parallel', 1, 4],
    ['Parallel', 2, 4, { success_count: oneOf('1', '2', '-1', '-2'), failure_count: oneOf('1', '2', '-1') }],
    ['ParallelAll', 2, 3, { max_failures: oneOf('1', '2', '-1') }],
    ['Repeat', 1, 1, { num_cycles: oneOf('1', '3', '-1') }],
    ['RetryUntilSuccessful', 1, 1, { num_attempts: oneOf('1', '3', '-1') }],
    ['Delay', 1, 1, { delay_msec: oneOf('1000') }],
    ['SubTree', 1, 1, { _autoremap: oneOf('true') }],
    ['Switch2', 3, 3, { variable: oneOf('{n}'), case_1: oneOf('1'), case_2: oneOf('2') }],
    ['RunOnce', 1, 1, { then_skip: oneOf('true', 'false') }],
    ['Precondition', 1, 1, { if: tests, else: oneOf('SUCCESS', 'FAILURE', 'SKIPPED', 'RUNNING') }],
  ]
  const letters = fc.string({ unit: oneOf('S', 'F', 'R'), minLength: TICKS, maxLength: TICKS })
  const actions = fc.record({ A: letters, B: letters, C: letters, D: letters })
  const values = fc.record({ a: fc.boolean(), b: fc.boolean(), n: fc.nat(2) }, { requiredKeys: [] })
  const changes = fc.array(values, { minLength: TICKS, maxLength: TICKS })
  const steps = oneOf('a = !a', 'b = !b', 'n += 1', 'n = 0')
  let unwarned = 0
  fc.assert(
    fc.property(trees(kinds, tests, steps), actions, changes, (root, given, byTick) => {
      const subtrees = subtreesOf(root).join('')
      const result = importTrees(version4(xmlOf(root), subtrees))
      const { blackboard = {} } = mainOf(result)
      const known = (record) => Object.fromEntries(Object.entries(record).filter(([name]) => name in blackboard))
      const set = Object.fromEntries(byTick.map((record, at) => [at + 1, known(record)]))
      const script = { ticks: TICKS, actions: given, set }
      const isWarned = result.warnings.some(({ message }) => !PACE.test(message))
      if (!isWarned) unwarned++
      const found = runImported(result, script, { backend: 'interpreter' })
      // A root that is skipped has no status to compare.
      const expected = runModel(root, script, isWarned).map((entry, at) => ({
        ...entry,
        status: entry.status ?? found[at].status,
      }))
      expect([xmlOf(root), subtrees, found]).toEqual([xmlOf(root), subtrees, expected])
    }),
    { seed: 1, numRuns: 400 },
  )
  expect(unwarned).toBeGreaterThan(150)
})

const NUMBERS = ['0', '1', '2', '5', '0.1', '0.2', '0.3', '-1', 'true', 'false']
const TEXTS = ['1', '1.0', '5', '05', '10', '0.3', 'true', 'x']
const literal = oneOf(...NUMBERS, ...TEXTS.map((text) => `'${text}'`))
const threeLiterals = fc.record({ p: literal, q: literal, r: literal })
const declarations = (literals) => Object.entries<string>(literals).map(([name, code]) => `${name} := ${code}`)
const valuesOf = (literals) =>
  Object.fromEntries(Object.entries<string>(literals).map(([name, code]) => [name, evaluate(code, {})]))

test("scripts give BehaviorTree.CPP's values, whatever types they mix", () => {
  const comparison = oneOf('==', '!=', '<', '<=', '>', '>=')
  const { any } = fc.letrec<{ any: Expression }>((tie) => ({
    any: fc.oneof(
      { maxDepth: 2 },
      fc.oneof(oneOf('p', 'q', 'r'), oneOf('p', 'q', 'r'), literal),
      fc.tuple(tie('any'), comparison, tie('any')),
      fc.tuple(tie('any'), comparison, tie('any'), comparison, tie('any')),
      fc.tuple(tie('any'), oneOf('+', '-', '*', '&&', '||'), tie('any')),
      fc.tuple(tie('any'), oneOf('?'), tie('any'), oneOf(':'), tie('any')),
      fc.tuple(oneOf('!'), tie('any')),
    ),
  }))
  let compared = 0
  for (const [literals, expression] of fc.sample(fc.tuple(threeLiterals, any), {
    seed: 1,
    numRuns: 600,
  })) {
    let value
    try {
      value = evaluate(expression, valuesOf(literals))
    } catch (error) {
      if (error instanceof Thrown) continue
      throw error
    }
    const spelled = typeof value === 'string' ? `'${value}'` : value
    const xml = `<Sequence><Script code="${declarations(literals).join('; ')}; out := ${codeOf(expression)}"/>
      <ScriptCondition code="out == ${spelled} == ${codeOf(expression, true)}"/></Sequence>`
    const result = importTrees(version4(xml))
    if (result.stubs.includes('Script')) continue
    compared++
    expect([xml, runImported(result, { ticks: 1 }, { nodes: stubNodes(result) })[0].status]).toEqual([xml, 'success'])
  }
  expect(compared).toBeGreaterThan(250)
})

test('a switch takes the child that it takes in BehaviorTree.CPP', () => {
  const text = oneOf(...TEXTS, '0', 'false')
  const label = fc.oneof(text, text, oneOf('{q}', '{r}'))
  fc.assert(
    fc.property(threeLiterals, fc.option(text), label, label, (literals, stored, ...labels) => {
      const { p, ...others } = literals
      const first = stored ? `<SetBlackboard output_key="p" value="${stored}"/>` : `<Script code="p := ${p}"/>`
      const xml = `<Sequence>${first}<Script code="${declarations(others).join('; ')}"/>
        <Switch2 variable="{p}" case_1="${labels[0]}" case_2="${labels[1]}"><A/><B/><C/></Switch2></Sequence>`
      const keys = { ...valuesOf(literals), ...(stored && { p: stored }) }
      const at = labels.findIndex((each) => matches(keys.p, each[0] === '{' ? keys[each[1]] : each))
      const result = importTrees(version4(xml))
      // A name that is compared with a number is an enum's, whose value is in no file.
      fc.pre(!result.warnings.some(({ message }) => message.includes('enum')))
      const [{ events }] = runImported(result, { ticks: 1, actions: { A: 'S', B: 'S', C: 'S' } })
      expect(events[0]).toBe(`start ${'ABC'.at(at)}`)
    }),
    { seed: 1, numRuns: 300 },
  )
})

test('however keys of all types are mixed, the result compiles', () => {
  const name = oneOf('a', 'b', 'c', 'tree', '@a', 'RED')
  const term = fc.oneof(name, oneOf('1', '0.5', 'true', "'x'", "'2'", '-a', '!b', '5000000000'))
  const operator = oneOf('==', '!=', '<', '+', '/', '&&', '||', '..')
  const tests = fc.oneof(
    term,
    fc.tuple(term, operator, term).map((parts) => parts.join(' ')),
  )
  const steps = fc.tuple(name, oneOf(':=', '=', '+='), tests).map((parts) => parts.join(' '))
  const value = fc.oneof(
    name.map((each) => `{${each}}`),
    oneOf('', '1', '0.5', 'true', 'x', '-3', '5000000000', '{a.b}', '{=}'),
  )
  const kinds = [
    ...['Free', 'Typed'].map((tag) => [tag, 0, 0, { p: value, q: rarely(value), r: rarely(value) }]),
    ['SetBlackboard', 0, 0, { output_key: name, value }],
    ['UnsetBlackboard', 0, 0, { key: name }],
    ['Sleep', 0, 0, { msec: value }],
    ['Sequence', 2, 4],
    ['Repeat', 1, 1, { num_cycles: value }],
    ['Switch2', 3, 3, { variable: value, case_1: value, case_2: value }],
    ...['Int', 'String', 'Bool'].map((type) => [`BlackboardCheck${type}`, 1, 1, { value_A: value, value_B: value }]),
  ]
  const use = [
    'SubTree',
    0,
    0,
    { ID: oneOf('Sub', 'Gone'), a: value, tree: rarely(value), _autoremap: oneOf('0', '1') },
  ]
  const port = (portName) =>
    fc
      .tuple(oneOf('input', 'output', 'inout'), oneOf('int', 'double', 'bool', 'string', 'Pose', ''), value)
      .map(([way, type, fallback]) => `<${way}_port name="${portName}" type="${type}" default="${fallback}"/>`)
  fc.assert(
    fc.property(
      trees([...kinds, use, use], tests, steps),
      trees(kinds, tests, steps),
      port('p'),
      port('q'),
      port('a'),
      (main, sub, p, q, a) => {
        const declared = models(`<Action ID="Typed">${p}${q}</Action><SubTree ID="Sub">${a}</SubTree>`)
        expect(importChecked(version4(xmlOf(main), tree('Sub', xmlOf(sub)) + declared)).trees).toHaveLength(2)
      },
    ),
    { seed: 1, numRuns: 100 },
  )
})
