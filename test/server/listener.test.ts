import { once } from 'node:events'
import { addEntity, createWorld } from 'bitecs'
import { stringify } from 'devalue'
import { action, addBehavior, compileTree, createBehaviorSystem, getActivePath, parseTree, RUNNING } from 'hordetree'
import { attachDebugger } from 'hordetree/debug'
import { listenForEditors } from 'hordetree/server'
import { describe, expect, onTestFinished, test } from 'vitest'
import { WebSocket, WebSocketServer } from 'ws'
import { dial } from '../../src/cli/edit/attach/address.ts'
import { Line } from '../../src/debug/link/line.ts'
import { socketWire } from '../../src/debug/link/socket-wire.ts'
import { poll } from '../support/debugger-controls.ts'
import { lineOver, statusOf } from '../support/node-game.ts'

const textOf = (name, node, fields = {}) =>
  JSON.stringify({ version: 1, name, root: node.id, nodes: [node], ...fields })
const works = (name, id, type = 'work') => textOf(name, { id, type })
const uses = (name, tree, params = {}) => textOf(name, { id: 'use', type: 'subtree', params: { tree, ...params } })
const withKey = (name, id, key) => textOf(name, { id, type: 'work' }, { blackboard: { [key]: { type: 'f32' } } })
const nodes = { work: action({ tick: () => RUNNING }) }

async function start(options) {
  const editors = await listenForEditors({ discoverable: false, ...options })
  onTestFinished(() => editors.close())
  const command = await lineOver(dial(editors.address))
  let first

  function openRoom(name, ...texts) {
    const world = createWorld()
    const system = createBehaviorSystem(world)
    const link = editors.add(world, { name })
    /** Returns a function that ticks, and gives the agent's leaf. */
    function spawn([text, ...subtrees], own = nodes) {
      const eid = addEntity(world)
      addBehavior(
        world,
        eid,
        compileTree(parseTree(text), { nodes: own, subtrees: subtrees.map((each) => parseTree(each)) }),
      )
      return () => (system(world, 0.1), getActivePath(world, eid).at(-1).id)
    }
    return { world, link, spawn, leaf: texts.length > 0 && spawn(texts) }
  }

  /** The first call says what the folder held at the start. Gives the faults. */
  async function folderHolds(texts) {
    first ??= texts
    const files = Object.entries(texts).map(([path, text]) => ({ path, text, isEdited: first[path] !== text }))
    return (await command.call('report', files)).faults
  }

  const offers = async () => (await command.call('report')).offers
  const socketTo = async (name) => dial(editors.address, (await offers()).find((offer) => offer.name === name).id)
  return { editors, command, openRoom, folderHolds, offers, socketTo }
}

describe('access', () => {
  test('needs the token, a loopback host and no origin', async () => {
    const { editors } = await start()
    const [, url, token] = /^(ws:\/\/127\.0\.0\.1:\d+\/)(\w{32})$/.exec(editors.address)
    const right = { Authorization: `Bearer ${token}` }
    expect(await statusOf(url, right)).toBe(101)
    expect(await statusOf(url)).toBe(401)
    expect(await statusOf(url, { Authorization: `Bearer ${token}0` })).toBe(401)
    expect(await statusOf(url, { ...right, Origin: 'https://example.test' })).toBe(403)
    expect(await statusOf(url, { ...right, Origin: url.replace('ws', 'http').slice(0, -1) })).toBe(403)
    expect(await statusOf(url, { ...right, Host: 'example.test' })).toBe(403)
    expect(await statusOf(`${url}nowhere`, right)).toBe(404)
    expect((await fetch(url.replace('ws', 'http'))).status).toBe(426)
    expect((await start()).editors.address).not.toContain(token)
  })

  test('bad options, and a port that is taken, are named', async () => {
    const { editors } = await start()
    await expect(listenForEditors({ token: 'short' })).rejects.toThrow('"token" must be 16 or more')
    await expect(listenForEditors({ port: '80' })).rejects.toThrow('"port" must be a whole number')
    await expect(listenForEditors({ host: 'any' })).rejects.toThrow('has no option "host"')
    await expect(listenForEditors({ port: Number(new URL(editors.address).port) })).rejects.toThrow('EADDRINUSE')
    expect(() => editors.add({})).toThrow(/behaviour system/)
  })

  test.each([
    ['text', 'hello'],
    ['bytes', Buffer.of(255, 0, 254)],
    ['null', stringify(null)],
    ['a call without arguments', stringify({ id: 1, method: 'resume' })],
    ['a list for a name', stringify({ id: 1, method: ['resume'], args: [] })],
  ])('a message of %s closes that line alone', async (_, message) => {
    const { openRoom, socketTo } = await start()
    const { world } = openRoom('hall', works('main', 'a'))
    const other = await lineOver(await socketTo('hall'))
    const socket = await socketTo('hall')
    await (await lineOver(socket)).call('pause')
    socket.send(message)
    await once(socket, 'close')
    expect(attachDebugger(world).isPaused).toBe(false)
    expect((await other.call('crowd')).trees).toMatchObject([{ name: 'main', agents: 1 }])
  })

  test("only the session's own methods can be called", async () => {
    const { openRoom, socketTo, command } = await start()
    openRoom('hall', works('main', 'a'))
    const line = await lineOver(await socketTo('hall'))
    for (const name of ['constructor', '__proto__', '__defineGetter__', 'valueOf', 'tell', 'world', 'missing'])
      await expect(line.call(name)).rejects.toThrow(`The game has no method "${name}"`)
    await expect(line.call('trace', 999)).rejects.toThrow('Entity 999 runs no tree.')
    await expect(command.call('report', [null])).rejects.toThrow(/null/)
    expect((await command.call('report')).faults).toEqual([])
  })
})

test('values cross a socket as they would be cloned, and a promise is waited for', async () => {
  class Echo {
    async echo(value) {
      return value
    }
    instance() {
      return new (class Spot {
        x = 1
      })()
    }
    unclonable() {
      return () => {}
    }
  }
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 })
  onTestFinished(() => server.close())
  server.on('connection', (socket) => void new Line(socketWire(socket)).serve(new Echo()))
  await once(server, 'listening')
  const line = await lineOver(new WebSocket(`ws://127.0.0.1:${server.address().port}`))

  const value = { list: [undefined, NaN, Infinity, -Infinity, -0], none: undefined, map: new Map([[1, new Set([2n])]]) }
  expect(await line.call('echo', value)).toStrictEqual(value)
  expect(Object.entries(await line.call('echo', JSON.parse('{"__proto__":1}')))).toEqual([['__proto__', 1]])
  const bytes = new Uint8Array(20_000_000).fill(200, 5, 19_000_000).subarray(3)
  const back = await line.call('echo', bytes)
  expect([back.constructor, Buffer.compare(back, bytes)]).toEqual([Uint8Array, 0])
  expect(await line.call('instance')).toStrictEqual({ x: 1 })
  await expect(line.call('unclonable')).rejects.toThrow('could not be cloned')
})

describe('rooms', () => {
  test('come and go, and one that goes closes its lines', async () => {
    const { openRoom, offers, socketTo } = await start()
    const hall = openRoom('hall', works('main', 'a'))
    openRoom('cellar')
    expect(await offers()).toMatchObject([
      { name: 'hall', agents: 1 },
      { name: 'cellar', agents: 0 },
    ])
    const socket = await socketTo('hall')
    await lineOver(socket)
    hall.link.disconnect()
    await once(socket, 'close')
    expect(await offers()).toMatchObject([{ name: 'cellar' }])
  })

  test('one can be closed by its own leaf', async () => {
    const { openRoom, socketTo } = await start()
    const { link, spawn } = openRoom('hall')
    const leaf = spawn([works('main', 'a')], { work: action({ tick: () => (link.disconnect(), RUNNING) }) })
    const changes = []
    link.onOpenChange((isOpen) => changes.push(isOpen))
    await lineOver(await socketTo('hall'))
    expect(leaf()).toBe('a')
    await poll(() => changes).toEqual([true, false])
  })

  test.each(['the editor dies', 'the listener closes'])('when %s, its pause and breakpoints go', async (ending) => {
    const { editors, openRoom, socketTo } = await start()
    const { world, leaf } = openRoom('hall', works('main', 'a'))
    const debug = attachDebugger(world)
    const socket = await socketTo('hall')
    await (await lineOver(socket)).call('addBreakpoint', { tree: 'main', node: 'a', on: 'entry' })
    leaf()
    expect(debug.isPaused).toBe(true)
    if (ending === 'the editor dies') socket.terminate()
    else editors.close()
    await poll(() => [debug.isPaused, debug.breakpoints()]).toEqual([false, []])
    expect(() => debug.stuck()).toThrow('needs the crowd to be watched')
  })
})

describe('edits', () => {
  test('to attach changes nothing, but tells of a file that differs', async () => {
    const { openRoom, folderHolds } = await start()
    const { leaf } = openRoom('hall', works('main', 'a'))
    expect(await folderHolds({ main: works('main', 'b'), junk: '{' })).toEqual([
      expect.stringContaining('The game runs another version of "main"'),
    ])
    expect(leaf()).toBe('a')
  })

  test('reach every room, and a bad one changes nothing, for later rooms either', async () => {
    const { openRoom, folderHolds } = await start()
    const rooms = ['hall', 'cellar'].map((name) => openRoom(name, works('main', 'a')))
    const leaves = () => rooms.map(({ leaf }) => leaf())
    expect(await folderHolds({ main: works('main', 'a') })).toEqual([])
    expect(await folderHolds({ main: works('main', 'b') })).toEqual([])
    expect(leaves()).toEqual(['b', 'b'])
    for (const [main, cause] of [
      [works('main', 'c', 'wrok'), /did not take main:\n.*"wrok"/],
      ['{ "version":', /did not take main:\nmain:1:/],
    ]) {
      expect(await folderHolds({ main })).toEqual([expect.stringMatching(cause)])
      rooms.push(openRoom('later', works('main', 'a')))
      await Promise.resolve()
      expect(leaves()).toEqual(rooms.map(() => 'b'))
    }
    expect(await folderHolds({ main: works('main', 'd') })).toEqual([])
    expect(leaves()).toEqual(['d', 'd', 'd', 'd'])
  })

  test('one of a tree that has no agent yet waits for one, so a bad one cannot make a spawn throw', async () => {
    const { openRoom, folderHolds, command } = await start()
    const { spawn } = openRoom('hall')
    await folderHolds({ boss: works('boss', 'a'), imp: works('imp', 'a') })
    await folderHolds({ boss: works('boss', 'b', 'wrok'), imp: works('imp', 'b') })
    const [boss, imp] = [spawn([works('boss', 'a')]), spawn([works('imp', 'a')])]
    await poll(imp).toBe('b')
    expect(boss()).toBe('a')
    expect((await command.call('report')).faults).toEqual([expect.stringMatching(/did not take boss:\n.*"wrok"/)])
  })

  test('two that need each other go in together, and one can use a file that the game never read', async () => {
    const { openRoom, folderHolds } = await start()
    const files = {
      main: uses('main', 'part', { span: 1 }),
      part: withKey('part', 'a', 'span'),
      spare: works('spare', 'c'),
    }
    const { leaf } = openRoom('hall', files.main, files.part)
    expect(await folderHolds(files)).toEqual([])
    const [main, part] = [uses('main', 'part', { size: 1 }), withKey('part', 'b', 'size')]
    expect(await folderHolds({ ...files, main })).toHaveLength(1)
    expect([await folderHolds({ ...files, main, part }), leaf()]).toEqual([[], 'b'])
    expect([await folderHolds({ ...files, part, main: uses('main', 'spare') }), leaf()]).toEqual([[], 'c'])
  })

  test('a subtree waits while it would break a tree that has no agent yet', async () => {
    const { openRoom, folderHolds } = await start()
    const files = {
      main: uses('main', 'part'),
      boss: uses('boss', 'part', { span: 1 }),
      part: withKey('part', 'a', 'span'),
    }
    const { leaf, spawn } = openRoom('hall', files.main, files.part)
    await folderHolds(files)
    const part = withKey('part', 'b', 'size')
    expect([await folderHolds({ ...files, part }), leaf()]).toEqual([
      [expect.stringContaining('It breaks "boss"')],
      'a',
    ])
    expect([await folderHolds({ ...files, part, boss: uses('boss', 'part', { size: 1 }) }), leaf()]).toEqual([[], 'b'])
    expect(spawn([files.boss, files.part])()).toBe('b')
  })

  test("a copy of a file does not replace the first one's tree", async () => {
    const { openRoom, folderHolds } = await start()
    const main = works('main', 'a')
    const { leaf } = openRoom('hall', main)
    await folderHolds({ main })
    expect(await folderHolds({ main, copy: works('main', 'b') })).toEqual([
      expect.stringContaining('is named "main" too'),
    ])
    expect(leaf()).toBe('a')
  })
})
