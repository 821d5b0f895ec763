import type { IncomingMessage } from 'node:http'
import type { Duplex } from 'node:stream'
import { WebSocketServer, type WebSocket } from 'ws'
import { ROUTES } from '../../../editor/hosts/protocol.ts'
import { refuseUpgrade, SOCKET_OPTIONS } from '../../../server/access.ts'
import { checkCaller } from '../check-caller.ts'
import { Refusal } from '../refusal.ts'
import { dial } from './address.ts'
import type { Attachment } from './attachment.ts'
import { checkKey } from './page-key.ts'

function forward(from: WebSocket, to: WebSocket): void {
  // The game speaks first, so a page that keeps to the protocol sends nothing before the way is open.
  from.on('message', (data, binary) => (to.readyState === to.OPEN ? to.send(data, { binary }) : from.terminate()))
  from.on('close', () => to.close())
  from.on('error', () => from.terminate())
}

/** Joins a page's socket to one of a game's worlds. Either end's going closes the other, and the page sees no token. */
export function relay(
  attachment: Attachment,
  key: string,
): (request: IncomingMessage, socket: Duplex, head: Buffer) => void {
  const sockets = new WebSocketServer({ noServer: true, ...SOCKET_OPTIONS })
  return (request, socket, head) => {
    try {
      checkCaller(request)
      checkKey(request, key)
      const route = request.url!.split('?')[0].slice(1)
      const world = route.slice(ROUTES.line.length)
      const address = route.startsWith(ROUTES.line) && attachment.addressOf(world)
      if (!address) throw new Refusal(404, 'No game has such a world.')
      sockets.handleUpgrade(request, socket, head, (page) => {
        const game = dial(address, world)
        forward(page, game)
        forward(game, page)
      })
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      refuseUpgrade(socket, error.status, error.message)
    }
  }
}
