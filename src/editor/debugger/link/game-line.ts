import { onDeparture, showPresence } from '../../../debug/link/presence.ts'
import { newId, type Call, type GameMessage, type LobbyMessage } from '../../../debug/link/protocol.ts'
import type { Session } from '../../../debug/link/session.ts'

export type LineEvent = 'ready' | 'paused' | 'filesChanged' | 'gone'

export const NO_GAME = 'No game is attached.'

/** The editor's end of the line to one world. */
export class GameLine {
  private readonly name = newId()
  private readonly channel = new BroadcastChannel(this.name)
  private readonly closing = new AbortController()
  private readonly unanswered = new Map<number, { resolve: (value: never) => void; reject: (error: Error) => void }>()
  private calls = 0

  constructor(
    readonly game: string,
    lobby: BroadcastChannel,
    private readonly onEvent: (event: LineEvent) => void,
  ) {
    this.channel.addEventListener('message', ({ data }: MessageEvent<GameMessage>) => this.receive(data))
    void showPresence(this.name, 'editor', this.closing.signal).then(() =>
      lobby.postMessage({ kind: 'join', game, line: this.name } satisfies LobbyMessage),
    )
  }

  /** Calls a method of the game's session. What that throws is the rejection. */
  call<Method extends keyof Session>(
    method: Method,
    ...args: Parameters<Session[Method]>
  ): Promise<ReturnType<Session[Method]>> {
    if (this.closing.signal.aborted) return Promise.reject(new Error(NO_GAME))
    const id = this.calls++
    this.channel.postMessage({ id, method, args } satisfies Call)
    return new Promise((resolve, reject) => this.unanswered.set(id, { resolve, reject }))
  }

  close(): void {
    this.channel.close()
    this.closing.abort()
    for (const { reject } of this.unanswered.values()) reject(new Error(NO_GAME))
  }

  private receive(message: GameMessage): void {
    if ('id' in message) {
      const { resolve, reject } = this.unanswered.get(message.id)!
      this.unanswered.delete(message.id)
      return message.kind === 'reply' ? resolve(message.value as never) : reject(new Error(message.message))
    }
    if (message.kind === 'ready')
      onDeparture(this.name, 'game', () => {
        if (!this.closing.signal.aborted) this.onEvent('gone')
      })
    this.onEvent(message.kind)
  }
}
