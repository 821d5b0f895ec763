import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { Client } from '@colyseus/sdk'
import { expect, onTestFinished, test } from 'vitest'
import { Dismissal, Message, Refusal, ROOM_TYPE } from '../../examples/multiplayer/protocol.ts'
import { ask } from '../support/requests.ts'
import { connect, eventually, join, launch, portOf, startServer } from './multiplayer-servers.ts'

function playersSeenBy({ connection: { view } }) {
  return view?.receiver.getAgents().filter((eid) => view.receiver.getTreeName(eid) === 'player') ?? []
}

test('clients share the room that they name, and one that returns gets its player back', async () => {
  const server = await startServer()
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:/)
  const first = await join([server], 'a', 1)
  const [late, elsewhere] = await Promise.all([join([server], 'a', 2), join([server], 'b', 1)])
  await eventually(() => [first, late, elsewhere].map((each) => playersSeenBy(each).length)).toEqual([2, 2, 1])

  const { player, receiver } = late.connection.view
  late.connection.drop()
  await eventually(() => late.losses).toContain('Reconnecting…')
  await late.hearsMore()
  expect(late.connection.view.receiver).not.toBe(receiver)
  expect([late.connection.view.player, playersSeenBy(late).length]).toEqual([player, 2])

  late.connection.walkTo({ x: 70, y: 60 })
  await eventually(() => first.connection.view.receiver.getPose(player).x).toBeGreaterThan(68)

  await join([server], 'a', 2)
  await eventually(() => late.refusal).toBe('This player has joined from elsewhere.')
})

test('a restart resumes every room with its hash, even after Ctrl+C twice, and the clients come back', async () => {
  const before = await startServer()
  const rooms = ['a', 'b', 'c']
  const clients = await Promise.all(rooms.map((room) => join([before], room)))
  const players = clients.map(({ connection }) => connection.view.player)
  before.child.kill('SIGINT')
  await before.stop('SIGTERM')
  expect(await before.status).toBe(0)

  const after = await startServer({ cwd: before.cwd, port: portOf(before.url) })
  for (const [index, room] of rooms.entries()) {
    await clients[index].hearsMore()
    expect(before.reports('Saved', room)).toHaveLength(1)
    expect(after.reports('Resumed', room)).toEqual(before.reports('Saved', room))
    expect([clients[index].connection.view.player, playersSeenBy(clients[index]).length]).toEqual([players[index], 1])
  }
})

test('an empty room is saved, and a save that does not load is left as it is', async () => {
  const server = await startServer()
  ;(await join([server], 'a')).connection.close()
  await eventually(() => server.reports('Saved', 'a')).toHaveLength(1)
  const file = `${server.cwd}/saved-rooms/a/save`
  const save = readFileSync(file)
  writeFileSync(file, save.subarray(0, 1000))
  const refused = connect([server], 'a')
  await eventually(() => refused.refusal).toMatch(/^The room "a" cannot be resumed\. .*save/)
  expect(readFileSync(file)).toEqual(save.subarray(0, 1000))

  writeFileSync(file, save)
  await join([server], 'a')
  expect(server.reports('Resumed', 'a')).toEqual(server.reports('Saved', 'a'))
})

test('of two processes with one folder, the second gets a room only once the first is dead', async () => {
  const first = await startServer()
  const second = await startServer({ cwd: first.cwd })
  await join([first], 'a')
  const waiting = connect([second], 'a', 2)
  await eventually(() => waiting.losses[0]).toContain('another process still has it')
  expect(waiting.updates).toBe(0)
  await first.stop('SIGKILL')
  await waiting.hearsMore()
})

test('bad joins and messages are refused, and the room goes on', async () => {
  const server = await startServer()
  const bystander = await join([server], 'a')
  const post = (body, headers = {}, method = 'joinOrCreate') =>
    ask(server.url, `matchmake/${method}/${ROOM_TYPE}`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json', ...headers },
      body: JSON.stringify(body),
    })
  const good = { world: 'a', secret: 2 }
  for (const bad of [null, {}, { ...good, world: '../a' }, { ...good, world: ['a'] }, { ...good, secret: '2' }])
    expect((await post(bad)).status).toBe(Refusal.BadOptions)
  expect((await post(good, { Origin: 'http://127.0.0.1:1' })).status).toBe(Refusal.OtherSite)
  expect((await post(good, {}, 'create')).body).toContain('invalid method')
  await expect(post({ ...good, more: 'x'.repeat(5000) })).rejects.toThrow(/hang up|ECONNRESET/)

  async function closeCodeAfter(misbehave) {
    const room = await new Client(server.url).joinOrCreate(ROOM_TYPE, good)
    room.onMessage('*', () => {})
    misbehave(room)
    return new Promise((resolve) => room.onLeave(resolve))
  }
  for (const place of [undefined, null, 'here', { x: '1', y: 2 }, { x: NaN, y: 2 }, { x: 1, y: 1e9 }])
    expect(await closeCodeAfter((room) => room.send(Message.Walk, place))).toBe(Dismissal.BadMessage)
  for (const type of ['constructor', '__proto__', 'long'.repeat(100)])
    expect(await closeCodeAfter((room) => room.send(type))).toBe(Dismissal.BadMessage)
  // Messages that end in the middle of their type.
  for (const bytes of [[13], [13, 0xcb], [13, 0xdb, 255, 255, 255, 127], [17, 0xd9]])
    expect(await closeCodeAfter((room) => room.connection.send(Uint8Array.from(bytes)))).toBe(Dismissal.BadMessage)
  expect(await closeCodeAfter((room) => room.send(Message.Walk, 'long'.repeat(2000)))).toBe(1009)
  const flood = (room) => Array.from({ length: 200 }, () => room.send(Message.Walk, { x: 1, y: 1 }))
  expect(await closeCodeAfter(flood)).toBe(4002)

  await bystander.hearsMore()
  expect(bystander.losses).toEqual([])
})

test('a bad option, a taken port and a Redis that does not answer each end the command with their cause', async () => {
  const silent = createServer((socket) => socket.on('error', () => {}).resume())
  await once(silent.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void silent.close())
  const { port } = silent.address()
  const redis = `redis://:hunter2@127.0.0.1:${port}`
  async function expectFailure(options, cause) {
    const server = launch(options)
    expect([await server.status, server.log]).toEqual([1, expect.stringContaining(cause)])
    expect(server.log).not.toContain('hunter2')
  }
  await expectFailure({ port: 'http' }, '--port must be')
  await expectFailure({ port }, 'address already in use')
  await expectFailure({ redis: 'nonsense' }, 'REDIS_URL must look like')
  await expectFailure({ redis }, `Redis at 127.0.0.1:${port} cannot be reached (no answer`)
  await once(silent.close(), 'close')
  await expectFailure({ redis }, 'cannot be reached (connect ECONNREFUSED')
})
