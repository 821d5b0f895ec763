import type { IncomingMessage } from 'node:http'
import { LOOPBACK_HOST } from '../../server/access.ts'
import { Refusal } from './refusal.ts'

const LOOPBACK_ADDRESS = /^(::1|(::ffff:)?127(\.\d+){3})$/

/** Lets through only the editor's own page, the user's own navigation, and programs on this computer. */
export function checkCaller({ socket, headers }: IncomingMessage): void {
  if (!LOOPBACK_ADDRESS.test(socket.remoteAddress ?? ''))
    throw new Refusal(403, 'The editor answers only the computer that it runs on.')

  // Another site can point a name of its own at this computer. Under HTTPS, Vite speaks HTTP/2, which has no Host.
  const host = String(headers[':authority'] ?? headers.host)
  if (!LOOPBACK_HOST.test(host)) throw new Refusal(403, 'Open the editor as localhost or 127.0.0.1.')

  const { origin, 'sec-fetch-site': site = 'none' } = headers
  const isOwnOrigin = origin === undefined || origin === `http://${host}` || origin === `https://${host}`
  if (!isOwnOrigin || (site !== 'same-origin' && site !== 'none'))
    throw new Refusal(403, "The editor does not answer other sites. Enter its address in the browser's address bar.")
}
