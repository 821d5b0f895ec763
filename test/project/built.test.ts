import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { parseTree, validateTree } from 'hordetree'
import { navigationLeaves } from 'hordetree/navigation'
import { expect, test } from 'vitest'
import { hasBrowser } from '../support/browser.ts'
import { folderWith, ROOT, runBuilt } from '../support/commands.ts'
import { read } from '../support/manual.ts'
import { BACKENDS } from '../support/trees.ts'

test.each([
  ['examples/embed.js', [2.5, 2, 1.5, 1].map((gap) => `The wolf is ${gap} m away\n`).join('') + 'It bites!\n'],
  ['examples/sleep.js', 'Food: 100. Orders left: 0\n'],
  ['examples/armies.js', 'true\nundefined\n1\n'],
  ['examples/formation.js', '50\n10\n'],
  ['examples/door.js', 'unreachable\narrived\n'],
  ['examples/tile-map.js', 'arrived after 6 s\narrived after 3 s\nunreachable after 0 s\narrived after 6 s\n'],
  ['examples/threads.js', 'wasm\n'],
  ['examples/time-machine.js', expect.stringMatching(/^70\nAt tick 360, entity 1 would run "flee" instead of "fight"/)],
  ['examples/baking.js', 'mud\n'],
  ['examples/save-and-roll-back.js', 'true\nnap\n'],
  [
    'examples/debugging.js',
    expect.stringMatching(/^300 are stuck in march\n[^]*needs supplies > 0, but supplies is 0/),
  ],
  [
    'examples/importing.js',
    expect.stringMatching(/^guard: sequence, Walk, wait\nguard.mdsl:1:\d+: warning[^]*Walk: action/),
  ],
  ['examples/flat-walker.js', '14.5\n'],
  ['examples/walker.js', '14.5\n'],
  ['examples/replication.js', "[ 'watch', 'reload' ] { ammo: 5 }\n3.25\n"],
  ['examples/built-in-code.js', expect.stringContaining('"children": ["guard", "idle"]')],
  ['examples/dry-run.js', ''],
  ['examples/keys.js', '{ arrows: 11, health: 80, here: { x: 3, y: 4 } }\n'],
  ['examples/reload.js', "[] [ { entity: 1, tree: 'sentry', node: 'job' } ]\n"],
  ['examples/editor-link.js', '1 { highlighted: undefined }\n1 { highlighted: 1 }\n'],
  // The tiers give the boss 60 passes, and a hundred others five each.
  ['examples/doing-less.js', expect.stringMatching(/^.*: 15 .*\n.*: 3000 .*\n.*: 560 .*\n.*: 6060 .*\n$/)],
])('%s runs', (script, stdout) => {
  expect(runBuilt(script)).toEqual({ status: 0, stdout, stderr: '' })
})

test('the embed is plain JavaScript too, of at most thirty lines', () => {
  const input = read('examples/embed.ts')
  const { stdout } = spawnSync(process.execPath, ['--input-type=module'], { cwd: ROOT, input, encoding: 'utf8' })
  expect(stdout).toContain('It bites!')
  expect(input.trimEnd().split('\n').length).toBeLessThanOrEqual(30)
})

test("the manual's sentry fits the real navigation leaves", () => {
  expect(validateTree(parseTree(read('examples/sentry.tree.json')), { nodes: navigationLeaves })).toEqual([])
})

test("the manual's renamed condition takes its old file", () => {
  const late = { id: 'late', type: 'check', params: { when: "overdue('bus', 500)" } }
  const hordetree = folderWith({
    'old.tree.json': { version: 1, name: 'old', root: 'late', nodes: [late] },
    'nodes.mjs': `export * as nodes from '${pathToFileURL(`${ROOT}dist/examples/renamed.js`).href}'`,
  })
  hordetree('migrate', 'old.tree.json', '--nodes', 'nodes.mjs')
  const migrated = parseTree(readFileSync(join(hordetree.cwd, 'old.tree.json'), 'utf8'))
  expect(migrated.nodes[0].params.when).toBe('isLate(0.5, "bus")')
})

test('the replication benchmark runs, and its clients agree with the game', () => {
  const { status, stdout } = runBuilt('bench/main.js', ['replication', '--smoke', '--json'])
  expect([status, JSON.parse(stdout).suites.replication.targets[0].figure < 10]).toEqual([0, true])
})

test('the rooms benchmark runs, and counts both processor time and bytes', () => {
  const { status, stdout } = runBuilt('bench/main.js', ['rooms', '--smoke', '--json'])
  expect(status).toBe(0)
  const [row] = Object.values(JSON.parse(stdout).suites.rooms.table)
  for (const column of ['rooms a core', 'agents in sight', 'bytes a second to a client'])
    expect(row[column]).toBeGreaterThan(0)
})

test.skipIf(!hasBrowser)('the drawing benchmark runs, and times both sides', () => {
  const { status, stdout } = runBuilt('bench/main.js', ['drawing', '--smoke', '--json'])
  const { figure } = JSON.parse(stdout).suites.drawing.targets[0]
  expect([status, figure > 0 && Number.isFinite(figure)]).toEqual([0, true])
})

test.skipIf(!hasBrowser)('the dragging benchmark runs, and times large trees against a small one', () => {
  const { status, stdout } = runBuilt('bench/main.js', ['dragging', '--smoke', '--json'])
  const { figure } = JSON.parse(stdout).suites.dragging.targets[0]
  expect([status, figure > 0 && Number.isFinite(figure)]).toEqual([0, true])
})

test("the example script takes the demo's enemy through all four branches", () => {
  const { stdout } = runBuilt('src/cli/main.js', [
    'run',
    'trees/enemy.tree.json',
    '--script',
    'examples/enemy.script.json',
  ])
  expect(stdout.match(/(?<=start )\w+/g)).toEqual(['patrol', 'takeLead', 'moveTo', 'chase', 'attack', 'flee'])
})

test('where code cannot be evaluated, the interpreter takes over', () => {
  const { stdout } = runBuilt('examples/embed.js', [], { nodeFlags: ['--disallow-code-generation-from-strings'] })
  expect(stdout).toContain('It bites!')
})

test("the benchmark's contestants all do the same work", () => {
  const { status, stdout } = runBuilt('bench/main.js', ['small', 'reactive', 'large', 'many', '--smoke', '--json'])
  const checksums = Object.values(JSON.parse(stdout).suites).map(({ details }) =>
    Object.values(details).map(({ checksum }) => checksum),
  )
  expect([status, ...checksums.map((each) => [each.length, new Set(each).size])]).toEqual([
    0,
    [7, 1],
    [3, 1],
    [6, 1],
    [2, 1],
  ])
}, 180_000)

test("the debugger's benchmark runs, and gives two figures for each tree", () => {
  const { status, stdout } = runBuilt('bench/main.js', ['debug', '--smoke', '--json'])
  expect([status, JSON.parse(stdout).suites.debug.targets.map(({ figure }) => figure > 0)]).toEqual([
    0,
    Array(6).fill(true),
  ])
}, 180_000)

test('the guard fails when a ratio is beyond its limit', () => {
  const guard = (margin) => runBuilt('bench/guard.js', ['--smoke', '--margin', margin])
  expect([guard('0.001'), guard('1000')]).toMatchObject([
    { status: 1, stdout: expect.stringContaining('REGRESSED') },
    { status: 0, stdout: expect.not.stringContaining('REGRESSED') },
  ])
})

/** V8 is told to optimise on the main thread, so that it does so at the same point however busy the machine is. */
function garbageOf(name, ...args) {
  const nodeFlags = ['--no-concurrent-recompilation']
  const { status, stdout, stderr } = runBuilt(`bench/garbage/${name}-process.js`, args, { nodeFlags })
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' })
  return JSON.parse(stdout)
}

// The smallest thing that V8 allocates is 12 bytes, so these bounds leave no room for one for each agent.

test.each(BACKENDS)('a steady tick on the %s back end allocates nothing for each agent', (backend) => {
  expect(garbageOf('tick', 'small', backend)).toBeLessThan(1000)
})

test.each([
  ['reactive', 'generated'],
  ['large', 'generated'],
  ['small', 'tiers'],
  ['small', 'budget of 2,500'],
])('nor does the %s workload with %s', (workload, contestant) => {
  expect(garbageOf('tick', workload, contestant)).toBeLessThan(1000)
})

test.each(BACKENDS)(
  'nor does a frame of the whole game on the %s back end',
  (backend) => {
    expect(garbageOf('game', backend, '5000')).toBeLessThan(3000)
  },
  180_000,
)

test.each(BACKENDS)(
  'nor does any built-in node on the %s back end',
  (backend) => {
    expect(garbageOf('nodes', backend, '2000')).toBeLessThan(2000)
  },
  180_000,
)

test.each(['small', 'reactive', 'large'])('nor does the %s workload under the debugger', (workload) => {
  // The traced agent's record and the timer's readings come to a few kilobytes.
  expect(garbageOf('tick', workload, 'watched')).toBeLessThan(10_000)
})

test('nor does a look, a search for who is near, or a point of a position query', () => {
  // A frame has over 300 of each.
  expect(garbageOf('senses', '2000')).toBeLessThan(3500)
}, 180_000)

test('nor does a rollback', () => {
  expect(garbageOf('rollback', '2000')).toBeLessThan(100)
})
