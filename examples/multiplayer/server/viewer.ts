import { ClientState, type Client } from '@colyseus/core'
import { createBehaviorSender, type BehaviorSender } from 'hordetree'
import { findNearby } from 'hordetree/navigation'
import type { WebSocket } from 'ws'
import type { World } from '../game/world.ts'
import { Message, SIGHT } from '../protocol.ts'

/** Positions go in steps of 1/32 m, so a walker's move along an axis fits in one byte. */
const PRECISION = 1 / 32
const SKIP_ABOVE_BYTES = 16 * 1024
/** Only the answers to a client's own pings can fill its buffer so far. */
const DROP_ABOVE_BYTES = 256 * 1024

const found: number[] = []

/** Tells one connection what is near its player. The first message is a full state, so a late client catches up. */
export class Viewer {
  private readonly sender: BehaviorSender
  private player: number | undefined

  constructor(
    private readonly world: World,
    private readonly client: Client,
    readonly secret: number,
  ) {
    const { Position, navigation } = world
    this.sender = createBehaviorSender(world, { position: Position, heading: navigation.heading, precision: PRECISION })
  }

  update(player: number): void {
    const { world, client } = this
    const socket = client.ref as WebSocket
    if (socket.bufferedAmount > DROP_ABOVE_BYTES) return socket.terminate()
    // A message that is never encoded is never missed: the next one holds all the changes. Until a client has confirmed
    // its join, Colyseus would queue them without limit.
    if (client.state !== ClientState.JOINED || socket.bufferedAmount > SKIP_ABOVE_BYTES) return
    if (player !== this.player) client.send(Message.You, (this.player = player))
    const count = findNearby(world, { x: world.Position.x[player], y: world.Position.y[player] }, SIGHT, found)
    client.sendBytes(Message.Agents, this.sender.encode(found.slice(0, count)))
  }
}
