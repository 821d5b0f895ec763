import { parse, stringify } from 'devalue'
import { isRecord } from '../../engine/base/index.ts'
import type { Wire } from './wire.ts'

/** What a browser's WebSocket and that of the `ws` package have in common. */
interface Socket {
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void
  addEventListener(type: 'close' | 'error', listener: () => void): void
  send(text: string): void
  close(): void
}

// devalue refuses a property named `__proto__`, which is a name that a blackboard key can have.
const REDUCERS = {
  Entries: (value: unknown) => isRecord(value) && Object.hasOwn(value, '__proto__') && Object.entries(value),
}
const REVIVERS = { Entries: (entries: [string, unknown][]) => Object.fromEntries(entries) }

/** A WebSocket over which values arrive as they would over a channel. The game's end is open, and speaks first. */
export function socketWire(socket: Socket): Wire {
  return {
    async open(onMessage, onGone) {
      socket.addEventListener('close', onGone)
      socket.addEventListener('error', onGone)
      socket.addEventListener('message', ({ data }) => {
        let message: unknown
        try {
          message = parse(String(data), REVIVERS)
        } catch {
          return onGone()
        }
        onMessage(message)
      })
    },
    // The clone turns instances of classes into plain objects, which devalue would refuse.
    send: (message) => socket.send(stringify(structuredClone(message), REDUCERS)),
    close: () => socket.close(),
  }
}
