import { createHash, randomBytes, timingSafeEqual } from 'node:crypto'
import { STATUS_CODES, type IncomingMessage } from 'node:http'
import type { Duplex } from 'node:stream'

export const LOOPBACK_HOST = /^(([\w-]+\.)*localhost|127(\.\d+){3}|\[::1\])(:\d+)?$/i

export const TOKEN = /^[\w-]{16,}$/

/** A recording is one message. V8's strings end a little above this. */
export const SOCKET_OPTIONS = { maxPayload: 500 * 2 ** 20 }

export const newToken = (): string => randomBytes(16).toString('hex')

const digestOf = (text: string): Buffer => createHash('sha256').update(text).digest()

/** Takes the same time however much of it is right. */
export const isSecret = (given: string, secret: string): boolean => timingSafeEqual(digestOf(given), digestOf(secret))

/** Why a game turns a caller away, if it does. Only the command calls a game, so whatever has an origin is foreign. */
export function refusalOf({ headers }: IncomingMessage, token: string): [status: number, message: string] | undefined {
  if (!LOOPBACK_HOST.test(headers.host ?? '')) return [403, 'The game answers only as localhost or 127.0.0.1.']
  if (headers.origin !== undefined) return [403, 'The game does not answer web pages.']
  return isSecret(headers.authorization ?? '', `Bearer ${token}`) ? undefined : [401, 'The token is wrong or missing.']
}

/** Answers a request for a WebSocket, which has no response object. */
export function refuseUpgrade(socket: Duplex, status: number, message: string): void {
  const head = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\nContent-Type: text/plain\r\n\r\n`
  socket.on('error', () => socket.destroy()).end(head + message, () => socket.destroy())
}
