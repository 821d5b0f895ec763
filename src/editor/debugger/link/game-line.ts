import type { Call, GameMessage } from '../../../debug/link/protocol.ts'
import type { Wire } from '../../../debug/link/wire.ts'

export type LineEvent = Exclude<GameMessage['kind'], 'reply' | 'fault'> | 'gone'

export const NO_GAME = 'No game is attached.'

/** The editor's end of a line, at whose other end are these `Calls`. Make none before the event `ready`. */
export class GameLine<Calls extends Record<keyof Calls, (...args: never[]) => unknown>> {
  private readonly unanswered = new Map<number, { resolve: (value: never) => void; reject: (error: Error) => void }>()
  private calls = 0
  private isClosed = false

  constructor(
    private readonly wire: Wire,
    private readonly onEvent: (event: LineEvent) => void,
  ) {
    void wire.open(
      (message) => this.receive(message as GameMessage),
      () => {
        if (this.isClosed) return
        this.close()
        onEvent('gone')
      },
    )
  }

  /** What the method throws is the rejection. */
  call<Method extends keyof Calls & string>(
    method: Method,
    ...args: Parameters<Calls[Method]>
  ): Promise<Awaited<ReturnType<Calls[Method]>>> {
    if (this.isClosed) return Promise.reject(new Error(NO_GAME))
    const id = this.calls++
    this.wire.send({ id, method, args } satisfies Call)
    return new Promise((resolve, reject) => this.unanswered.set(id, { resolve, reject }))
  }

  close(): void {
    this.isClosed = true
    this.wire.close()
    for (const { reject } of this.unanswered.values()) reject(new Error(NO_GAME))
  }

  private receive(message: GameMessage): void {
    if (this.isClosed) return
    if (!('id' in message)) return this.onEvent(message.kind)
    const { resolve, reject } = this.unanswered.get(message.id)!
    this.unanswered.delete(message.id)
    return message.kind === 'reply' ? resolve(message.value as never) : reject(new Error(message.message))
  }
}
