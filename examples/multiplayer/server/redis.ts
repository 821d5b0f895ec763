import { setTimeout as sleep } from 'node:timers/promises'
import { RedisDriver } from '@colyseus/redis-driver'
import { RedisPresence } from '@colyseus/redis-presence'
import { Redis } from 'ioredis'
import type { Backing } from './host.ts'
import { createRedisStore } from './stores/redis-store.ts'

const PATIENCE_SECONDS = 5

/** What lets several processes act as one server. Throws if Redis cannot be reached now, but waits out later outages. */
export async function connectToRedis(url: string): Promise<Backing> {
  if (!/^rediss?:\/\//.test(url) || !URL.canParse(url)) throw new Error('REDIS_URL must look like redis://HOST:PORT.')
  // Only the host is ever printed, as the URL may hold a password.
  const { host } = new URL(url)
  const redis = new Redis(url, { maxRetriesPerRequest: null })
  try {
    await new Promise((resolve, reject) => {
      redis.once('ready', resolve).once('error', reject)
      void sleep(1000 * PATIENCE_SECONDS, new Error(`no answer in ${PATIENCE_SECONDS} s`), { ref: false }).then(reject)
    })
  } catch (error) {
    redis.disconnect()
    throw new Error(`Redis at ${host} cannot be reached (${(error as Error).message}). Start it, or unset REDIS_URL.`)
  }
  redis.on('error', ({ message }: Error) => console.error(`Redis at ${host}: ${message}`))
  // Colyseus closes its connections on shutdown, perhaps before the last room is saved. So the store keeps its own.
  return {
    store: createRedisStore(redis),
    presence: new RedisPresence(redis.duplicate()),
    driver: new RedisDriver(redis.duplicate().on('error', () => {})),
  }
}
