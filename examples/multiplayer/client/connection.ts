import { Client, type Room } from '@colyseus/sdk'
import { createBehaviorReceiver, ReplicationError, type BehaviorReceiver } from 'hordetree'
import type { Point } from 'hordetree/navigation'
import { Dismissal, Message, Refusal, ROOM_TYPE, SENDS_A_SECOND, type JoinOptions } from '../protocol.ts'
import { documents } from '../trees/index.ts'

const FIRST_RETRY_MS = 250
const LONGEST_RETRY_MS = 4000
const FINAL_CODES = [Refusal.BadOptions, Refusal.OtherSite, Refusal.BadSave, ...Object.values(Dismissal)]

/** All that one connection has told this client. */
export interface View {
  receiver: BehaviorReceiver
  /** The entity id of this client's player. */
  player: number
  bytes: number
}

interface Listener {
  onUpdate?(view: View): void
  onLost?(reason: string, isFinal: boolean): void
}

/**
 * Keeps a client in its room, in a page or in Node. Colyseus's own reconnection leads only to the same process, so this
 * joins anew by name and secret, which also finds a room that has moved.
 */
export class Connection {
  room: Room | undefined
  view: View | undefined
  private attempts = 0
  private retryMs = FIRST_RETRY_MS
  private isClosed = false

  /** `servers` are the URLs of any of the processes, which are tried in turn. */
  constructor(
    private readonly servers: readonly string[],
    private readonly options: JoinOptions,
    private readonly listener: Listener = {},
  ) {
    void this.join()
  }

  walkTo({ x, y }: Point): void {
    this.room?.send(Message.Walk, { x, y })
  }

  /** Cuts the socket, as a bad network would. */
  drop(): void {
    this.room?.connection.close()
  }

  close(): void {
    this.isClosed = true
    this.drop()
  }

  private async join(): Promise<void> {
    if (this.isClosed) return
    try {
      const server = this.servers[this.attempts++ % this.servers.length]
      this.follow(await new Client(server).joinOrCreate(ROOM_TYPE, this.options))
      if (this.isClosed) this.drop()
    } catch (error) {
      const { code, message } = error as Error & { code?: number }
      this.lose(code, message)
    }
  }

  private follow(room: Room): void {
    // Each connection has a new sender, and so needs a new receiver.
    const receiver = createBehaviorReceiver({ trees: Object.values(documents), smoothing: 2 / SENDS_A_SECOND })
    const view: View = { receiver, player: 0, bytes: 0 }
    this.room = room
    room.reconnection.enabled = false
    room.onLeave((code, reason) => this.lose(code, reason))
    room.onMessage(Message.You, (eid: number) => (view.player = eid))
    room.onMessage(Message.Agents, (message: Uint8Array) => {
      try {
        receiver.apply(message)
      } catch (error) {
        if (!(error instanceof ReplicationError)) throw error
        // Joining again mends anything but a page that is older than the server.
        if (error.code !== 'revision' && error.code !== 'version') return this.drop()
        this.close()
        return this.listener.onLost?.('The server has changed. Reload the page.', true)
      }
      view.bytes += message.length
      this.view = view
      this.retryMs = FIRST_RETRY_MS
      this.listener.onUpdate?.(view)
    })
  }

  private lose(code = 0, reason = ''): void {
    this.room = this.view = undefined
    if (this.isClosed) return
    if (FINAL_CODES.includes(code)) return this.listener.onLost?.(reason, true)
    this.listener.onLost?.(code === Refusal.Busy ? `${reason} Waiting…` : 'Reconnecting…', false)
    // At random, so that a room's clients do not all come back in the same instant.
    setTimeout(() => void this.join(), this.retryMs * (0.5 + Math.random()))
    this.retryMs = Math.min(LONGEST_RETRY_MS, 2 * this.retryMs)
  }
}
