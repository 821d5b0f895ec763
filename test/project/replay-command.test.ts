import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { loadBehaviors, saveBehaviors } from 'hordetree'
import { beforeAll, describe, expect, test } from 'vitest'
import { createGame as createSiege } from '../../examples/siege/game/game.ts'
import { recordGame as recordSiege } from '../../examples/siege/game/record.ts'
import { createGame, FRAME_SECONDS } from '../../src/game/game.ts'
import { recordGame } from '../../src/game/record.ts'
import { folderWith, ROOT, runBuilt } from '../support/commands.ts'

const SETUP = { enemies: 70, seed: 1 }
const GAME = `${ROOT}dist/src/game/replay.js`
const read = (file) => readFileSync(ROOT + file, 'utf8')
const ENEMY = read('trees/enemy.tree.json')
const BLIND = ENEMY.replace('"canSee(player)"', '"canSee(player) && health > 500"')

let recording

beforeAll(() => {
  const recorder = recordGame(createGame(SETUP), SETUP)
  for (let tick = 0; tick < 300; tick++) recorder.step(FRAME_SECONDS, [{ kind: 'autopilot' }])
  recording = Buffer.from(recorder.save())
})

function project(files = {}) {
  const hordetree = folderWith({ 'bug.recording': recording, ...files })
  mkdirSync(join(hordetree.cwd, 'node_modules'))
  symlinkSync(ROOT, join(hordetree.cwd, 'node_modules/hordetree'), 'junction')
  symlinkSync(`${ROOT}node_modules/bitecs`, join(hordetree.cwd, 'node_modules/bitecs'), 'junction')
  return hordetree
}

const withTrees = (files, ...flags) =>
  project(files)('replay', 'bug.recording', '--game', GAME, '--trees', 'trees', ...flags)
const withModule = (text) => project({ 'game.mjs': text })('replay', 'bug.recording', '--game', 'game.mjs')

/** The demo's module, with a change to the game before it is recorded. */
const patched = (lines) => `
  import { createGame } from ${JSON.stringify(`${ROOT}dist/src/game/game.js`)}
  import { recordGame } from ${JSON.stringify(`${ROOT}dist/src/game/record.js`)}
  import { reloadTree } from 'hordetree'
  export default async (setup) => {
    const game = createGame(setup)
    ${lines}
    return recordGame(game, setup)
  }`

test("the demo's recording repeats, by the command in the manual", () => {
  const file = join(project().cwd, 'bug.recording')
  for (const trees of [[], ['--trees', 'trees']]) {
    expect(runBuilt('src/cli/main.js', ['replay', file, '--game', 'src/game/replay.ts', ...trees])).toEqual({
      status: 0,
      stdout: 'No difference in 300 ticks (5.0 s). No tree has changed.\n',
      stderr: '',
    })
  }
})

test('an edit that changes nothing passes, and is named', () => {
  const trees = { 'trees/enemy.tree.json': ENEMY.replace('"canSee(player)"', '"canSee(player) && health < 500"') }
  expect(withTrees(trees)).toMatchObject({ status: 0, stdout: expect.stringContaining('with the edits to "enemy"') })
})

test('an edit that changes what an agent does fails, with both paths, the guard and the times', () => {
  const trees = { 'trees/enemy.tree.json': BLIND }
  const { ok, edited, difference } = JSON.parse(withTrees(trees, '--json').stdout)
  expect([ok, edited, difference.cause.node]).toEqual([false, ['enemy'], 'seesPlayer'])
  const { status, stdout, stderr } = withTrees(trees)
  expect([status, stderr]).toEqual([1, ''])
  expect(stdout).toContain(`${difference.summary}\n\nEntity ${difference.entity} in tick ${difference.tick}\n`)
  expect(stdout).toMatch(/recorded +events .*enemy\/attacking entry/)
  expect(stdout).toMatch(
    /Decided at enemy\/seesPlayer\n.*\n +edited +failure +canSee\(player\) && health > 500 .*health = 100/,
  )
  expect(stdout).toMatch(/enemy\/attacking +[\d.]+ +0\.00 +-[\d.]+/)
})

test("without a folder, the game's own trees are today's", () => {
  const { status, stdout } = withModule(patched(`reloadTree(game.world, ${BLIND})`))
  expect([status, stdout]).toEqual([1, expect.stringContaining('Decided at enemy/seesPlayer')])
})

test('an edit may bring a new subtree', () => {
  const idle = { version: 1, name: 'idle', root: 'rest', nodes: [{ id: 'rest', type: 'wait', params: { seconds: 9 } }] }
  const enemy = JSON.parse(ENEMY)
  Object.assign(
    enemy.nodes.find(({ id }) => id === 'goThere'),
    { type: 'subtree', params: { tree: 'idle' } },
  )
  const { stdout } = withTrees({ 'trees/enemy.tree.json': enemy, 'trees/idle.tree.json': idle }, '--json')
  expect(JSON.parse(stdout).difference.edited.running).toContainEqual({ tree: 'idle', node: 'rest' })
})

test('the times say so if a loaded save cuts them short', () => {
  const game = createGame(SETUP)
  const recorder = recordGame(game, SETUP)
  const save = saveBehaviors(game.world, { include: game.include })
  for (let tick = 0; tick < 40; tick++) {
    if (tick === 30) loadBehaviors(game.world, save, { include: game.include })
    recorder.step(FRAME_SECONDS, [{ kind: 'autopilot' }])
  }
  const { stdout } = withTrees({ 'bug.recording': recorder.save(), 'trees/enemy.tree.json': BLIND })
  expect(stdout).toContain('spent in a node, up to tick 30,')
})

test('a game that goes otherwise is reported with the tick and the part', () => {
  const { status, stdout, stderr } = withModule(
    patched('const { step } = game; game.step = () => { step(); game.world.entered.flee += game.frames > 100 }'),
  )
  expect([status, stdout]).toEqual([1, ''])
  expect(stderr).toMatch(/^bug\.recording: .*tick \d+/)
  expect(stderr).toContain('"entered"')
})

describe('bad input gets one line that names the file', () => {
  const refusal = (pattern) => ({ status: 1, stdout: '', stderr: expect.stringMatching(pattern) })

  test.each([
    ['empty', () => '', /no hordetree recording|only 0 bytes/],
    ['a tree', () => ENEMY, /no hordetree recording/],
    ['cut short', () => recording.subarray(0, -100), /cut short/],
    ['damaged', () => recording.map((byte, at) => (at === 5000 ? byte ^ 1 : byte)), /damaged/],
  ])('a recording that is %s', (_, content, cause) => {
    const result = project({ 'bug.recording': content() })('replay', 'bug.recording', '--game', GAME)
    expect(result).toEqual(refusal(/^bug\.recording: .*\n$/))
    expect(result.stderr).toMatch(cause)
  })

  test('a recording or a module that is missing', () => {
    expect(project()('replay', 'gone', '--game', GAME)).toEqual(refusal(/^gone: .*cannot be read: ENOENT.*\n$/))
    expect(project()('replay', 'bug.recording', '--game', 'gone.ts')).toEqual(refusal(/^gone\.ts: .*Cannot find.*\n$/))
  })

  test.each([
    ['export const game = 1', 'default export must be a function'],
    ['export default () => ({})', 'must return what createRecorder gives'],
    ['throw new Error("No level.")', 'No level'],
    ['export default async () => document.body', 'there is no page'],
  ])('the module %s', (text, cause) => {
    expect(withModule(text)).toEqual(refusal(new RegExp(`^game\\.mjs: .*cannot be set up: .*${cause}.*\n$`)))
  })

  test('a game that throws in a frame', () => {
    const result = withModule(patched('game.step = () => { throw new Error("No fuel.") }'))
    expect(result).toEqual(refusal(/^bug\.recording: .*No fuel\.\n$/))
  })

  test.each([
    [
      { 'trees/enemy.tree.json': ENEMY.replace('canSee(player)', 'canSea(player)') },
      /^trees.enemy\.tree\.json:\d+.*canSea/,
    ],
    [{ 'trees/enemy.tree.json': ENEMY, 'trees/boss.tree.json': '{' }, /^trees.boss\.tree\.json:1/],
    [{ 'trees/a.tree.json': ENEMY, 'trees/b.tree.json': BLIND }, /^trees.b\.tree\.json: .*"enemy" is also in/],
    [{ 'trees/a.tree.json': ENEMY.replace('"enemy"', '"foe"') }, /^trees: .*none of the recording's trees/],
    [{}, /^trees: .*ENOENT/],
  ])('trees %#', (files, pattern) => {
    expect(withTrees(files)).toEqual(refusal(pattern))
  })

  test('a wrong call exits with 2', () => {
    expect([project()('replay', 'bug.recording').status, project()('replay', '--game', GAME).status]).toEqual([2, 2])
  })
})

test("a copy of the siege replays its recording, refuses the demo's, and notices an edit", () => {
  const names = ['soldier', 'archer', 'advance', 'storm', 'hold']
  const documents = Object.fromEntries(
    names.map((name) => [name, JSON.parse(read(`examples/siege/trees/${name}.tree.json`))]),
  )
  const recorder = recordSiege(createSiege(JSON.parse(read('examples/siege/level/castle.tmj')), documents))
  for (let tick = 0; tick < 10; tick++) recorder.step(0.05, tick === 4 ? { sendTo: { x: 1200, y: 200 } } : {})
  const hordetree = project({ 'siege.recording': recorder.save(), 'package.json': '{ "type": "module" }' })
  cpSync(`${ROOT}examples/siege`, hordetree.cwd, { recursive: true })
  symlinkSync(`${ROOT}node_modules/vite`, join(hordetree.cwd, 'node_modules/vite'), 'junction')
  const replay = (file) => hordetree('replay', file, '--game', 'replay.ts')
  expect(replay('siege.recording')).toMatchObject({ status: 0, stderr: '' })
  expect(replay('bug.recording')).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('not of the siege'),
  })

  const advance = read('examples/siege/trees/advance.tree.json').replace(
    '"when": "isCharging"',
    '"when": "!isCharging"',
  )
  writeFileSync(join(hordetree.cwd, 'trees/advance.tree.json'), advance)
  expect(replay('siege.recording')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Decided at advance/advance'),
  })
})
