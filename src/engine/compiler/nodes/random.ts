import { allOf, effect, opposite, test, type Flow } from '../../program/flow.ts'
import {
  add,
  and,
  constant,
  FALSE,
  join,
  less,
  multiply,
  not,
  or,
  RANDOM,
  read,
  TermOp,
  TRUE,
  write,
  type Term,
} from '../../program/terms.ts'
import { FAILURE } from '../../base/status.ts'
import { amount, finiteAmount, uncheckedAmount } from './amounts.ts'
import { AT_LEAST_ONE, builtIn, type Amount, type Lowering } from './built-in.ts'
import { checkOneForEachChild, childColumn, choose, onFailure, unlessZero } from './choice.ts'

/** A selector that draws each next child, by weight, from those that have not failed since it was entered. */
function tryInRandomOrder(children: readonly Flow[], given: readonly Amount[], node: Lowering): Flow {
  const weights = given.map(uncheckedAmount)
  const checks = given.flatMap((weight) => (typeof weight === 'number' ? [] : finiteAmount(weight, 'weights', node)))
  const { columns } = node
  const picked = childColumn(node, 'picked')
  const tried = children.map((_, child) => node.state('tried', 'u8', { child }))
  const [sum, drawn] = [columns.addScratch(), columns.addScratch()]
  const addsUpPastDraw = (index: number): Term =>
    and(
      not(read(tried[index])),
      less(constant(0), weights[index]),
      less(read(drawn), write(sum, add(read(sum), weights[index]))),
    )

  // The first round only adds the weights up. The second adds them in the same order, so it is sure to pass the draw.
  const draw = join(TermOp.Then, [
    ...checks,
    write(sum, FALSE),
    ...children.map((_, index) => addsUpPastDraw(index)),
    write(drawn, multiply(RANDOM, read(sum))),
    write(sum, FALSE),
    join(
      TermOp.Or,
      children.map((_, index) => and(addsUpPastDraw(index), constant(index + 1))),
    ),
  ])
  const lanes = children.map((child, index) =>
    onFailure(unlessZero(weights[index], child), join(TermOp.Then, [write(tried[index], TRUE), write(picked, FALSE)])),
  )
  return allOf(
    effect(
      join(
        TermOp.Then,
        [picked, ...tried].map((column) => write(column, FALSE)),
      ),
    ),
    choose(node, or(read(picked), write(picked, draw)), { lanes, proceedOn: FAILURE }),
  )
}

export const randomSelector = builtIn({
  kind: 'composite',
  description: 'Tries its children in a random order while they fail, resuming at the running one.',
  children: AT_LEAST_ONE,
  params: {
    weights: {
      type: 'list',
      of: { type: 'number', min: 0 },
      optional: true,
      description: 'How likely each child is to be drawn next. Equal by default. A child with weight 0 never runs.',
    },
  },
  lower({ weights }, node) {
    if (weights) checkOneForEachChild('weights', weights, node)
    return tryInRandomOrder(
      node.children,
      node.children.map((_, index) => weights?.[index] ?? 1),
      node,
    )
  },
})

export const shuffledSequence = builtIn({
  kind: 'composite',
  description: 'Runs its children in a random order while they succeed, resuming at the running one.',
  children: AT_LEAST_ONE,
  lower: (_, node) =>
    opposite(
      tryInRandomOrder(
        node.children.map(opposite),
        node.children.map(() => 1),
        node,
      ),
    ),
})

export const chance = builtIn({
  kind: 'decorator',
  description: 'Runs its child with some probability, and otherwise fails.',
  params: { probability: { type: 'number', min: 0, max: 1, description: 'From 0 to 1. Rolled once on each entry.' } },
  lower: ({ probability }, node) =>
    allOf(
      test(less(RANDOM, amount(probability, 'probability', node))),
      unlessZero(uncheckedAmount(probability), node.children[0]),
    ),
})
