import { checkOptions, quote } from '../../engine/base/index.ts'
import { runtimeOf } from '../../engine/runtime/index.ts'
import { GameChannel } from './channel-wire.ts'
import { linkOf, type EditorLink, type EditorOptions, type Link } from './link.ts'
import { checkPicking } from './picking.ts'
import { LOBBY, type LobbyMessage } from './protocol.ts'

const LOBBIES = new WeakMap<Link, BroadcastChannel>()

function offer(link: Link, world: object): void {
  const page = globalThis.document ? performance.timeOrigin : undefined
  const place = page === undefined ? 'Worker' : document.title || 'Game'
  LOBBIES.get(link)!.postMessage({ kind: 'offer', offer: link.offer(world, place, page) } satisfies LobbyMessage)
}

function enterLobby(link: Link): void {
  const lobby = new BroadcastChannel(LOBBY)
  LOBBIES.set(link, lobby)
  // In Node an open channel keeps the process alive.
  ;(lobby as { unref?(): void }).unref?.()
  link.withdrawals.add(() => lobby.close())
  lobby.addEventListener('message', ({ data }: MessageEvent<LobbyMessage>) => {
    const { world } = link
    if (!world) link.disconnect()
    else if (data.kind === 'who') offer(link, world)
    else if (data.kind === 'join' && data.game === link.id) link.admit(world, new GameChannel(data.line))
  })
}

/**
 * Lets editors on the same origin find this world and debug it. Until one does, the game does no work for it.
 * A world has one link: a further call adds to its options.
 */
export function connectEditor(world: object, options: EditorOptions = {}): EditorLink {
  runtimeOf(world)
  checkOptions('connectEditor', options, ['name', 'handlesPause', 'trees', 'picking', 'suggestions'])
  if (options.trees && !Array.isArray(options.trees.documents))
    throw new TypeError(`"trees" must be { documents, nodes }, not ${quote(options.trees)}.`)
  if (options.picking) checkPicking(options.picking)
  for (const [name, values] of Object.entries(options.suggestions ?? {}))
    if (!Array.isArray(values) || values.some((value) => typeof value !== 'string' && typeof value !== 'number'))
      throw new TypeError(
        `The suggestions for ${quote(name)} must be a list of texts or numbers, not ${quote(values)}.`,
      )
  const link = linkOf(world, options)
  if (!LOBBIES.has(link)) enterLobby(link)
  offer(link, world)
  return link
}
