import fc from 'fast-check'
import { action, condition, describeNodes, service, SUCCESS, validateTree } from 'hordetree'
import { dryRun } from 'hordetree/testing'
import { produce } from 'immer'
import { describe, expect, test } from 'vitest'
import { deleteKey, faultOfRenaming, renameKey } from '../../src/editor/model/keys/edit-keys.ts'
import { renameValue } from '../../src/editor/model/keys/enum-values.ts'
import { mapExpressionKeys } from '../../src/editor/model/keys/expression-keys.ts'
import { findKeyUses, keysUsedBy } from '../../src/editor/model/keys/key-uses.ts'
import { blackboard, ownNodes, scripts, trees } from '../support/random-trees.ts'
import { documentOf, node } from '../support/trees.ts'

const nodes = {
  ...ownNodes,
  over: condition({
    params: { value: { type: 'number' }, limit: { type: 'number' } },
    test: (_world, _eid, { value, limit }) => value > limit,
  }),
  scan: service({ params: { radius: { type: 'number', default: 1 } }, run() {} }),
  press: action({
    params: {
      say: { type: 'string', optional: true },
      button: { type: 'record', fields: { key: { type: 'string' } }, optional: true },
      steps: {
        type: 'list',
        of: { type: 'record', fields: { holds: { type: 'list', of: { type: 'number' } } } },
        default: [],
      },
    },
    tick: () => SUCCESS,
  }),
}
const types = new Map(describeNodes(nodes).map((summary) => [summary.type, summary]))

/** The key is the first document's. */
const renamed = (from, to, ...documents) => produce(documents, (all) => renameKey(from, to, all[0], all, types))
const errorsOf = (documents) =>
  documents.flatMap((each) => validateTree(each, { nodes, subtrees: documents })).filter((p) => p.severity === 'error')
const tree = (name, keys, root = 'succeed') => documentOf(root, { name, blackboard: keys })
const use = (name, params = {}) => node('subtree', { tree: name, ...params })

describe("in an expression's text", () => {
  test.each([
    ['x<3&&  !x', 'NEW<3&&  !NEW'],
    ['home.x + x.x + home . x + home?.x', 'home.x + NEW.x + home . x + home?.x'],
    ['x(x, x (x)) + (x)(1)', 'x(NEW, x (NEW)) + (x)(1)'],
    [`mood == 'x' || event("x") || 'it\\'s x' == x`, `mood == 'x' || event("x") || 'it\\'s x' == NEW`],
    ['xx + x2 + _x + $x + éx + xé + 2*x', 'xx + x2 + _x + $x + éx + xé + 2*NEW'],
    ['x > && (x', 'NEW > && (NEW'],
    ["x == 'x", "NEW == 'x"],
  ])('%s', (text, expected) => {
    expect(mapExpressionKeys(text, 'expression', (name) => (name === 'x' ? 'NEW' : name))).toBe(expected)
  })

  test('exponents and literals are no keys', () => {
    expect(mapExpressionKeys('1e5 + 1.e5 + .5e5 + e5 > 0 == true', 'expression', () => 'K')).toBe(
      '1e5 + 1.e5 + .5e5 + K > 0 == true',
    )
  })

  test("a service's name is no key, with or without parentheses", () => {
    const map = (text) => mapExpressionKeys(text, 'call', () => 'K')
    expect([' scan', 'scan(scan)'].map(map)).toEqual([' scan', 'scan(K)'])
  })
})

describe('uses', () => {
  const everyUse = (k) =>
    documentOf(
      node(
        'sequence',
        node('Guard', { when: `over(${k}, ${k} * 2)` }, node('wait', { seconds: { key: k } })),
        node('set', { key: k, value: { key: k } }),
        node('set', { key: { key: k }, value: `min(${k}, 1)` }),
        node('switch', { key: k, cases: [1] }, 'succeed'),
        node('utilitySelector', { scores: [1, `${k} / 2`] }, 'fail', 'fail'),
        node('service', { run: `scan(${k})`, seconds: 1 }, 'fail'),
        node('log', { message: 'n', keys: ['other', k] }),
        node('press', { say: 'n', button: { key: 'n' }, steps: [{ holds: [1, { key: k }] }] }),
        node('mystery', { text: 'n', deep: [{ in: { key: k } }], pair: { key: 'n', value: 1 } }),
        use('sub', { n: { key: k }, word: 'n' }),
      ),
      { blackboard: { first: { type: 'bool' }, [k]: { type: 'i32', default: 2 }, other: { type: 'f32' } } },
    )

  test('are found wherever a key can stand, once for each param', () => {
    const uses = findKeyUses(everyUse('n').nodes, types)
    expect([...uses.keys()]).toEqual(['n', 'other'])
    expect(uses.get('n').map(({ node, param }) => `${node.id}.${param}`)).toEqual([
      'Guard.when',
      'wait.seconds',
      'set.key',
      'set.value',
      'set2.key',
      'set2.value',
      'switch.key',
      'utilitySelector.scores',
      'service.run',
      'log.keys',
      'press.steps',
      'mystery.deep',
      'subtree.n',
    ])
  })

  test.each(['count', '__proto__', 'constructor'])(
    'all follow a renaming to %s and back, and nothing else moves',
    (to) => {
      const [there] = renamed('n', to, everyUse('n'))
      expect(JSON.stringify(there)).toBe(JSON.stringify(everyUse(to)))
      expect(JSON.stringify(renamed(to, 'n', there)[0])).toBe(JSON.stringify(everyUse('n')))
    },
  )

  test('a node without a use stays the same object', () => {
    const before = everyUse('n')
    const [after] = renamed('other', 'another', before)
    expect(after.nodes.filter((each, index) => each !== before.nodes[index]).map(({ id }) => id)).toEqual(['log'])
  })

  test('keysUsedBy gives the declared ones', () => {
    const document = everyUse('n')
    const some = [document.nodes.find(({ id }) => id === 'wait'), { id: 'x', type: 'check', params: { when: 'gone' } }]
    expect(keysUsedBy(some, document, types)).toEqual({ n: { type: 'i32', default: 2 } })
  })

  test("a game's node hides the built-in one of its name", () => {
    const hiding = describeNodes({ set: action({ params: { key: { type: 'string' } }, tick: () => SUCCESS }) })
    const given = new Map(hiding.map((summary) => [summary.type, summary]))
    expect(findKeyUses([{ id: 'a', type: 'set', params: { key: 'n' } }], given).size).toBe(0)
  })
})

describe('across trees', () => {
  const [own, shared] = [{ type: 'bool' }, { type: 'bool', scope: 'shared' }]
  const asks = (key) => node('check', { when: key })

  test("a subtree's key is renamed in what maps it, and the users' own keys are not", () => {
    const workspace = (k) => [
      tree('sub', { [k]: own }, asks(k)),
      tree('main', { on: own }, node('sequence', use('sub', { [k]: { key: 'on' } }), use('sub', { [k]: true }))),
      tree('other', { on: own }, use('main', { on: true })),
    ]
    expect(renamed('on', 'lit', ...workspace('on'))).toEqual(workspace('lit'))
  })

  test('a shared key is renamed in all the trees that share it', () => {
    const workspace = (k) => [
      tree('main', { [k]: shared }, use('sub')),
      tree('sub', { [k]: shared }, asks(k)),
      tree('stranger', { [k]: { ...shared, scope: 'Shared' } }, asks(k)),
      tree('private', { alarm: own }, use('sub', { [k]: { key: 'alarm' } })),
    ]
    const after = renamed('alarm', 'siren', ...workspace('alarm'))
    expect(after).toEqual(workspace('siren'))
    expect(errorsOf(after)).toEqual([])
  })

  test.each([
    ['', /needs a name/],
    ['b', /key named "b" already/],
    ['max health', /only letters, digits/],
    ['2nd', /Begin with a letter/],
    ['true', /meaning of its own/],
  ])('the name %j is refused', (to, reason) => {
    expect(() => renamed('a', to, tree('main', { a: own, b: own }))).toThrow(reason)
  })

  test.each([
    ['a tree that shares it has the name', [tree('m', { a: shared }), tree('x', { a: shared, b: own })], /"x" has/],
    ['it would merge with another shared key', [tree('m', { a: shared }), tree('x', { b: shared })], /"x" has/],
    ['a user has the name', [tree('m', { a: shared }), tree('x', { b: own }, use('m'))], /"x" has/],
    [
      'a subtree brings the name in',
      [tree('m', { a: own }, use('mid')), tree('mid', {}, use('x')), tree('x', { b: shared })],
      /"x" has/,
    ],
    ['a mapping would be overwritten', [tree('m', { a: own }), tree('x', {}, use('m', { a: true, b: 1 }))], /sets "b"/],
  ])('refused where %s', (_, documents, reason) => {
    expect(() => renamed('a', 'b', ...documents)).toThrow(reason)
  })

  test('a mapped key cannot be named "tree", and a key of that name leaves subtree nodes alone', () => {
    expect(() => renamed('a', 'tree', tree('m', { a: own }), tree('x', {}, use('m', { a: true })))).toThrow(/"tree"/)
    const user = tree('x', {}, use('m'))
    expect(renamed('tree', 'oak', tree('m', { tree: own }), user)[1]).toBe(user)
  })

  test('deleting a key leaves its uses, and drops what maps it', () => {
    const before = [tree('m', { a: own, b: own }, asks('a')), tree('x', {}, use('m', { a: true, b: true }))]
    expect(produce(before, (all) => deleteKey('a', all[0], all, types))).toEqual([
      tree('m', { b: own }, asks('a')),
      tree('x', {}, use('m', { b: true })),
    ])
  })
})

test("an enum's value is renamed wherever it is this key's, in all the trees that hold the key", () => {
  const workspace = (word, text) => {
    const mood = { type: 'enum', values: ['calm', word], default: word }
    const other = { type: 'enum', values: ['calm', 'angry'] }
    const root = node(
      'sequence',
      node('check', { when: `mood==${text} || ${text} != mood || other == 'angry' || event('angry')` }),
      node('set', { key: 'mood', value: text }),
      node('set', { key: 'other', value: "'angry'" }),
      node('switch', { key: 'mood', cases: [word] }, 'fail'),
      node('switch', { key: 'other', cases: ['angry'] }, 'fail'),
      node('utilitySelector', { scores: [1] }, use('sub', { state: { key: 'mood' } })),
    )
    return [
      tree('main', { mood: { ...mood, scope: 'group' }, other }, root),
      tree('sub', { state: mood }, node('check', { when: `state == ${text}` })),
      tree(
        'second',
        { own: mood },
        node('sequence', use('sub', { state: word }), use('sub', { state: { key: 'own' } })),
      ),
      tree('stranger', { mood: { ...mood, scope: 'group' } }),
    ]
  }
  const after = produce(workspace('angry', "'angry'"), (all) =>
    renameValue('mood', 'angry', "it's on", all[0], all, types),
  )
  expect(after).toEqual(workspace("it's on", String.raw`'it\'s on'`))
  expect(errorsOf(after)).toEqual([])
})

describe('renaming keeps trees valid, and their traces', () => {
  // The new names are also a function's, a condition's, an axis, an exponent and a word of the enum.
  const names = fc.constantFrom('speed', 'min', 'over', 'x', 'e1', 'calm', '__proto__', 'größe')
  const keys = { ...blackboard, at: { type: 'vec2' }, mood: { type: 'enum', values: ['calm', 'a'] } }

  test('within a random tree', () => {
    const property = fc.property(
      trees(30),
      scripts,
      fc.constantFrom(...Object.keys(keys)),
      names,
      (root, script, from, to) => {
        const asked = node('check', { when: "min(a, b) + at.x < 1e1 && (over(c, a - 1) || mood == 'a')" })
        const turn = node('sequence', asked, node('set', { key: 'mood', value: "'a'" }), node('log', { message: 'a' }))
        const document = tree('main', keys, node('parallel', root, node('repeat', node('forceSuccess', turn))))
        const [after] = renamed(from, to, document)
        const set = Object.fromEntries(
          Object.entries(script.set).map(([tick, values]) => [
            tick,
            Object.fromEntries(Object.entries(values).map(([name, value]) => [name === from ? to : name, value])),
          ]),
        )
        expect(Object.keys(after.blackboard)).not.toContain(from)
        expect(dryRun(after, { ...script, set }, { nodes })).toEqual(dryRun(document, script, { nodes }))
      },
    )
    fc.assert(property, { seed: 61, numRuns: 100 })
  })

  test('among three trees with random scopes and mappings', () => {
    const pool = ['a', 'b', 'c', 'd']
    const name = fc.constantFrom(...pool)
    const plan = fc.record({
      scopes: fc.dictionary(name, fc.constantFrom('agent', 'shared'), { minKeys: 1, maxKeys: 3 }),
      mapped: fc.dictionary(name, name),
    })
    const build = (plans) =>
      plans.map(({ scopes, mapped }, level) => {
        const below = plans[level + 1]
        const params = Object.entries(mapped).filter(([inner, outer]) => below?.scopes[inner] && scopes[outer])
        const counts = Object.keys(scopes).flatMap((key) => [
          node('set', { key, value: `${key} * 2 + ${level + 1}` }),
          node('log', { message: `${level}`, keys: [key] }),
        ])
        const next = below && use(`t${level + 1}`, Object.fromEntries(params.map(([inner, key]) => [inner, { key }])))
        const declared = Object.entries(scopes).map(([key, scope]) => [key, { type: 'f64', scope }])
        return tree(`t${level}`, Object.fromEntries(declared), node('sequence', ...counts, next ?? 'succeed'))
      })
    const counted = (documents) =>
      documents.map((main) =>
        JSON.stringify(dryRun(main, { dt: 1, ticks: 3 }, { subtrees: documents })).replaceAll(/\\"[a-d]\\"/g, ''),
      )
    let done = 0
    const property = fc.property(fc.tuple(plan, plan, plan), fc.nat(2), name, name, (plans, level, from, to) => {
      const before = build(plans)
      if (from === to || errorsOf(before).length > 0 || faultOfRenaming(from, to, before[level], before, types)) return
      const after = produce(before, (all) => renameKey(from, to, all[level], all, types))
      expect(counted(after)).toEqual(counted(before))
      done++
    })
    fc.assert(property, { seed: 62, numRuns: 1200 })
    expect(done).toBeGreaterThan(100)
  })
})
