import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { WebSocketServer } from 'ws'
import { Line } from '../debug/link/line.ts'
import { linkOf, type EditorLink, type Link } from '../debug/link/link.ts'
import { socketWire } from '../debug/link/socket-wire.ts'
import { checkOptions, messageOf, quote } from '../engine/base/index.ts'
import { runtimeOf } from '../engine/runtime/index.ts'
import { newToken, refusalOf, refuseUpgrade, SOCKET_OPTIONS, TOKEN } from './access.ts'
import { GameProcess } from './game-process.ts'
import { LiveEdits } from './live-edits.ts'
import { leaveNote } from './notes.ts'

export interface ListenerOptions {
  /** On 127.0.0.1. Any free one by default. */
  port?: number
  /** 16 or more letters, digits, `-` or `_`. A random one by default. */
  token?: string
  /** With false, no file tells `--attach` of this game, so it needs the address. */
  discoverable?: boolean
}

export interface EditorListener {
  /** For `hordetree edit --attach ADDRESS`. It holds the token. */
  readonly address: string
  /** Lets editors debug a world, under this name, until the link's `disconnect()`. */
  add(world: object, options?: { name?: string }): EditorLink
  /** Stops listening, and lets go of every editor. */
  close(): void
}

/** How soon a tree that gets its first agent takes the edits that were saved before. */
const CATCH_UP_MS = 100

function checkListenerOptions(options: ListenerOptions): void {
  checkOptions('listenForEditors', options, ['port', 'token', 'discoverable'])
  const { port = 0, token, discoverable = true } = options
  // Node would take a text for the path of a socket.
  if (!Number.isInteger(port) || port < 0 || port > 65_535)
    throw new RangeError(`"port" must be a whole number from 0 to 65535, not ${quote(port)}.`)
  if (token !== undefined && !(typeof token === 'string' && TOKEN.test(token)))
    throw new TypeError('"token" must be 16 or more letters, digits, "-" or "_".')
  if (typeof discoverable !== 'boolean')
    throw new TypeError(`"discoverable" must be true or false, not ${quote(discoverable)}.`)
}

class Listener {
  readonly server = createServer((_, response) => {
    response.writeHead(426, { Connection: 'close' }).end('Give this address to "hordetree edit FOLDER --attach".')
  })
  removeNote: (() => void) | undefined
  private readonly sockets = new WebSocketServer({ noServer: true, ...SOCKET_OPTIONS })
  /** Each with what takes it off this list. */
  private readonly links = new Map<Link, () => void>()
  private readonly lines = new WeakMap<object, Line>()
  private readonly edits = new LiveEdits()
  private catchingUp: NodeJS.Timeout | undefined

  constructor(token: string) {
    this.server.unref().on('connection', (socket) => socket.unref())
    this.server.on('upgrade', (request, socket, head) => {
      const refusal = refusalOf(request, token)
      if (refusal) return refuseUpgrade(socket, ...refusal)
      const id = request.url!.slice(1)
      const found = [...this.worlds()].find(([, link]) => link.id === id)
      if (id !== '' && !found) return refuseUpgrade(socket, 404, 'The game has no such world.')
      this.sockets.handleUpgrade(request, socket, head, (opened) => {
        const wire = socketWire({
          addEventListener: opened.addEventListener.bind(opened),
          send: (text) => opened.send(text),
          // An orderly close would keep the process alive while it waits for the other end.
          close: () => opened.terminate(),
        })
        this.lines.set(opened, found ? found[1].admit(found[0], wire) : this.admitCommand(new Line(wire)))
      })
    })
  }

  add(world: object, options: { name?: string } = {}): EditorLink {
    runtimeOf(world)
    checkOptions('add', options, ['name'])
    if (typeof (options.name ?? '') !== 'string')
      throw new TypeError(`"name" must be text, not ${quote(options.name)}.`)
    // Also drops the links of worlds that the game has let go of.
    this.worlds()
    const link = linkOf(world, options)
    if (!this.links.has(link)) this.links.set(link, this.withdrawalOf(link))
    link.withdrawals.add(this.links.get(link)!)
    // By then a new room has its first agents, and has not ticked yet.
    if (this.catchingUp) queueMicrotask(() => this.catchUp())
    return link
  }

  close(): void {
    this.removeNote?.()
    clearInterval(this.catchingUp)
    this.server.close()
    this.server.closeAllConnections()
    for (const socket of this.sockets.clients) this.lines.get(socket)!.close()
    for (const [link, withdraw] of this.links) link.withdrawals.delete(withdraw)
    this.links.clear()
  }

  /** A method of its own, as a closure in `add` could hold the world. */
  private withdrawalOf(link: Link): () => void {
    return () => void this.links.delete(link)
  }

  private admitCommand(line: Line): Line {
    this.catchingUp ??= setInterval(() => this.catchUp(), CATCH_UP_MS).unref()
    void line.serve(new GameProcess(() => this.worlds(), this.edits))
    return line
  }

  private catchUp(): void {
    this.edits.apply([...this.worlds().keys()])
  }

  private worlds(): Map<object, Link> {
    const worlds = new Map<object, Link>()
    for (const link of this.links.keys()) {
      const { world } = link
      if (world) worlds.set(world, link)
      else link.disconnect()
    }
    return worlds
  }
}

/**
 * Lets `hordetree edit --attach` on this computer debug the worlds that are added, and reload their trees.
 * It keeps neither the process nor a world alive.
 */
export async function listenForEditors(options: ListenerOptions = {}): Promise<EditorListener> {
  checkListenerOptions(options)
  const { port = 0, token = newToken(), discoverable = true } = options
  const listener = new Listener(token)
  try {
    await once(listener.server.listen(port, '127.0.0.1'), 'listening')
    const address = `ws://127.0.0.1:${(listener.server.address() as AddressInfo).port}/${token}`
    if (discoverable) listener.removeNote = leaveNote(address)
    return { address, add: (world, given) => listener.add(world, given), close: () => listener.close() }
  } catch (error) {
    listener.close()
    throw new Error(`The game cannot listen for editors. ${messageOf(error)}`, { cause: error })
  }
}
