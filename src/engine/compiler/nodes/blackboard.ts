import { assignment } from '../expressions/expression.ts'
import { effect, test } from '../../program/flow.ts'
import { TRUE } from '../../program/terms.ts'
import { builtIn } from './built-in.ts'

export const check = builtIn({
  kind: 'condition',
  description: 'Succeeds if an expression is true, else fails.',
  params: { when: { type: 'expression', result: 'boolean', description: 'The expression to test.' } },
  lower: ({ when }) => test(when),
})

export const set = builtIn({
  kind: 'action',
  description: 'Stores the value of an expression in a blackboard key, and succeeds.',
  params: {
    key: { type: 'key', description: 'The key to change.' },
    value: { type: 'expression', result: 'any', description: 'Its new value.' },
  },
  lower: ({ key, value }, node) =>
    effect(assignment(key, value, node.names, node.report.at('params', 'value')) ?? TRUE),
})
