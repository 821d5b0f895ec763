import { EditorChannel } from '../../../debug/link/channel-wire.ts'
import { LOBBY, newId, type GameOffer, type LobbyMessage } from '../../../debug/link/protocol.ts'
import { socketWire } from '../../../debug/link/socket-wire.ts'
import type { Wire } from '../../../debug/link/wire.ts'
import { askServer } from '../../hosts/ask-server.ts'
import { ROUTES } from '../../hosts/protocol.ts'

/** Where an editor finds games. */
export interface Lobby {
  /** What to tell a user who has no game yet. */
  advice: string
  /** `onAll` comes first, with the ids of all the games that there are, if the lobby can know that. */
  listen(onOffer: (offer: GameOffer) => void, onAll: (games: string[]) => void): void
  /** Has every game make its offer again. */
  ask(): void
  dial(game: string): Wire
}

/** The games in the pages and workers of this origin. */
export function pageLobby(): Lobby {
  const channel = new BroadcastChannel(LOBBY)
  return {
    advice:
      'To debug a running game, give it the Vite plugin and press “Edit the trees” on its page. For one in Node, use “hordetree edit --attach”.',
    listen: (onOffer) =>
      channel.addEventListener('message', ({ data }: MessageEvent<LobbyMessage>) => {
        if (data.kind === 'offer') onOffer(data.offer)
      }),
    ask: () => channel.postMessage({ kind: 'who' } satisfies LobbyMessage),
    dial: (game) => new EditorChannel(newId(), game, channel),
  }
}

/** The games in Node that this page's server is attached to. */
export function serverLobby(): Lobby {
  let hear: (offers: GameOffer[]) => void
  return {
    advice: 'Waiting for a game in Node that calls listenForEditors and adds a world.',
    listen(onOffer, onAll) {
      hear = (offers) => {
        onAll(offers.map(({ id }) => id))
        offers.forEach(onOffer)
      }
    },
    // A server that is away has no games.
    ask: () => void askServer<GameOffer[]>(ROUTES.games).then(hear, () => hear([])),
    dial(game) {
      const url = new URL(ROUTES.line + game + location.search, location.href)
      url.protocol = 'ws:'
      return socketWire(new WebSocket(url))
    },
  }
}
