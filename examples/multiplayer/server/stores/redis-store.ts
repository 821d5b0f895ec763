import { randomUUID } from 'node:crypto'
import type { Redis } from 'ioredis'
import type { Store } from './store.ts'

// A room has a lease, which runs out unless it is renewed, and a hash with its save and its latest owner. So the room of
// a dead process comes free, and a process that only stalled can go on if nobody took its room meanwhile.

const LEASE_MS = 10_000
const RENEW_MS = 2000
/** Redis may come back from an outage without its leases. Their holders get so long to renew them. */
const GRACE_MS = 6000

const TAKE = `redis.call('set', KEYS[1], ARGV[1], 'px', ARGV[2]) redis.call('hset', KEYS[2], 'owner', ARGV[1]) return 1`
// There is no owner if Redis has restarted without its data.
const AS_OWNER = `if (redis.call('hget', KEYS[2], 'owner') or ARGV[1]) ~= ARGV[1] then return 0 end`

const CLAIM = `if redis.call('exists', KEYS[1]) == 1 then return 0 end ${TAKE}`
const RENEW = `${AS_OWNER} ${TAKE}`
const WRITE = `${AS_OWNER} redis.call('hset', KEYS[2], 'save', ARGV[2]) return 1`
const RELEASE = `${AS_OWNER} redis.call('del', KEYS[1]) return 1`

export function createRedisStore(redis: Redis): Store {
  let outages = 0
  let claimsFrom = 0
  redis.on('close', () => {
    outages++
    claimsFrom = Infinity
  })
  redis.on('ready', () => (claimsFrom &&= performance.now() + GRACE_MS))

  return {
    async claim(name) {
      if (performance.now() < claimsFrom) return undefined
      const [lease, room, owner] = [`hordetree:lease:${name}`, `hordetree:room:${name}`, randomUUID()]
      const run = async (script: string, argument: number | Buffer = 0): Promise<boolean> =>
        (await redis.eval(script, 2, lease, room, owner, argument)) === 1
      let sure = { until: 0, outages }
      let isLost = false

      async function take(script: string): Promise<void> {
        // Counted from before the request, so it ends here before it does in Redis.
        const until = performance.now() + LEASE_MS
        if (await run(script, LEASE_MS)) sure = { until, outages }
        else isLost = true
      }

      await take(CLAIM)
      if (isLost) return undefined
      const renewals = setInterval(
        () => void take(RENEW).catch((error) => console.error(`The lease of "${name}" was not renewed: ${error}`)),
        RENEW_MS,
      )
      return {
        isSure: () => !isLost && sure.outages === outages && performance.now() < sure.until,
        isLost: () => isLost,
        read: async () => (await redis.hgetBuffer(room, 'save')) ?? undefined,
        async write(bytes) {
          if (!(await run(WRITE, Buffer.from(bytes)))) throw new Error('Another process has taken the room.')
        },
        async release() {
          clearInterval(renewals)
          await run(RELEASE)
        },
      }
    },
  }
}
