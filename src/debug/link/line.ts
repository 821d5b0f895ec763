import { messageOf } from '../../engine/base/index.ts'
import { onDeparture, showPresence } from './presence.ts'
import { type Call, type GameMessage } from './protocol.ts'

/** The game's end of the line to one editor. */
export class Line {
  private readonly channel: BroadcastChannel
  private readonly closing = new AbortController()

  constructor(private readonly name: string) {
    this.channel = new BroadcastChannel(name)
  }

  /** Answers the editor's calls with these functions, until either end goes. */
  async serve(calls: object, onClose: () => void): Promise<void> {
    const { signal } = this.closing
    signal.addEventListener('abort', onClose)
    this.channel.addEventListener('message', ({ data }: MessageEvent<Call>) => this.answer(calls, data))
    onDeparture(this.name, 'editor', () => this.close())
    await showPresence(this.name, 'game', signal)
    this.send({ kind: 'ready' })
  }

  send(message: GameMessage): void {
    if (!this.closing.signal.aborted) this.channel.postMessage(message)
  }

  close(): void {
    this.channel.close()
    this.closing.abort()
  }

  private answer(calls: object, { id, method, args }: Call): void {
    try {
      const value = (calls as Record<string, (...args: unknown[]) => unknown>)[method](...args)
      this.send({ kind: 'reply', id, value })
    } catch (error) {
      this.send({ kind: 'fault', id, message: messageOf(error) })
    }
  }
}
