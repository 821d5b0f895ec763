import { keyExpression, literalExpression } from '../expressions/expression.ts'
import { applyBinary } from '../expressions/operators.ts'
import type { KeyType } from '../../base/document.ts'
import { readKeyValue } from '../../format/read-key.ts'
import type { Reporter } from '../../format/reporter.ts'
import { countOf, quote } from '../../base/wording.ts'
import type { Variable } from '../../program/columns.ts'
import { allOf, effect, type Flow } from '../../program/flow.ts'
import { and, constant, equal, FALSE, join, read, TermOp, write, type Term } from '../../program/terms.ts'
import { AT_LEAST_ONE, builtIn, type Lowering } from './built-in.ts'
import { childColumn, choose } from './choice.ts'

const RECHECK = {
  type: 'boolean',
  default: true,
  literal: true,
  description: 'Whether to test again on every tick, and halt the running child when the answer changes.',
} as const

/** Runs the child of the first true test; else a further child, if there is one. */
function firstThatHolds(tests: readonly Term[], recheck: boolean, node: Lowering): Flow {
  const otherwise = constant(node.children.length > tests.length ? tests.length + 1 : 0)
  const choice = join(TermOp.Or, [...tests.map((test, index) => and(test, constant(index + 1))), otherwise])
  if (recheck) return choose(node, choice)
  const chosen = childColumn(node, 'chosen')
  return allOf(effect(write(chosen, choice)), choose(node, read(chosen)))
}

export const ifElse = builtIn({
  kind: 'composite',
  description: 'Runs its first child if an expression is true. Otherwise it runs its second, or fails if it has none.',
  children: { min: 1, max: 2 },
  params: { when: { type: 'expression', result: 'boolean', description: 'The expression to test.' }, recheck: RECHECK },
  lower: ({ when, recheck }, node) => firstThatHolds([when], recheck, node),
})

export const SWITCHABLE: readonly KeyType[] = ['enum', 'i32', 'bool', 'string']

function caseTest(key: Variable, raw: unknown, seen: Set<unknown>, report: Reporter, node: Lowering): Term {
  const [value] = readKeyValue(raw, key, report) ?? []
  if (value === undefined) return FALSE
  if (seen.has(value)) report.error(`The case ${quote(raw)} is listed twice.`)
  seen.add(value)
  const held = keyExpression(key)
  if (typeof value === 'number' && 'term' in held) return equal(held.term, constant(value))
  const comparison = applyBinary('==', held, literalExpression(value), node.names, report)
  return comparison && 'term' in comparison ? comparison.term : FALSE
}

export const switchOnKey = builtIn({
  kind: 'composite',
  description:
    "Runs the child whose case equals a key's value. Any other value runs an extra last child, or fails if there is none.",
  children: AT_LEAST_ONE,
  params: {
    key: { type: 'key', description: 'An enum, i32, bool or string key.' },
    cases: { type: 'list', of: { type: 'scalar' }, description: 'A value for each child, in order.' },
    recheck: RECHECK,
  },
  lower({ key, cases, recheck }, node) {
    const report = node.report.at('params')
    const spare = node.children.length - cases.length
    if (spare !== 0 && spare !== 1) {
      const counts = `${countOf(cases.length, 'case')} and ${countOf(node.children.length, 'child', 'children')}`
      report.at('cases').error(`There are ${counts}. Give a child for each case, and at most one more.`)
    }
    if (!SWITCHABLE.includes(key.type)) {
      report.at('key').error(`A switch needs an enum, i32, bool or string key, but ${quote(key.name)} is ${key.type}.`)
      return firstThatHolds([], recheck, node)
    }
    const seen = new Set<unknown>()
    return firstThatHolds(
      cases.map((raw, index) => caseTest(key, raw, seen, report.at('cases', index), node)),
      recheck,
      node,
    )
  },
})
