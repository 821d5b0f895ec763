import { createHash } from 'node:crypto'
import { addEntity, createWorld } from 'bitecs'
import {
  action,
  addBehavior,
  compileTree,
  composite,
  condition,
  createBehaviorReceiver,
  createBehaviorSender,
  createBehaviorSystem,
  getActivePath,
  hashState,
  linkTree,
  loadBehaviors,
  parseTree,
  readBlackboard,
  reloadTree,
  RUNNING,
  saveBehaviors,
  stringifyTree,
  SUCCESS,
} from 'hordetree'
import { attachDebugger } from 'hordetree/debug'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { Catalog } from '../../src/engine/compiler/catalog.ts'
import { compileProgram } from '../../src/engine/compiler/compile-program.ts'
import { programSource } from '../../src/engine/compiler/program-source.ts'
import { ProblemList } from '../../src/engine/format/reporter.ts'
import { build, throughJson } from '../support/programs.ts'
import { documentOf, node } from '../support/trees.ts'

const WALK = { params: { speed: { type: 'number', default: 1 } }, state: { steps: 'i32' } }
const tick = (_world, _eid, { speed }, { state }) => ((state.steps += speed) % 3 === 0 ? SUCCESS : RUNNING)
const nodes = {
  walk: action({ ...WALK, tick }),
  isOdd: condition({ test: (_world, eid) => eid % 2 === 1 }),
  first: composite({ tick: (_world, _eid, _params, ctx) => ctx.tickChild(0) }),
}
const rest = documentOf(node('first', node('wait', { seconds: 2 })), { name: 'rest' })
const wolfWith = (value) =>
  documentOf(
    node(
      'reactiveSelector',
      node('guard', { when: 'isOdd() && min(laps, 9) < 4' }, node('cooldown', { seconds: 3 }, 'walk')),
      node(
        'sequence',
        node('set', { key: 'laps', value }),
        node('randomSelector', 'walk', node('subtree', { tree: 'rest' })),
      ),
    ),
    { name: 'wolf', blackboard: { laps: { type: 'i32', sync: true } } },
  )
const wolf = wolfWith('laps + 1')
const program = build([wolf, rest], nodes)
const compiled = compileTree(wolf, { nodes, subtrees: [rest] })

function game(options) {
  const world = createWorld()
  const system = createBehaviorSystem(world, { seed: 1, ...options })
  return {
    world,
    spawn: (tree, count = 1) => {
      for (let each = 0; each < count; each++) addBehavior(world, addEntity(world), tree)
    },
    run: (ticks) => {
      for (let each = 0; each < ticks; each++) system(world, 1)
      return hashState(world)
    },
  }
}

describe.each([
  ['generated', program],
  ['interpreter', throughJson(program)],
])('a program on the %s back end', (backend, given) => {
  const linked = linkTree(given, { nodes })

  test('runs as the compiled tree does, in two worlds that grow apart, and evaluates nothing', () => {
    const history = (tree) => {
      const games = [game(), game()]
      return [1, 70, 300].flatMap((count) => games.map(({ spawn, run }, at) => (spawn(tree, count * (at + 1)), run(5))))
    }
    const expected = history(compiled)
    const evaluations = vi.spyOn(globalThis, 'Function')
    onTestFinished(() => evaluations.mockRestore())
    expect(history(linkTree(given, { nodes }))).toEqual(expected)
    expect([linked.backend, evaluations.mock.calls.length, new Set(expected).size]).toEqual([backend, 0, 6])
  })

  test('shares saves with the compiled tree, both ways', () => {
    const [one, other] = [compiled, linked].map((tree) => {
      const scene = game()
      scene.spawn(tree, 9)
      scene.run(4)
      return { bytes: saveBehaviors(scene.world), later: scene.run(7) }
    })
    expect(one).toEqual(other)
    for (const tree of [compiled, linked]) {
      const { world, run } = game()
      for (let count = 0; count < 9; count++) addEntity(world)
      loadBehaviors(world, one.bytes, { trees: [tree] })
      expect(run(7)).toBe(one.later)
    }
  })

  test('is reloaded by a document, or by another program', () => {
    const revised = wolfWith('42')
    for (const revision of [revised, linkTree(build([revised, rest], nodes), { nodes })]) {
      const { world, spawn, run } = game()
      spawn(linked, 2)
      run(1)
      expect(reloadTree(world, revision).trees).toEqual(['wolf'])
      run(5)
      expect(readBlackboard(world, 2).laps).toBe(42)
    }
  })

  test('is debugged, and replicated to a client that has only the program', () => {
    const { world, spawn, run } = game()
    spawn(linked, 2)
    run(1)
    const answer = attachDebugger(world).why(2, { tree: 'wolf', node: 'cooldown' })
    expect(JSON.stringify(answer)).toContain('isOdd()')
    const receiver = createBehaviorReceiver({ trees: [given] })
    receiver.apply(createBehaviorSender(world).encode([2]))
    expect([receiver.getActivePath(2), receiver.readBlackboard(2)]).toEqual([getActivePath(world, 2), { laps: 1 }])
  })
})

test('the tests compile every tree to a program that has been JSON', () => {
  const { program: made, flattened } = compileProgram([wolf, rest], new Catalog(nodes), undefined, new ProblemList())
  expect([flattened.tables.nodes.info[0], made.info[0]].map((info) => 'label' in info)).toEqual([true, false])
})

test('params keep what JSON has no word for, and assets are looked up once, on linking', () => {
  let got
  const params = {
    zero: { type: 'number' },
    at: { type: 'point' },
    toString: { type: 'number', optional: true },
    sounds: { type: 'list', of: { type: 'record', fields: { key: { type: 'asset', kind: 'sound' } } } },
  }
  const play = action({ params, tick: (_world, _eid, given) => ((got = { ...given }), RUNNING) })
  const document = documentOf(node('play', { zero: -0, at: [1, 2], sounds: [{ key: 'howl' }, { key: 'howl' }] }))
  const plain = throughJson(build([document], { play }))
  const howl = new Map()
  const resolveAsset = vi.fn<() => object>(() => howl)
  const { spawn, run } = game()
  spawn(linkTree(plain, { nodes: { play }, resolveAsset }))
  run(1)
  expect([Object.keys(got), got.zero, { ...got.at }]).toEqual([['zero', 'at', 'sounds'], -0, { x: 1, y: 2, z: NaN }])
  expect(got.sounds[1].key).toBe(howl)
  expect(resolveAsset.mock.calls).toEqual([['howl', 'sound']])
  expect(() => linkTree(plain, { nodes: { play } })).toThrow('"howl" cannot be looked up. Pass "resolveAsset"')
  expect(() => linkTree(plain, { nodes: { play }, resolveAsset: () => undefined })).toThrow('not one that the game has')
})

describe('a program that does not fit', () => {
  test.each([
    ['kind', { walk: condition({ ...WALK, test: () => true }) }],
    ['params', { walk: action({ ...WALK, params: { speed: { type: 'number', default: 2 } }, tick }) }],
    ['state', { walk: action({ ...WALK, state: { steps: 'f32' }, tick }) }],
    ['start or stop', { walk: action({ ...WALK, tick, stop() {} }) }],
    ['children', { first: composite({ children: 2, tick }) }],
  ])('names the node that differs in its %s', (part, changed) => {
    const message = `"${Object.keys(changed)[0]}" differs in its ${part} from the node that the program was built with`
    expect(() => linkTree(program, { nodes: { ...nodes, ...changed } })).toThrow(message)
  })

  test('lists all missing nodes, but takes further ones, other code and other descriptions', () => {
    expect(() => linkTree(program, { nodes: { walk: nodes.walk } })).toThrow(/"isOdd", which is not in[^]*"first"/)
    const params = { speed: { ...WALK.params.speed, description: 'How fast.' } }
    const walk = action({ ...WALK, params, tick: () => RUNNING })
    expect(linkTree(program, { nodes: { ...nodes, walk, spare: walk } }).name).toBe('wolf')
  })

  test.each([
    ['wait', { wait: nodes.walk }],
    ['min', { min: nodes.isOdd }],
    ['cooldown', { chill: action({ formerNames: ['cooldown'], tick }) }],
  ])('is refused if a node now hides the built-in %s', (name, further) => {
    expect(() => linkTree(program, { nodes: { ...nodes, ...further } })).toThrow(`uses the built-in "${name}"`)
  })

  test('is refused for its version, and in the wrong place', () => {
    expect(() => linkTree({ ...program, programVersion: 0 })).toThrow(
      /of version 0, but this hordetree runs version \d/,
    )
    expect(() => linkTree(wolf)).toThrow('A document goes to compileTree')
    expect(() => linkTree(undefined)).toThrow('linkTree takes a program')
    expect(() => linkTree(program, { nodes, subtrees: [] })).toThrow('no option "subtrees"')
    expect(() => compileTree(program)).toThrow('Give that to linkTree')
    expect(() => game().spawn(program)).toThrow('Give that to linkTree')
    expect(() => reloadTree(game().world, [program])).toThrow('Give that to linkTree')
    expect(() => linkTree(program, { nodes, resolveAsset: {} })).toThrow('"resolveAsset" must be a function')
  })
})

test("errors give the place in the node's own file", () => {
  const texts = [documentOf(node('subtree', { tree: 'fall' })), documentOf('trip', { name: 'fall' })].map((each) =>
    stringifyTree(each),
  )
  const documents = texts.map((text, at) => parseTree(text, { fileName: `${at}.tree.json` }))
  const line = texts[1].split('\n').findIndex((text) => text.includes('"id": "trip"')) + 1
  const trip = action({ tick: () => 'fallen' })
  const built = build(documents, { trip })
  const { spawn, run } = game()
  spawn(linkTree(built, { nodes: { trip } }))
  expect(() => run(1)).toThrow(new RegExp(`^1.tree.json:${line}:\\d+: Tree "test", subtree "fall", node "trip"`))
  expect(() => linkTree(built)).toThrow(new RegExp(`^1.tree.json:${line}:\\d+: error: node "trip"`))
})

// If the hash changes, stale programs may no longer fit the runtime. Raise PROGRAM_VERSION, and record both anew.
test('programs and their code change only with their version', () => {
  const hash = createHash('sha256')
    .update(programSource([wolf, rest], nodes, String))
    .digest('hex')
    .slice(0, 16)
  expect([program.programVersion, hash]).toMatchInlineSnapshot(`
    [
      1,
      "a91d2d848f0cb8ae",
    ]
  `)
})
