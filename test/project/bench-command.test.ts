import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { folderWith, ROOT, runBuilt } from '../support/commands.ts'
import { documentOf, node } from '../support/trees.ts'

const QUICK = ['--agents', '100', '--ticks', '40']
const IMPORTS = `import { action, addBehavior, createBehaviorSystem, RUNNING } from '${pathToFileURL(`${ROOT}dist/src/core.js`).href}'`
const WALK = `${IMPORTS}\nexport const nodes = { walk: action({ tick: (world) => (world.legs.steps++, RUNNING) }) }`
const WALKER = documentOf('walk', { name: 'walker' })

const visitsIn = ({ nodes }) => Object.fromEntries(nodes.map(({ id, visitsPerTick }) => [id, visitsPerTick]))

test('unknown nodes get stand-ins of the right kind, also in subtrees, and the seed decides what they do', () => {
  const hordetree = folderWith({
    'main.tree.json': documentOf(
      node(
        'selector',
        node('sequence', 'isNear', 'hit'),
        node('guard', { when: 'tired()' }, node('subtree', { tree: 'rest' })),
        'tired',
      ),
      { name: 'main' },
    ),
    'rest.tree.json': documentOf(node('service', { run: 'scan()', seconds: 1 }, node('quietly', 'issue')), {
      name: 'rest',
    }),
  })
  const report = (seed) => JSON.parse(hordetree('bench', 'main.tree.json', ...QUICK, '--seed', seed, '--json').stdout)
  const [first, again, other] = ['1', '1', '2'].map(report)
  expect(first).toMatchObject({ ok: true, tree: 'main', agents: 100, ticks: 40 })
  expect(first.standIns).toEqual({
    isNear: 'condition',
    hit: 'action',
    tired: 'condition',
    scan: 'service',
    quietly: 'composite',
    issue: 'action',
  })
  expect(Math.min(...Object.values(visitsIn(first)))).toBeGreaterThan(0)
  expect(visitsIn(again)).toEqual(visitsIn(first))
  expect(visitsIn(other)).not.toEqual(visitsIn(first))
})

test('it blames the slow leaf and not the decorator above it, counts memory, and names what it never reached', () => {
  const hordetree = folderWith({
    'a.tree.json': documentOf(
      node('parallel', node('wrapper', 'slow'), node('wait', { seconds: 99 }), node('guard', { when: 'alarm' }, 'run')),
      { blackboard: { alarm: { type: 'bool' } } },
    ),
    'b.tree.json': documentOf('slow', { name: 'b', blackboard: { place: { type: 'vec3' } } }),
    'nodes.mjs': `${IMPORTS}
      export const nodes = { slow: action({ tick() { for (const end = performance.now() + 0.05; performance.now() < end; ); return RUNNING } }) }`,
  })
  const { stdout, status } = hordetree('bench', 'a.tree.json', '--nodes', 'nodes.mjs', ...QUICK)
  expect(status).toBe(0)
  expect(stdout).toMatch(/visits a tick\nslow +slow +\d+% +1\n/)
  expect(stdout).toMatch(/Not reached +run\n/)
  const { memory, nanosecondsPerAgent } = JSON.parse(
    hordetree('bench', 'b.tree.json', '--nodes', 'nodes.mjs', ...QUICK, '--json').stdout,
  )
  expect(memory).toEqual({ bytesPerAgent: 15 + 12, usedBytes: 2700, spareBytes: 28 * 27, sleepBytes: 0 })
  expect(nanosecondsPerAgent).toBeGreaterThan(49_000)
})

test('leaves that need a world get it from setup, and without one the error says so', () => {
  const hordetree = folderWith({
    'walker.tree.json': WALKER,
    'bare.mjs': WALK,
    'game.mjs': `${WALK}
      export async function setup({ tree, agents }) {
        const world = { legs: { steps: 0 } }
        let frames = 0
        createBehaviorSystem(world)
        for (let id = 0; id < agents; id++) addBehavior(world, id, tree)
        process.on('exit', () => console.error(world.legs.steps / frames))
        return { world, step: () => frames++ }
      }`,
  })
  const benchWith = (module) => hordetree('bench', 'walker.tree.json', '--nodes', module, ...QUICK)
  expect(benchWith('game.mjs')).toMatchObject({ status: 0, stderr: '100\n' })
  expect(benchWith('bare.mjs')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/node "walk".*Export "setup"/),
  })
})

test.each([
  ['() => {}', '"setup" must return { world }'],
  ['() => ({ world: {} })', 'Call createBehaviorSystem'],
  ['() => { const world = {}; createBehaviorSystem(world); return { world } }', 'No agent runs the tree'],
])('a setup of %s is a fault in the input', (setup, message) => {
  const hordetree = folderWith({ 'walker.tree.json': WALKER, 'game.mjs': `${WALK}\nexport const setup = ${setup}` })
  const { status, stdout } = hordetree('bench', 'walker.tree.json', '--nodes', 'game.mjs', '--json')
  expect([status, JSON.parse(stdout)]).toMatchObject([
    1,
    { ok: false, problems: [{ file: 'game.mjs', message: expect.stringContaining(message) }] },
  ])
})

test('a faulty tree gives 1, and a wrong call 2', () => {
  const hordetree = folderWith({ 'a.tree.json': documentOf(node('wait', { seconds: -1 })) })
  const calls = [
    ['a.tree.json'],
    ['missing.tree.json'],
    [],
    ['a.tree.json', '--agents', '0'],
    ['a.tree.json', '--fast'],
  ]
  expect(calls.map((args) => hordetree('bench', ...args).status)).toEqual([1, 1, 2, 2, 2])
})

test("the example's setup runs on the demo's enemy", () => {
  const args = ['bench', 'trees/enemy.tree.json', '--nodes', 'dist/examples/bench-setup.js', ...QUICK, '--json']
  const report = JSON.parse(runBuilt('src/cli/main.js', args).stdout)
  expect([report.standIns.patrol, visitsIn(report).walkRoute > 0]).toEqual([undefined, true])
})
