import { query } from 'bitecs'
import { createSoASerializer } from 'bitecs/serialization'
import { createBehaviorSender, type BehaviorSender } from 'hordetree'
import type { WebSocket } from 'ws'
import { generateArena } from '../../../src/game/arena.ts'
import { runAutopilot } from '../../../src/game/autopilot.ts'
import { createGame, type Game } from '../../../src/game/game.ts'
import { createRandom } from '../../../src/game/random.ts'
import { packFrame, type Point, type Pose, type Welcome } from '../protocol.ts'

const ENEMIES = 60
const SIGHT = 20
const STEPS_FOR_EACH_FRAME = 3
/** An id and three floats. Given no buffer, bitECS takes 100 MB. */
const POSE_BYTES = 16
const MOST_BUFFERED_BYTES = 64 * 1024
const POLICY_VIOLATION = 1008

interface Client {
  sender: BehaviorSender
  lookout: Point
}

export interface Room {
  readonly game: Game
  admit(socket: WebSocket): void
  /** Runs the game for a sixtieth of a second. */
  step(): void
}

function readPoint(text: string): Point | undefined {
  try {
    const { x, z } = JSON.parse(text) as Point
    return Number.isFinite(x) && Number.isFinite(z) ? { x, z } : undefined
  } catch {
    return undefined
  }
}

/** The one true game, and the clients that watch it. */
export async function createRoom(): Promise<Room> {
  // Three times the demo's ground for each enemy, which leaves room for labels.
  const arena = generateArena(3 * ENEMIES, createRandom(3))
  const game = createGame({ enemies: ENEMIES, seed: 1, arena })
  const { world } = game
  const pose: Pose = { x: world.Position.x, z: world.Position.z, heading: world.navigation.heading }
  const capacity = pose.x.length
  const serializePoses = createSoASerializer([pose], { buffer: new ArrayBuffer(capacity * POSE_BYTES) })
  const clients = new Map<WebSocket, Client>()

  function sendFrame({ sender, lookout }: Client, socket: WebSocket): void {
    // A slow client can skip frames, as long as they are never encoded: the next one then holds all the changes.
    if (socket.bufferedAmount > MOST_BUFFERED_BYTES) return
    const isInSight = (eid: number): boolean => Math.hypot(pose.x[eid] - lookout.x, pose.z[eid] - lookout.z) <= SIGHT
    const enemies = Array.from(query(world, [world.Enemy])).filter(isInSight)
    const posed = game.player.eid === undefined ? enemies : [...enemies, game.player.eid]
    socket.send(packFrame(serializePoses(posed), sender.encode(enemies)))
  }

  return {
    game,
    admit(socket) {
      const client: Client = { sender: createBehaviorSender(world), lookout: { x: arena.size / 2, z: arena.size / 2 } }
      clients.set(socket, client)
      socket.on('close', () => clients.delete(socket))
      socket.on('error', () => socket.terminate())
      socket.on('message', (data: Buffer) => {
        const lookout = readPoint(data.toString())
        if (lookout) client.lookout = lookout
        else socket.close(POLICY_VIOLATION, 'Expected { "x": number, "z": number }.')
      })
      const welcome: Welcome = { size: arena.size, walls: arena.walls, lookout: client.lookout, sight: SIGHT, capacity }
      socket.send(JSON.stringify(welcome))
      sendFrame(client, socket)
    },
    step() {
      runAutopilot(game)
      game.step()
      if (game.frames % STEPS_FOR_EACH_FRAME === 0) clients.forEach(sendFrame)
    },
  }
}
