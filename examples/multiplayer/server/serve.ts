import type { Server } from 'node:http'
import { resolve } from 'node:path'
import { build, preview, type InlineConfig } from 'vite'
import { WebSocketServer } from 'ws'
import { SOCKET_PATH } from '../protocol.ts'
import type { Room } from './room.ts'

const HOST = '127.0.0.1'
const FORBIDDEN = 403

// These paths are from the project's root, where npm runs its scripts.
const pageConfig = (outDir: string): InlineConfig => ({
  configFile: 'vite.config.ts',
  root: 'examples/multiplayer/client',
  logLevel: 'warn',
  build: { outDir: resolve(outDir) },
})

export async function buildPage(outDir: string): Promise<void> {
  await build(pageConfig(outDir))
}

/** Serves the built page and the room's socket, to this computer alone. Port 0 takes any that is free. */
export async function serve(
  room: Room,
  outDir: string,
  port: number,
): Promise<{ url: string; close: () => Promise<void> }> {
  const site = await preview({ ...pageConfig(outDir), preview: { host: HOST, port, strictPort: true } })
  const url = site.resolvedUrls!.local[0]
  // Any page in the browser can open a socket to loopback, so only ours is let in.
  const origins = [url, url.replace(HOST, 'localhost')].map((each) => new URL(each).origin)
  const sockets = new WebSocketServer({
    server: site.httpServer as Server,
    path: SOCKET_PATH,
    maxPayload: 256,
    verifyClient: ({ origin }, answer) => answer(origins.includes(origin), FORBIDDEN),
  })
  sockets.on('connection', (socket) => room.admit(socket))
  return { url, close: () => site.close() }
}
