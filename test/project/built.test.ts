import { expect, test } from 'vitest'
import { runBuilt } from '../support/commands.ts'
import { BACKENDS } from '../support/trees.ts'

test.each([
  ['embed', [2.5, 2, 1.5, 1].map((gap) => `The wolf is ${gap} m away\n`).join('') + 'It bites!\n'],
  ['door', 'unreachable\narrived\n'],
  ['save-and-roll-back', 'true\nnap\n'],
  ['debugging', expect.stringMatching(/^300 are stuck in march\n[^]*needs supplies > 0, but supplies is 0/)],
  ['importing', expect.stringMatching(/^guard: sequence, Walk, wait\nguard.mdsl:1:\d+: warning[^]*Walk: action/)],
  ['walker', '14.5\n'],
  ['replication', "[ 'watch', 'reload' ] { ammo: 5 }\n"],
  ['built-in-code', expect.stringContaining('"children": ["guard", "idle"]')],
])('the example %s runs', (name, stdout) => {
  expect(runBuilt(`examples/${name}.js`)).toEqual({ status: 0, stdout, stderr: '' })
})

test('the replication benchmark runs, and its clients agree with the game', () => {
  const { status, stdout } = runBuilt('bench/main.js', ['replication', '--smoke', '--json'])
  expect([status, JSON.parse(stdout).suites.replication.targets[0].figure < 10]).toEqual([0, true])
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

// The smallest thing that V8 allocates is 12 bytes, so these bounds leave no room for one for each agent.

test.each(BACKENDS)('a steady tick on the %s back end allocates nothing for each agent', (backend) => {
  expect(Number.parseFloat(runBuilt('bench/garbage/tick-process.js', ['small', backend]).stdout)).toBeLessThan(1000)
})

test.each([
  ['reactive', 'generated'],
  ['large', 'generated'],
  ['small', 'tiers'],
  ['small', 'budget of 2,500'],
])('nor does the %s workload with %s', (workload, contestant) => {
  expect(Number.parseFloat(runBuilt('bench/garbage/tick-process.js', [workload, contestant]).stdout)).toBeLessThan(1000)
})

test.each(BACKENDS)('nor does a frame of the whole game on the %s back end', (backend) => {
  expect(Number.parseFloat(runBuilt('bench/garbage/game-process.js', [backend, '5000']).stdout)).toBeLessThan(5000 * 4)
})

test.each(BACKENDS)('nor does any built-in node on the %s back end', (backend) => {
  expect(Number.parseFloat(runBuilt('bench/garbage/nodes-process.js', [backend, '2000']).stdout)).toBeLessThan(2000)
})

test.each(['small', 'reactive', 'large'])('nor does the %s workload under the debugger', (workload) => {
  // The traced agent's record and the timer's readings come to a few kilobytes.
  expect(Number.parseFloat(runBuilt('bench/garbage/tick-process.js', [workload, 'watched']).stdout)).toBeLessThan(
    10_000,
  )
})

test('nor does a rollback', () => {
  expect(Number.parseFloat(runBuilt('bench/garbage/rollback-process.js', ['2000']).stdout)).toBeLessThan(100)
})
