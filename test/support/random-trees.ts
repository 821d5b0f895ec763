import fc from 'fast-check'
import { composite, RUNNING } from 'hordetree'
import { node } from './trees.ts'

export const ACTIONS = ['A', 'B', 'C', 'D', 'E', 'F']
export const CONDITIONS = ['P', 'Q', 'R']

/** A user's composite: each run goes to the next child. */
export const takeTurns = composite({
  children: { min: 1 },
  state: { turn: 'i32' },
  tick(_world, _eid, _params, ctx) {
    const status = ctx.tickChild(ctx.state.turn)
    if (status !== RUNNING) ctx.state.turn = (ctx.state.turn + 1) % ctx.childCount
    return status
  },
})

/** Grows a tree from a seed. Building it by hand lets a parallel's counts and a guard's mode fit their surroundings. */
function grow(next, budget, parent) {
  const pick = (...choices) => choices[next(choices.length)]
  const seconds = () => pick(0, 0.1, 0.2, 0.35)
  if (budget <= 1) {
    const builtIn = () => pick(node('wait', { seconds: seconds() }), node('succeed'), node('fail'))
    return pick(
      node(pick(...ACTIONS)),
      node(pick(...ACTIONS)),
      node(pick(...ACTIONS)),
      node(pick(...CONDITIONS)),
      builtIn(),
    )
  }
  const observes = parent === 'selector' && next(2) === 0
  if (observes || next(5) < 2) {
    const when = `${pick('', '!')}${pick(...CONDITIONS)}()`
    const [type, params] = observes
      ? ['guard', { when, abort: pick('lowerPriority', 'both') }]
      : pick(
          ['guard', { when, abort: pick('self', 'none') }],
          [pick('invert', 'forceSuccess', 'forceFailure'), {}],
          ['repeat', pick({}, { times: next(4) })],
          ['retry', pick({}, { attempts: next(4) })],
          [pick('delay', 'timeout'), { seconds: seconds() }],
          ['cooldown', { seconds: seconds(), after: pick('success', 'start', 'end') }],
          ['limit', { times: next(5) }],
        )
    return node(type, params, grow(next, budget - 1, type))
  }
  const count = 1 + next(Math.min(budget - 1, 5))
  const threshold = () => pick('all', 'one', 1 + next(count))
  const [type, params] = pick(
    ['sequence', {}],
    ['selector', {}],
    [pick('sequence', 'selector', 'takeTurns'), {}],
    [pick('reactiveSequence', 'reactiveSelector'), pick({}, { preempt: 'beforeStart' }, { preempt: 'afterTick' })],
    ['parallel', { success: threshold(), failure: threshold() }],
  )
  return node(type, params, ...Array.from({ length: count }, () => grow(next, Math.floor((budget - 1) / count), type)))
}

/** Whole numbers below a bound, from a seed. */
export function sequenceFrom(seed) {
  let state = seed
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0
    return Math.floor(((state >>> 0) / 2 ** 32) * bound)
  }
}

export const trees = (most) =>
  fc
    .tuple(fc.noBias(fc.integer()), fc.integer({ min: 2, max: most }))
    .map(([seed, size]) => grow(sequenceFrom(seed), size))

const TICKS = 24

const lettersFor = (types, letters) =>
  fc.record(
    Object.fromEntries(
      types.map((type) => [type, fc.string({ unit: fc.constantFrom(...letters), minLength: TICKS, maxLength: TICKS })]),
    ),
  )

export const scripts = fc.record({
  dt: fc.constant(0.1),
  ticks: fc.constant(TICKS),
  actions: lettersFor(ACTIONS, ['R', 'R', 'S', 'F']),
  conditions: lettersFor(CONDITIONS, ['S', 'F']),
})
