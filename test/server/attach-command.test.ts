import { chmodSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { expect, test } from 'vitest'
import { WebSocket } from 'ws'
import { folderWith, ROOT } from '../support/commands.ts'
import { poll } from '../support/debugger-controls.ts'
import { lineOver, projectWith, statusOf } from '../support/node-game.ts'

const MINER = readFileSync(`${ROOT}examples/attach/miner.tree.json`, 'utf8')
const SERVER = `${ROOT}dist/examples/attach/server.js`

/** It lives until its input ends, and prints its address. */
const gameWith = (options, more = '') => [
  '--expose-gc',
  '--input-type=module',
  '-e',
  `import { createBehaviorSystem } from '${new URL('../../dist/src/core.js', import.meta.url)}'
  import { listenForEditors } from '${new URL('../../dist/src/server.js', import.meta.url)}'
  const editors = await listenForEditors(${JSON.stringify(options)})
  const add = (name, world = {}) => (createBehaviorSystem(world), editors.add(world, { name }), world)
  globalThis.kept = add('hall')
  ${more}
  process.stdin.resume()
  console.log(editors.address)`,
]

const namesAt = async (editor) => (await editor.get('games')).map(({ name }) => name)

async function lineUrl(editor) {
  await poll(() => namesAt(editor)).not.toEqual([])
  const { host, search } = new URL(editor.url)
  return `ws://${host}/api/line/${(await editor.get('games'))[0].id}${search}`
}

test('a bare --attach finds the games under its folder, and only those', async () => {
  const project = projectWith({ 'trees/miner.tree.json': MINER })
  await project.node(gameWith({}), project.path('..'))
  await project.node(gameWith({ discoverable: false }))
  const editor = await project.edit(['--attach', 'trees'])
  expect([await namesAt(editor), (await editor.content()).nodes]).toEqual([[], undefined])

  const game = await project.node([SERVER, 'miner.tree.json'], project.path('trees'))
  await poll(() => namesAt(editor)).toEqual(['North mine', 'South mine'])
  const { nodes, faults } = await editor.content()
  expect([nodes[0], faults]).toMatchObject([{ type: 'dig', isBuiltIn: false }, []])

  expect(await game.stop('SIGINT')).toEqual([0, null])
  await poll(editor.errors).toMatch(/^Attached to the game at (127\.0\.0\.1:\d+)\.\nThe game at \1 has gone\.\n$/)
  expect(await namesAt(editor)).toEqual([])
  expect((await editor.content()).nodes).toEqual(nodes)
})

test('a game exits with an editor attached, keeps no world alive, and leaves no note', async () => {
  const project = projectWith({})
  const game = await project.node(gameWith({}, `add('dropped'); setInterval(gc, 50).unref()`))
  const notes = project.path(`.tmp/${readdirSync(project.path('.tmp'))[0]}`)
  const [note] = readdirSync(notes)
  expect([statSync(notes).mode & 0o777, statSync(`${notes}/${note}`).mode & 0o777]).toEqual([0o700, 0o600])
  const editor = await project.edit(['.', '--attach'])
  await poll(() => namesAt(editor)).toEqual(['hall'])
  await (await lineOver(new WebSocket(await lineUrl(editor)))).call('pause')
  game.child.stdin.end()
  expect(await game.closed).toEqual([0, null])
  expect(readdirSync(notes)).not.toContain(note)

  chmodSync(notes, 0o755)
  await expect(project.node(gameWith({}))).rejects.toThrow('Other users can reach')
})

test('an address outlasts a restart with the same token, and another token is reported', async () => {
  const project = projectWith({})
  const first = await project.node(gameWith({ discoverable: false }))
  const { port, pathname } = new URL(first.line)
  const editor = await project.edit(['.', '--attach', first.line])
  await poll(() => namesAt(editor)).toEqual(['hall'])
  await first.stop()

  const second = await project.node(gameWith({ port: Number(port) }))
  await poll(async () => (await editor.content()).faults).toEqual([expect.stringContaining('refuses the token')])
  expect(await namesAt(editor)).toEqual([])
  await second.stop()

  await project.node(gameWith({ port: Number(port), token: pathname.slice(1) }))
  await poll(() => namesAt(editor)).toEqual(['hall'])
  expect((await editor.content()).faults).toEqual([])
  expect(editor.errors() + editor.url).not.toContain(pathname.slice(1))
})

test("the command's own port needs its key and its origin", async () => {
  const project = projectWith({})
  await project.node(gameWith({}))
  const editor = await project.edit(['.', '--attach'])
  const url = await lineUrl(editor)
  const { origin } = new URL(editor.url)
  expect(await statusOf(url, { Origin: origin })).toBe(101)
  expect(await statusOf(url, { Origin: 'https://example.test' })).toBe(403)
  expect(await statusOf(url, { Host: 'example.test' })).toBe(403)
  expect(await statusOf(url.split('?')[0])).toBe(401)
  expect(await statusOf(`${url}0`)).toBe(401)
  expect(await statusOf(url.replace('line/', 'line/x'))).toBe(404)
  for (const [route, method] of [['workspace'], ['revision'], ['games'], ['file', 'PUT']])
    expect((await fetch(`${origin}/api/${route}`, { method })).status).toBe(401)
})

test('when the command is killed, its pause ends', async () => {
  const project = projectWith({})
  await project.node(gameWith({}))
  const editors = [await project.edit(['.', '--attach']), await project.edit(['.', '--attach'])]
  const doomed = await lineOver(new WebSocket(await lineUrl(editors[0])))
  const witness = await lineOver(new WebSocket(await lineUrl(editors[1])))
  const isPaused = async () => (await witness.call('glance')).isPaused
  await doomed.call('pause')
  expect(await isPaused()).toBe(true)
  await editors[0].stop()
  await poll(isPaused).toBe(false)
})

test.each(['5310', 'ws://127.0.0.1:5310/', `ws://example.test:5310/${'a'.repeat(32)}`])(
  '%s is no address',
  (address) => {
    expect(folderWith({})('edit', '.', '--attach', address)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('ws://127.0.0.1:PORT/TOKEN'),
    })
  },
)
