import { once } from 'node:events'
import { createServer, type IncomingMessage, type Server as HttpServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { fileURLToPath } from 'node:url'
import { matchMaker, Server, type ServerOptions } from '@colyseus/core'
import { WebSocketTransport } from '@colyseus/ws-transport'
import express from 'express'
import { ROOM_TYPE } from '../protocol.ts'
import type { KeptGame } from './kept-game.ts'
import { worldRoom } from './room.ts'
import type { Store } from './stores/store.ts'

/** Where Vite puts the page, beside the compiled server. */
const PAGE = fileURLToPath(new URL('../page', import.meta.url))
const MOST_REQUEST_BYTES = 4096

/** Without a presence and a driver, Colyseus keeps to this process. */
export type Backing = { store: Store } & Pick<ServerOptions, 'presence' | 'driver'>

export interface Address {
  host: string
  /** 0 takes any that is free. */
  port: number
  /** `HOST:PORT` as clients reach this very process, if that is not where it listens. */
  publicAddress?: string
}

export interface Host {
  url: string
  http: HttpServer
  games: ReadonlySet<KeptGame>
  /** Saves every room and sends its clients away. False if one was not saved. */
  shutDown(): Promise<boolean>
}

/** Colyseus would read a request of any length into memory. */
function dropIfLarge({ headers, socket }: IncomingMessage): void {
  if (headers['transfer-encoding'] || Number(headers['content-length']) > MOST_REQUEST_BYTES) socket.destroy()
}

/** Colyseus's own choice goes by counts that are up to a second old, and so puts a burst of rooms on one process. */
async function processWithFewestRooms(): Promise<string> {
  const [processes, rooms] = await Promise.all([matchMaker.stats.fetchAll(), matchMaker.query()])
  const countOn = (id: string): number => rooms.filter(({ processId }) => processId === id).length
  const ids = processes.map(({ processId }) => processId)
  return ids.sort((a, b) => countOn(a) - countOn(b))[0] ?? matchMaker.processId
}

/** Serves the page and the rooms. Colyseus allows one server in a process. */
export async function startHost({ store, presence, driver }: Backing, address: Address): Promise<Host> {
  // It listens first, as Colyseus must be told the port, and would not report one that is taken.
  const http = createServer()
  await once(http.listen(address.port, address.host), 'listening')
  const { port } = http.address() as AddressInfo
  const listensAt = `${address.host.includes(':') ? `[${address.host}]` : address.host}:${port}`

  const server = new Server({
    transport: new WebSocketTransport({ noServer: true }).attachToServer(http),
    express: (app) => void app.use(express.static(PAGE)),
    presence,
    driver,
    // A client may ask any process for a room, and is sent on to the one that runs it.
    publicAddress: address.publicAddress ?? (presence && listensAt),
    selectProcessIdToCreateRoom: processWithFewestRooms,
    gracefullyShutdown: false,
    greet: false,
  })
  const games = new Set<KeptGame>()
  server.define(ROOM_TYPE, worldRoom(store, games)).filterBy(['world'])
  matchMaker.controller.exposedMethods = ['joinOrCreate']
  await server.serverless()
  http.prependListener('request', dropIfLarge)

  async function shutDown(): Promise<boolean> {
    // Colyseus waits only for the first of its rooms to be disposed of, so the saves are awaited here.
    const closeAll = (): Promise<boolean[]> => Promise.all(Array.from(games, (game) => game.close()))
    const saved = await closeAll()
    await server.gracefullyShutdown(false)
    // A room may have opened meanwhile.
    return [...saved, ...(await closeAll())].every(Boolean)
  }
  return { url: `http://${listensAt}/`, http, games, shutDown }
}
