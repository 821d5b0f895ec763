import { Redis } from 'ioredis'
import { describe, expect, onTestFinished, test } from 'vitest'
import { createRedisStore } from '../../examples/multiplayer/server/stores/redis-store.ts'
import { hasRedis, startRedis } from '../support/redis.ts'
import { connect, eventually, join, portOf, startServer } from './multiplayer-servers.ts'

async function startCluster() {
  const redis = await startRedis()
  const servers = await Promise.all([0, 1].map(() => startServer({ redis: redis.url })))
  /** The process that runs a client's room, and then the other. */
  const split = (client) => (portOf(servers[0].url) === client.port() ? servers : servers.toReversed())
  return { redis, servers, split }
}

function openRedis(url) {
  const redis = new Redis(url)
  onTestFinished(() => redis.disconnect())
  return redis
}

describe.skipIf(!hasRedis)('with Redis', () => {
  test('rooms spread over two processes, and those of one that stops resume in the other with their hashes', async () => {
    const { servers } = await startCluster()
    const [leaving, staying] = servers
    const clients = new Map()
    for (const room of ['a', 'b', 'c', 'd']) clients.set(room, await join(servers, room))
    const moving = [...clients].filter(([, client]) => client.port() === portOf(leaving.url))
    expect(moving).toHaveLength(2)
    expect((await join([staying], moving[0][0], 2)).port()).toBe(portOf(leaving.url))

    const players = moving.map(([, { connection }]) => connection.view.player)
    expect(await leaving.stop()).toBe(0)
    for (const [index, [room, client]] of moving.entries()) {
      await client.hearsMore()
      expect([client.port(), client.connection.view.player]).toEqual([portOf(staying.url), players[index]])
      expect(leaving.reports('Saved', room)).toHaveLength(1)
      expect(staying.reports('Resumed', room)).toEqual(leaving.reports('Saved', room))
    }
  })

  test('clients that ask two processes for a new room at once all get the same one', async () => {
    const { servers } = await startCluster()
    const clients = await Promise.all([0, 1, 2, 3, 4, 5].map((secret) => join([servers[secret % 2]], 'a', secret)))
    expect(new Set(clients.map(({ connection }) => connection.room.roomId)).size).toBe(1)
    expect(servers.flatMap((server) => server.reports('Began', 'a'))).toHaveLength(1)
  })

  test('a frozen process loses its room, and on waking neither runs nor saves it', async () => {
    const { servers, split } = await startCluster()
    const stranded = await join(servers, 'a')
    const [frozen, other] = split(stranded)
    frozen.child.kill('SIGSTOP')
    expect((await join([other], 'a', 2)).port()).toBe(portOf(other.url))
    const { view } = stranded.connection
    const { bytes } = view
    frozen.child.kill('SIGCONT')
    await eventually(() => stranded.port()).toBe(portOf(other.url))
    expect(view.bytes).toBe(bytes)
    expect(frozen.log).toContain('closes unsaved')
    expect(frozen.reports('Saved', 'a')).toEqual([])
  })

  test('a room outlasts a restart of Redis, and can be joined and saved after it', async () => {
    const { redis, servers, split } = await startCluster()
    const client = await join(servers, 'a')
    const [owner, other] = split(client)
    await redis.stop()
    await eventually(() => owner.log).toContain('ECONNREFUSED')
    await startRedis(redis.port)
    expect((await join([other], 'a', 2)).port()).toBe(portOf(owner.url))
    await client.hearsMore()
    expect([client.losses, other.reports('Began', 'a')]).toEqual([[], []])
    expect(await Promise.all(servers.map((server) => server.stop()))).toEqual([0, 0])
    expect(owner.reports('Saved', 'a')).toHaveLength(1)
  })

  test('a save that does not load stays in Redis', async () => {
    const { url } = await startRedis()
    const redis = openRedis(url)
    await redis.hset('hordetree:room:a', 'save', 'damaged')
    const server = await startServer({ redis: url })
    const client = connect([server], 'a')
    await eventually(() => client.refusal).toContain('cannot be resumed')
    expect(await server.stop()).toBe(0)
    expect(await redis.hget('hordetree:room:a', 'save')).toBe('damaged')
  })

  test("a claim whose lease has passed to another can neither write nor free the other's", async () => {
    const redis = openRedis((await startRedis()).url)
    const store = createRedisStore(redis)
    const old = await store.claim('a')
    await old.write(Uint8Array.of(1))
    expect(await store.claim('a')).toBeUndefined()
    const [, next] = await Promise.all([redis.del('hordetree:lease:a'), store.claim('a')])
    await expect(old.write(Uint8Array.of(2))).rejects.toThrow('Another process')
    await old.release()
    expect([await store.claim('a'), [...(await next.read())]]).toEqual([undefined, [1]])
    await next.release()
  })
})
