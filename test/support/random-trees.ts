import fc from 'fast-check'
import { roundRobin } from '../../examples/round-robin.ts'
import { node } from './trees.ts'

export const ACTIONS = ['A', 'B', 'C', 'D', 'E', 'F']
export const CONDITIONS = ['P', 'Q', 'R']

const KEYS = ['a', 'b', 'c']
export const blackboard = Object.fromEntries(KEYS.map((name) => [name, { type: 'i32' }]))

export const ownNodes = { roundRobin }

/** Grows a tree from a seed. Building it by hand lets a parallel's counts and a guard's mode fit their surroundings. */
function grow(next, budget, kinds, parent) {
  const { dice, holds } = kinds
  const pick = (...choices) => choices[next(choices.length)]
  const seconds = () => pick(0, 0.1, 0.2, 0.35)
  if (budget <= 1) {
    const builtIn = () =>
      pick(node('wait', { seconds: seconds() }), node('succeed'), node('fail'), node('waitForEvent', { name: 'ping' }))
    return pick(
      node(pick(...ACTIONS)),
      node(pick(...ACTIONS)),
      node(pick(...ACTIONS)),
      node(pick(...CONDITIONS)),
      builtIn(),
    )
  }
  if (holds && next(4) === 0) {
    const type = pick('uninterruptible', 'windDown')
    const count = type === 'windDown' ? 2 : 1
    return node(type, ...Array.from({ length: count }, () => grow(next, Math.floor((budget - 1) / count), kinds, type)))
  }
  const observes = parent === 'selector' && next(2) === 0
  if (observes || next(5) < 2) {
    const when = `${pick('', '!')}${pick(...CONDITIONS)}()`
    const [type, params] = observes
      ? ['guard', { when, abort: pick('lowerPriority', 'both') }]
      : pick(
          ['guard', { when, abort: pick('self', 'none') }],
          [pick('invert', 'forceSuccess', 'forceFailure', 'repeatUntilFailure'), {}],
          ['repeat', pick({}, { times: next(4) })],
          ['retry', pick({}, { attempts: next(4) })],
          [pick('delay', 'timeout'), { seconds: seconds() }],
          ['cooldown', { seconds: seconds(), after: pick('success', 'start', 'end'), name: pick(undefined, 'rest') }],
          ['semaphore', { name: 'token', permits: 1 + next(2) }],
          ['service', { run: 'Scan', seconds: seconds() }],
          ...(dice
            ? [
                ['chance', { probability: 0.6 }],
                ['throttle', { seconds: 2.5 }],
              ]
            : []),
          ['limit', { times: next(5) }],
        )
    return node(type, params, grow(next, budget - 1, kinds, type))
  }
  const count = 1 + next(Math.min(budget - 1, 5))
  const threshold = () => pick('all', 'one', 1 + next(count))
  const [type, params] = pick(
    ['sequence', {}],
    ['selector', {}],
    [pick('sequence', 'selector', 'roundRobin', 'memorySequence'), {}],
    [pick('reactiveSequence', 'reactiveSelector'), pick({}, { preempt: 'beforeStart' }, { preempt: 'afterTick' })],
    ['utilitySelector', { scores: Array.from({ length: count }, () => pick(...KEYS)), inertia: pick(0, 1.5) }],
    count <= 2 && next(2) === 0
      ? ['ifElse', { when: `${pick(...CONDITIONS)}()`, recheck: pick(true, false) }]
      : [
          'switch',
          { key: pick(...KEYS), cases: [2, 0, 3, 1, 4].slice(0, count - next(2)), recheck: pick(true, false) },
        ],
    ...(dice ? [[pick('randomSelector', 'shuffledSequence'), {}]] : []),
    ['parallel', { success: threshold(), failure: threshold() }],
  )
  return node(
    type,
    params,
    ...Array.from({ length: count }, () => grow(next, Math.floor((budget - 1) / count), kinds, type)),
  )
}

/** Whole numbers below a bound, from a seed. */
export function sequenceFrom(seed) {
  let state = seed
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0
    return Math.floor(((state >>> 0) / 2 ** 32) * bound)
  }
}

/** With `dice`, the nodes that draw random numbers are used too. The model does not have those. Half the trees hold halts up. */
export const trees = (most, { dice = false } = {}) =>
  fc
    .tuple(fc.noBias(fc.integer()), fc.integer({ min: 2, max: most }))
    .map(([seed, size]) =>
      node(
        'sequence',
        node('check', { when: "event('ping') || true" }),
        grow(sequenceFrom(seed), size, { dice, holds: seed % 2 === 0 }),
      ),
    )

const TICKS = 24

const lettersFor = (types, letters) =>
  fc.record(
    Object.fromEntries(
      types.map((type) => [type, fc.string({ unit: fc.constantFrom(...letters), minLength: TICKS, maxLength: TICKS })]),
    ),
  )

const eachTick = (arbitrary) =>
  fc.record(Object.fromEntries(Array.from({ length: TICKS }, (_, index) => [index + 1, arbitrary])))

export const scripts = fc.record({
  dt: fc.constant(0.1),
  ticks: fc.constant(TICKS),
  actions: lettersFor(ACTIONS, ['R', 'R', 'S', 'F']),
  conditions: lettersFor(CONDITIONS, ['S', 'F']),
  services: fc.constant(['Scan']),
  set: eachTick(fc.record(Object.fromEntries(KEYS.map((name) => [name, fc.constantFrom(0, 1, 2, 3)])))),
  events: eachTick(fc.constantFrom([], [], ['ping'])),
})
