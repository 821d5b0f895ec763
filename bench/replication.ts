import { isDeepStrictEqual } from 'node:util'
import { query } from 'bitecs'
import { createBehaviorReceiver, createBehaviorSender, getActivePath, readBlackboard } from 'hordetree'
import { runAutopilot } from '../src/game/autopilot.ts'
import { createGame, FRAME_SECONDS, type Game } from '../src/game/game.ts'
import { middleMean } from './statistics.ts'
import type { Suite } from './suite.ts'

/** One client's stream, with what it has cost. */
class Stream {
  bytes = 0
  readonly encodeMs: number[] = []
  readonly applyMs: number[] = []
  private readonly sender
  private readonly receiver

  constructor(
    private readonly game: Game,
    readonly name: string,
    private readonly everyTicks: number,
    private readonly isFull = false,
  ) {
    this.sender = createBehaviorSender(game.world)
    this.receiver = createBehaviorReceiver({ trees: Object.values(game.trees) })
  }

  send(eids: Iterable<number>): void {
    if (this.game.frames % this.everyTicks !== 0) return
    if (this.isFull) this.sender.restart()
    const began = performance.now()
    const message = this.sender.encode(eids)
    const encoded = performance.now()
    this.receiver.apply(message)
    this.applyMs.push(performance.now() - encoded)
    this.encodeMs.push(encoded - began)
    this.bytes += message.length
  }

  check(eid: number): void {
    const { world } = this.game
    const keys = readBlackboard(world, eid)
    const isRight =
      isDeepStrictEqual(this.receiver.getActivePath(eid), getActivePath(world, eid)) &&
      isDeepStrictEqual({ ...keys, ...this.receiver.readBlackboard(eid) }, keys)
    if (!isRight) throw new Error(`With ${this.name}, the client is wrong about entity ${eid}.`)
  }
}

/** One round is enough: the bytes are the same on every run, and each time is taken from hundreds of messages. */
export const replication: Suite = async ({ smoke }) => {
  const [enemies, seconds] = smoke ? [100, 1] : [1000, 20]
  const game = await createGame({ enemies, seed: 1 })
  const { world } = game
  const full = new Stream(game, 'full state, each tick', 1, true)
  const changes = new Stream(game, 'changes, each tick', 1)
  const streams = [full, changes, new Stream(game, 'changes, each third tick', 3)]
  while (game.frames < Math.round(seconds / FRAME_SECONDS)) {
    runAutopilot(game)
    game.step()
    for (const stream of streams) stream.send(query(world, [world.Enemy]))
  }
  for (const stream of streams) for (const eid of query(world, [world.Enemy])) stream.check(eid)

  const nsForEach = (ms: number[]): number => (middleMean(ms) * 1e6) / enemies
  const rows = streams.map(({ name, bytes, encodeMs, applyMs }) => [
    name,
    {
      'B for each agent and second': bytes / enemies / seconds,
      'Encode, ns for each agent': nsForEach(encodeMs),
      'Apply, ns for each agent': nsForEach(applyMs),
    },
  ])
  const figure = (100 * changes.bytes) / full.bytes
  return {
    table: Object.fromEntries(rows),
    targets: [{ name: 'Replicated bytes, against a full state on each tick', figure, unit: '%', atMost: 10 }],
  }
}
