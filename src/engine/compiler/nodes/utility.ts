import { allOf, beforeEachTick, effect } from '../../program/flow.ts'
import {
  add,
  and,
  binary,
  constant,
  equal,
  FALSE,
  inTurn,
  join,
  less,
  read,
  TermOp,
  write,
} from '../../program/terms.ts'
import { FAILURE } from '../../base/status.ts'
import { amount } from './amounts.ts'
import { AT_LEAST_ONE, builtIn } from './built-in.ts'
import { checkOneForEachChild, childColumn, choose, onFailure, unlessZero } from './choice.ts'

export const utilitySelector = builtIn({
  kind: 'composite',
  description: 'Scores its children on every tick, and tries them from the highest score down while they fail.',
  children: AT_LEAST_ONE,
  params: {
    scores: {
      type: 'list',
      of: { type: 'expression', result: 'number' },
      description: 'One for each child. A child runs only while its score is above 0.',
    },
    inertia: {
      type: 'number',
      min: 0,
      default: 0,
      description: "Added to the running child's score, to prevent dithering.",
    },
  },
  lower({ scores, inertia }, node) {
    checkOneForEachChild('scores', scores, node)
    const scratch = (): number => node.columns.addScratch()
    const running = childColumn(node, 'decider')
    const held = node.children.map(scratch)
    const [highest, best] = [scratch(), scratch()]

    const given = amount(inertia, 'inertia', node)
    const bonus = typeof inertia === 'number' ? given : binary(TermOp.Max, given, FALSE)
    const rescore = held.map((score, index) =>
      and(
        less(constant(0), write(score, scores[index] ?? FALSE)),
        equal(read(running), constant(index + 1)),
        write(score, add(read(score), bonus)),
      ),
    )
    const compare = held.map((score, index) =>
      and(less(read(highest), read(score)), inTurn(write(highest, read(score)), write(best, constant(index + 1)))),
    )
    const pick = join(TermOp.Then, [write(highest, FALSE), write(best, FALSE), ...compare, read(best)])
    const lanes = node.children.map((child, index) =>
      onFailure(unlessZero(scores[index] ?? FALSE, child), write(held[index], FALSE)),
    )
    return allOf(
      effect(write(running, FALSE)),
      beforeEachTick(
        join(TermOp.Then, rescore),
        choose(node, pick, { lanes, column: running, proceedOn: FAILURE, preempts: true }),
      ),
    )
  },
})
