import fc from 'fast-check'
import { importTrees } from 'hordetree/import'
import { expect, test } from 'vitest'
import { importChecked, runImported } from '../../support/imports.ts'
import { runModel, xmlOf, type Node } from './model.ts'
import { models, tree, version4 } from './xml.ts'

const TICKS = 10
const oneOf = fc.constantFrom
const rarely = (arbitrary) => fc.oneof({ weight: 7, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary })
const filled = (record) => Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined))

/** Each kind is a tag, the least and most children, and arbitrary ports. */
function trees(kinds, tests, steps) {
  const conditions = fc.record({
    ...Object.fromEntries(['_skipIf', '_while', '_successIf', '_failureIf'].map((name) => [name, rarely(tests)])),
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

test('a tree without warnings runs as the rules of BehaviorTree.CPP say', () => {
  const tests = oneOf('a', '!a', 'b', 'n > 1', 'n == 0 || b', 'a && n != 2')
  const kinds = [
    ...['A', 'B', 'C', 'D'].map((tag) => [tag, 0, 0]),
    ['ScriptCondition', 0, 0, { code: tests }],
    ...['Sequence', 'Fallback', 'ReactiveSequence', 'ReactiveFallback'].map((tag) => [tag, 1, 3]),
    ...['Inverter', 'ForceSuccess', 'ForceFailure', 'KeepRunningUntilFailure'].map((tag) => [tag, 1, 1]),
    ...['IfThenElse', 'WhileDoElse'].map((tag) => [tag, 3, 3]),
    ['Switch2', 3, 3, { variable: oneOf('{n}'), case_1: oneOf('1'), case_2: oneOf('2') }],
    ['RunOnce', 1, 1, { then_skip: oneOf('true', 'false') }],
    ['Precondition', 1, 1, { if: tests, else: oneOf('SUCCESS', 'FAILURE', 'SKIPPED', 'RUNNING') }],
  ]
  const letters = fc.string({ unit: oneOf('S', 'F', 'R'), minLength: TICKS, maxLength: TICKS })
  const actions = fc.record({ A: letters, B: letters, C: letters, D: letters })
  const steps = oneOf('a = !a', 'b = !b', 'n += 1', 'n = 0')
  let compared = 0
  fc.assert(
    fc.property(trees(kinds, tests, steps), actions, (root, given) => {
      const result = importTrees(version4(xmlOf(root)))
      if (result.warnings.length > 0) return
      compared++
      const script = { ticks: TICKS, actions: given }
      const found = runImported(result, script, { backend: 'interpreter' })
      // A root that is skipped has no status to compare.
      const expected = runModel(root, script).map((entry, at) => ({
        ...entry,
        status: entry.status ?? found[at].status,
      }))
      expect(found).toEqual(expected)
    }),
    { seed: 1, numRuns: 400 },
  )
  expect(compared).toBeGreaterThan(150)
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
