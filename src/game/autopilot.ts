import type { Game } from './game.ts'
import { positionOf } from './world.ts'

// In frames.
const ROUND = 420
const STANDS_FROM = 270
const SWING_EVERY = 45

/** The scripted player roams, then stands and fights, so that every branch of the trees gets its turn. Call before each step. */
export function runAutopilot({ player, horde, world, frames }: Game): void {
  if (player.eid === undefined) return
  const beat = frames % ROUND
  if (beat === 0) {
    player.shout()
    player.walkTo(horde.randomPoint(positionOf(world, player.eid), 25), 4.5)
  }
  if (beat === STANDS_FROM) player.run(0, 0)
  if (beat >= STANDS_FROM && beat % SWING_EVERY === 0) player.swing()
}
