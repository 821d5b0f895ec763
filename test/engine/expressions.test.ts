import fc from 'fast-check'
import { action, agentKey, condition, getStatus, readBlackboard, SUCCESS } from 'hordetree'
import { describe, expect, test } from 'vitest'
import { BACKENDS, node, problemsOf, stage } from '../support/trees.ts'

const blackboard = {
  health: { type: 'f32', default: 25 },
  ammo: { type: 'i32', default: 7 },
  armed: { type: 'bool', default: true },
  mood: { type: 'enum', values: ['calm', 'angry'], default: 'angry' },
  self: { type: 'entity' },
  nobody: { type: 'entity' },
  home: { type: 'vec3', default: [1, 2, 3] },
  away: { type: 'vec3', default: [3, 5, 9] },
  motto: { type: 'string', default: 'angry' },
  blank: { type: 'string' },
  cargo: { type: 'object' },
  体力: { type: 'f64', default: 3 },
}

const nodes = {
  between: condition({
    params: { value: { type: 'number' }, low: { type: 'number' }, high: { type: 'number', default: 100 } },
    test: (_world, _eid, { value, low, high }) => value >= low && value <= high,
  }),
  feels: condition({
    params: { mood: { type: 'enum', values: ['calm', 'angry'] } },
    test: (_w, _e, { mood }) => mood === 'angry',
  }),
  isMe: condition({ params: { who: { type: 'entity' } }, test: (_world, eid, { who }) => who === eid }),
  is: condition({ params: { answer: { type: 'boolean' } }, test: (_world, _eid, { answer }) => answer }),
  boom: condition({ test: () => JSON.parse('{') }),
  act: action({ tick: () => SUCCESS }),
}

function answer(when, backend) {
  const { world, tree, spawn, tick } = stage(node('guard', { when }, 'succeed'), { backend, blackboard, nodes })
  agentKey(world, tree, 'self', 'entity').set(spawn(), 1)
  tick()
  return getStatus(world, 1) === SUCCESS
}

describe.each(BACKENDS)('%s', (backend) => {
  test.each([
    'health / 100 < 0.3 && armed',
    '1 + 2 * 3 == 7 && (1 + 2) * 3 === 9 && 7 - 2 - 1 == 4 && ammo % 4 == 3 && ammo / 2 == 3.5',
    '-health < -24 && - -ammo == +7 && 1e3 >= 1000 && .5 <= 0.5',
    'armed == true && armed != false && (health > 1) == armed',
    'mood == "angry" && \'calm\' != mood',
    'self && !nobody && self != nobody',
    'home.x + home.y == home.z',
    '体力 == 3',
    'min(ammo, 9, health) == 7 && max(1, ammo) == 7 && abs(-ammo) == 7',
    'clamp(ammo, 0, 5) == 5 && clamp(ammo, 8, 9) == 8 && clamp(ammo, 0, 9) == 7',
    'distance(home, away) == 7',
    'motto == "angry" && motto == mood && motto != blank && motto && !blank && !cargo',
    '!event("ping")',
    'between(health, 20) && !between(health, -5, 20) && between(ammo * 2, ammo + 7, 28 / 2)',
    'feels(mood) && !feels("calm") && isMe(self) && !isMe(nobody)',
    'is(between(ammo + 1, 8) && is(!nobody))',
    'armed || boom()',
    '!(!armed && boom())',
    '0 / 0 != 0 / 0',
  ])('%s', (when) => {
    expect([answer(when, backend), answer(`!(${when})`, backend)]).toEqual([true, false])
  })

  test.each([
    ['a long sum', `${'1+'.repeat(2040)}1==2041`],
    ['deep parentheses', `${'('.repeat(500)}armed${')'.repeat(500)}`],
    ['many negations', `${'!'.repeat(1000)}armed`],
  ])('%s within the length limit', (_, when) => {
    expect(answer(when, backend)).toBe(true)
  })

  test('set copies vectors and entities, and takes enum names', () => {
    const keys = { ...blackboard, spot: { type: 'vec3' } }
    const sets = {
      blank: 'mood',
      motto: '"onward"',
      spot: 'home',
      nobody: 'self',
      mood: '"calm"',
      ammo: 'ammo / 2',
      armed: 'ammo > 3',
    }
    const root = node('sequence', ...Object.entries(sets).map(([key, value]) => node('set', { key, value })))
    const { world, tree, spawn, tick } = stage(root, { backend, blackboard: keys })
    agentKey(world, tree, 'self', 'entity').set(spawn(), 1)
    tick()
    expect(readBlackboard(world, 1)).toMatchObject({
      spot: { x: 1, y: 2, z: 3 },
      nobody: 1,
      blank: 'angry',
      motto: 'onward',
      mood: 'calm',
      ammo: 3,
      armed: false,
    })
  })

  test('set empties an entity or an object key with null', () => {
    const root = node(
      'sequence',
      node('set', { key: 'self', value: 'null' }),
      node('set', { key: 'cargo', value: 'null' }),
    )
    const { world, tree, spawn, tick } = stage(root, { backend, blackboard })
    agentKey(world, tree, 'self', 'entity').set(spawn(), 1)
    agentKey(world, tree, 'cargo', 'object').set(1, {})
    tick()
    expect(readBlackboard(world, 1)).toMatchObject({ self: undefined, cargo: undefined })
  })

  test('arithmetic agrees with JavaScript', () => {
    const OPERATIONS = {
      '+': (a, b) => a + b,
      '-': (a, b) => a - b,
      '*': (a, b) => a * b,
      '/': (a, b) => a / b,
      '%': (a, b) => a % b,
    }
    const { sum } = fc.letrec((tie) => ({
      sum: fc.oneof(
        { maxDepth: 5 },
        fc.constantFrom(['health', 25], ['ammo', 7], ['0', 0], ['-0', -0], ['0.1', 0.1], ['-3', -3]),
        fc
          .tuple(tie('sum'), fc.constantFrom(...Object.keys(OPERATIONS)), tie('sum'))
          .map(([a, op, b]) => [`(${a[0]} ${op} ${b[0]})`, OPERATIONS[op](a[1], b[1])]),
      ),
    }))
    fc.assert(
      fc.property(sum, ([value, expected]) => {
        const { world, spawn, tick } = stage(node('set', { key: '体力', value }), { backend, blackboard })
        spawn()
        let stored = 'refused'
        try {
          tick()
          stored = readBlackboard(world, 1).体力
        } catch (error) {
          if (!error.message.includes('cannot hold NaN')) throw error
        }
        expect(stored).toBe(Number.isNaN(expected) ? 'refused' : expected)
      }),
      { seed: 1, numRuns: 300 },
    )
  })
})

test.each([
  ['helth < 30', 'The blackboard has no key "helth". Did you mean "health"?'],
  ['health', 'Expected true or false, but found "health" (a number)'],
  ['health + armed > 1', 'Expected a number, but found "armed" (true or false)'],
  ['1 < ammo < 9', 'Expected a number, but found true or false'],
  ['mood == "angri"', '"mood" has no value "angri". Did you mean "angry"?'],
  ['mood == angry', "write 'angry' in quotes"],
  ['mood == 1', 'Expected one of the values of "mood"'],
  ['self == 1', '"self" (an entity) cannot be compared with 1'],
  ['self == null', 'Write "self" to ask whether it holds something, or "!self"'],
  ['home.w > 0', 'only by .x, .y or .z'],
  ['health.x > 0', 'has no fields'],
  ['armed and self', 'Write && for "and"'],
  ['armed & self', 'no operator "&". Did you mean "&&"?'],
  ['ammo = 3', 'To compare, write =='],
  ['armed ? 1 : 2', 'Expressions hold only'],
  ['(armed', 'is not an expression'],
  ['', 'The expression is empty'],
  ['1e999 > 0', 'cannot hold 1e999'],
  ['betwen(1, 2)', 'No condition is named "betwen". Did you mean "between"?'],
  ['boom', '"boom" is a condition, not a key'],
  ['min(1) > 0', 'min() takes at least 2 arguments, but is given 1'],
  ['distnce(home, away) > 0', 'Did you mean "distance"?'],
  ['distance(home, self) > 0', 'takes two vec2 keys or two vec3 keys'],
  ['event(motto)', "takes an event's name in quotes"],
  ['motto == 1', 'cannot be compared'],
  ['act()', '"act" is no condition'],
  ['between(1)', '"when.between().low" is missing'],
  ['between(1, 2, 3, 4)', 'takes 3 arguments, but is given 4'],
  ['between(armed, 2)', 'needs a key of type f32, f64 or i32, but "armed" is bool'],
  ['constructor.constructor("x")()', 'Only a registered condition can be called'],
  [' '.repeat(4097), 'over the limit of 4096'],
])('refuses at compile time: %#', (when, message) => {
  expect(problemsOf(() => answer(when))).toEqual([
    expect.objectContaining({ node: 'guard', message: expect.stringContaining(message) }),
  ])
})
