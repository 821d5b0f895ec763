import { isDeepStrictEqual } from 'node:util'
import { query } from 'bitecs'
import {
  createBehaviorReceiver,
  createBehaviorSender,
  getActivePath,
  readBlackboard,
  type BehaviorReceiver,
  type BehaviorSender,
} from 'hordetree'
import { runAutopilot } from '../src/game/autopilot.ts'
import { createGame, FRAME_SECONDS, type Game } from '../src/game/game.ts'
import { distanceBetween } from '../src/game/world.ts'
import { middleMean } from './statistics.ts'
import type { Suite, Target } from './suite.ts'

const NEAR_METRES = 20

interface Plan {
  name: string
  pick: (game: Game) => readonly number[]
  everyTicks?: number
  isFull?: boolean
}

const everyone = ({ world }: Game): number[] => Array.from(query(world, [world.Enemy]))

/** Most of a large horde only patrols. Those around the player change far more, and come and go. */
function nearPlayer(game: Game): number[] {
  const { eid: player } = game.player
  return player === undefined
    ? []
    : everyone(game).filter((eid) => distanceBetween(game.world, eid, player) < NEAR_METRES)
}

/** One client's stream, with what it has cost. */
class Stream {
  bytes = 0
  private agentSeconds = 0
  private readonly encodeNs: number[] = []
  private readonly applyNs: number[] = []
  private readonly sender: BehaviorSender
  private readonly receiver: BehaviorReceiver

  constructor(
    private readonly game: Game,
    readonly plan: Plan,
  ) {
    this.sender = createBehaviorSender(game.world)
    this.receiver = createBehaviorReceiver({ trees: Object.values(game.trees) })
  }

  get row(): Record<string, number> {
    return {
      'B for each agent and second': this.bytes / this.agentSeconds,
      'Encode, ns for each agent': middleMean(this.encodeNs),
      'Apply, ns for each agent': middleMean(this.applyNs),
    }
  }

  send(): void {
    const { pick, everyTicks = 1, isFull } = this.plan
    if (this.game.frames % everyTicks !== 0) return
    const eids = pick(this.game)
    if (isFull) this.sender.restart()
    const began = performance.now()
    const message = this.sender.encode(eids)
    const encoded = performance.now()
    this.receiver.apply(message)
    const applied = performance.now()
    this.bytes += message.length
    this.agentSeconds += eids.length * everyTicks * FRAME_SECONDS
    if (eids.length === 0) return
    this.encodeNs.push(((encoded - began) * 1e6) / eids.length)
    this.applyNs.push(((applied - encoded) * 1e6) / eids.length)
  }

  check(): void {
    const { world } = this.game
    for (const eid of this.plan.pick(this.game)) {
      const keys = readBlackboard(world, eid)
      const isRight =
        isDeepStrictEqual(this.receiver.getActivePath(eid), getActivePath(world, eid)) &&
        isDeepStrictEqual({ ...keys, ...this.receiver.readBlackboard(eid) }, keys)
      if (!isRight) throw new Error(`With "${this.plan.name}", the client is wrong about entity ${eid}.`)
    }
  }
}

const PLANS: readonly Plan[] = [
  { name: 'all: full state, each tick', pick: everyone, isFull: true },
  { name: 'all: changes, each tick', pick: everyone },
  { name: 'all: changes, each third tick', pick: everyone, everyTicks: 3 },
  { name: 'near the player: full state, each tick', pick: nearPlayer, isFull: true },
  { name: 'near the player: changes, each tick', pick: nearPlayer },
]

/** One round is enough: the bytes are the same on every run, and each time is taken from hundreds of messages. */
export const replication: Suite = async ({ smoke }) => {
  const [enemies, seconds] = smoke ? [100, 1] : [1000, 10]
  const game = createGame({ enemies, seed: 1 })
  const streams = PLANS.map((plan) => new Stream(game, plan))
  while (game.frames < Math.round(seconds / FRAME_SECONDS)) {
    runAutopilot(game)
    game.step()
    for (const stream of streams) stream.send()
  }
  for (const stream of streams) stream.check()

  const [allFull, all, , nearFull, near] = streams
  const target = (whom: string, changes: Stream, full: Stream): Target => ({
    name: `Replicated bytes against full states, ${whom}`,
    figure: (100 * changes.bytes) / full.bytes,
    unit: '%',
    atMost: 10,
  })
  return {
    table: Object.fromEntries(streams.map(({ plan, row }) => [plan.name, row])),
    targets: [target('all enemies', all, allFull), target('near the player', near, nearFull)],
  }
}
