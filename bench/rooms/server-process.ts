// The example's server, which answers each message from its parent with a reading of its meters.
import type { Socket } from 'node:net'
import { startHost } from '../../examples/multiplayer/server/host.ts'
import { createFileStore } from '../../examples/multiplayer/server/stores/file-store.ts'

export interface Reading {
  url: string
  seconds: number
  /** Of all the process's threads, so the garbage collector's too. */
  processorSeconds: number
  /** Summed over the rooms. */
  steps: number
  sentBytes: number
  residentBytes: number
}

const { url, http, games } = await startHost(
  { store: createFileStore(process.argv[2]) },
  { host: '127.0.0.1', port: 0 },
)
const sockets: Socket[] = []
http.on('connection', (socket) => sockets.push(socket))

function read(): Reading {
  const { user, system } = process.cpuUsage()
  return {
    url,
    seconds: performance.now() / 1000,
    processorSeconds: (user + system) / 1e6,
    steps: [...games].reduce((sum, { game }) => sum + game.world.counts.steps, 0),
    sentBytes: sockets.reduce((sum, socket) => sum + socket.bytesWritten, 0),
    residentBytes: process.memoryUsage.rss(),
  }
}

process.on('message', () => process.send!(read())).on('disconnect', () => process.exit())
