import { fork } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { Connection } from '../../examples/multiplayer/client/connection.ts'
import { STEP_SECONDS } from '../../examples/multiplayer/game/game.ts'
import { SIZE } from '../../examples/multiplayer/game/level.ts'
import { createRandom } from '../../src/game/random.ts'
import { percent } from '../format.ts'
import { ask } from '../processes.ts'
import { mean } from '../statistics.ts'
import type { Report, Suite } from '../suite.ts'
import type { Reading } from './server-process.ts'

const SERVER = new URL('server-process.js', import.meta.url)
const SECONDS_A_WALK = 5

interface Load {
  rooms: number
  clients: number
}

const LOADS: Load[] = [
  { rooms: 16, clients: 1 },
  { rooms: 16, clients: 4 },
  { rooms: 32, clients: 4 },
  { rooms: 8, clients: 16 },
]

async function measure({ rooms, clients }: Load, seconds: number): Promise<Report['table'][string]> {
  const saves = mkdtempSync(join(tmpdir(), 'hordetree-'))
  const server = fork(SERVER, [saves], { stdio: ['ignore', 'ignore', 'inherit', 'ipc'] })
  const closed = once(server, 'close')
  const read = (): Promise<Reading> => ask(server, 'read', 'The server')
  const random = createRandom(1)
  const connections: Connection[] = []
  let loss: string | undefined

  /** Returns how many agents a client has had in sight, on average. */
  async function play(): Promise<number> {
    const inSight: number[] = []
    for (let second = 0; second < seconds; second++) {
      for (const [index, connection] of connections.entries())
        if ((index + second) % SECONDS_A_WALK === 0) connection.walkTo({ x: random() * SIZE, y: random() * SIZE })
      await sleep(1000)
      if (loss !== undefined) throw new Error(`A client lost its room: ${loss}`)
      inSight.push(...connections.map(({ view }) => view!.receiver.getAgents().length))
    }
    return mean(inSight)
  }

  try {
    const { url } = await read()
    for (let room = 0; room < rooms; room++) {
      for (let secret = 0; secret < clients; secret++)
        connections.push(new Connection([url], { world: `room-${room}`, secret }, { onLost: (why) => (loss = why) }))
      while (loss === undefined && !connections.every(({ view }) => view)) await sleep(10)
    }
    await play()
    const before = await read()
    const inSight = await play()
    const after = await read()
    const grown = (meter: Exclude<keyof Reading, 'url'>): number => after[meter] - before[meter]
    // By the time that the games have run, so a server that falls behind gains nothing.
    const roomSeconds = grown('steps') * STEP_SECONDS
    return {
      'core used': percent(grown('processorSeconds') / grown('seconds')),
      'steps made': percent(roomSeconds / rooms / grown('seconds')),
      'rooms a core': roomSeconds / grown('processorSeconds'),
      'process MB': after.residentBytes / 1e6,
      'agents in sight': inSight,
      'bytes a second to a client': grown('sentBytes') / roomSeconds / clients,
    }
  } finally {
    for (const connection of connections) connection.close()
    server.kill()
    await closed
    rmSync(saves, { recursive: true })
  }
}

export const rooms: Suite = async ({ smoke }) => {
  const table: Report['table'] = {}
  for (const load of smoke ? [{ rooms: 2, clients: 2 }] : LOADS)
    table[`${load.rooms} rooms of ${load.clients}`] = await measure(load, smoke ? 1 : 8)
  const figure = Math.min(...Object.values(table).map((row) => Number.parseFloat(String(row['steps made']))))
  return { table, targets: [{ name: 'Steps made under the heaviest load', figure, unit: '%', atLeast: 99 }] }
}
