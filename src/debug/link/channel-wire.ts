import { onDeparture, showPresence } from './presence.ts'
import type { GameMessage, LobbyMessage } from './protocol.ts'
import type { Wire } from './wire.ts'

class ChannelEnd {
  protected readonly channel: BroadcastChannel
  protected readonly closing = new AbortController()

  constructor(protected readonly name: string) {
    this.channel = new BroadcastChannel(name)
  }

  send(message: unknown): void {
    this.channel.postMessage(message)
  }

  close(): void {
    this.channel.close()
    this.closing.abort()
  }
}

/** The game's end of a channel that an editor has named in the lobby. */
export class GameChannel extends ChannelEnd implements Wire {
  open(onMessage: (message: unknown) => void, onGone: () => void): Promise<void> {
    this.channel.addEventListener('message', ({ data }) => onMessage(data))
    onDeparture(this.name, 'editor', onGone)
    return showPresence(this.name, 'game', this.closing.signal)
  }
}

export class EditorChannel extends ChannelEnd implements Wire {
  constructor(
    name: string,
    private readonly game: string,
    private readonly lobby: BroadcastChannel,
  ) {
    super(name)
  }

  async open(onMessage: (message: unknown) => void, onGone: () => void): Promise<void> {
    this.channel.addEventListener('message', ({ data }: MessageEvent<GameMessage>) => {
      // Only by then does the game hold its lock.
      if (data.kind === 'ready') onDeparture(this.name, 'game', onGone)
      onMessage(data)
    })
    await showPresence(this.name, 'editor', this.closing.signal)
    this.lobby.postMessage({ kind: 'join', game: this.game, line: this.name } satisfies LobbyMessage)
  }
}
