import { isRecord, messageOf, quote } from '../../engine/base/index.ts'
import type { Call, GameMessage } from './protocol.ts'
import type { Wire } from './wire.ts'

const isCall = (message: unknown): message is Call =>
  isRecord(message) &&
  typeof message.id === 'number' &&
  typeof message.method === 'string' &&
  Array.isArray(message.args)

/** Only what its class declares: no field that holds a function, and nothing that every object has. */
function methodOf(calls: object, name: string): (...args: unknown[]) => unknown {
  const method: unknown = name in Object.prototype || Object.hasOwn(calls, name) ? undefined : Reflect.get(calls, name)
  if (typeof method === 'function') return method.bind(calls) as (...args: unknown[]) => unknown
  throw new Error(`The game has no method ${quote(name)}. It may run another version of hordetree than the editor.`)
}

/** The game's end of the line to one editor. */
export class Line {
  private isClosed = false
  private onClose: (() => void) | undefined

  constructor(private readonly wire: Wire) {}

  /** Answers the editor's calls with the methods of this object, until either end goes or the editor talks nonsense. */
  async serve(calls: object, onClose?: () => void): Promise<void> {
    this.onClose = onClose
    await this.wire.open(
      (message) => (isCall(message) ? void this.answer(calls, message) : this.close()),
      () => this.close(),
    )
    this.send({ kind: 'ready' })
  }

  send(message: GameMessage): void {
    if (!this.isClosed) this.wire.send(message)
  }

  close(): void {
    if (this.isClosed) return
    this.isClosed = true
    this.wire.close()
    this.onClose?.()
  }

  private async answer(calls: object, { id, method, args }: Call): Promise<void> {
    // A socket that is closing still delivers what was on its way.
    if (this.isClosed) return
    try {
      const value = methodOf(calls, method)(...args)
      this.send({ kind: 'reply', id, value: value instanceof Promise ? await value : value })
    } catch (error) {
      this.send({ kind: 'fault', id, message: messageOf(error) })
    }
  }
}
