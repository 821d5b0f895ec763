import { parseArgs } from 'node:util'
import { startHost, type Host } from './host.ts'
import { connectToRedis } from './redis.ts'
import { createFileStore } from './stores/file-store.ts'

const USAGE = 'Usage: npm run multiplayer -- [--port N] [--host ADDRESS] [--public-address HOST:PORT] [--saves FOLDER]'
const SHUTDOWN_SECONDS = 20

function fail(message: string): never {
  console.error(message)
  process.exit(1)
}

async function start(): Promise<Host> {
  const { values } = parseArgs({
    options: {
      port: { type: 'string', default: '5180' },
      host: { type: 'string', default: '127.0.0.1' },
      'public-address': { type: 'string' },
      saves: { type: 'string', default: 'saved-rooms' },
    },
  })
  const { port, host, saves, 'public-address': publicAddress } = values
  const { REDIS_URL } = process.env
  if (!/^\d+$/.test(port) || Number(port) > 65_535)
    throw new Error(`--port must be a whole number from 0 to 65535, not ${JSON.stringify(port)}.`)
  if (!host) throw new Error('--host must be an address.')
  if (REDIS_URL && !publicAddress && ['0.0.0.0', '::'].includes(host))
    throw new Error(`With REDIS_URL and --host ${host}, give the --public-address at which clients reach this process.`)
  const backing = REDIS_URL ? await connectToRedis(REDIS_URL) : { store: createFileStore(saves) }
  return startHost(backing, { host, port: Number(port), publicAddress })
}

const host = await start().catch((error: Error) => fail(`${error.message}\n\n${USAGE}`))

let isStopping = false
async function stop(): Promise<void> {
  if (isStopping) return
  isStopping = true
  setTimeout(
    () => fail('The shutdown timed out. Rooms that were not saved keep their last save.'),
    1000 * SHUTDOWN_SECONDS,
  )
  process.exit((await host.shutDown()) ? 0 : 1)
}
// Under npm, Ctrl+C arrives twice. Colyseus's own handler hears only the first, so the second would cut the saves short.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => void stop())

console.log(`Open ${host.url} in one window or several. Ctrl+C saves the rooms and stops.`)
