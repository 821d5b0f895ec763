import { isAbsolute, relative, sep } from 'node:path'
import { WebSocket } from 'ws'
import { SOCKET_OPTIONS, TOKEN } from '../../../server/access.ts'
import { readNotes } from '../../../server/notes.ts'
import { UsageError } from '../../command.ts'

const ADDRESS = /^ws:\/\/(?:127\.0\.0\.1|localhost):\d+\/(.*)$/

export function checkAddress(address: string): void {
  if (TOKEN.test(ADDRESS.exec(address)?.[1] ?? '') && URL.canParse(address)) return
  throw new UsageError(
    "The address must be as the game's listener gives it: ws://127.0.0.1:PORT/TOKEN. For another computer, forward the port.",
  )
}

/** Those that were started in the current folder or under it. Another project's game must not get these trees. */
export const addressesHere = (): string[] =>
  readNotes().flatMap(({ address, folder }) => {
    const way = relative(process.cwd(), folder)
    return way.split(sep)[0] === '..' || isAbsolute(way) ? [] : address
  })

/** A socket to one of a game's worlds, or to its process. */
export function dial(address: string, world = ''): WebSocket {
  const { port, pathname } = new URL(address)
  const headers = { Authorization: `Bearer ${pathname.slice(1)}` }
  return new WebSocket(`ws://127.0.0.1:${port}/${world}`, { ...SOCKET_OPTIONS, headers })
}
