import { createRecorder, type Recorder } from 'hordetree/debug'
import type { Game, GameOptions } from './game.ts'
import { obey, type Order } from './orders.ts'

/** What a recording must say for the same game to be set up again. */
export type Setup = Pick<GameOptions, 'enemies' | 'seed' | 'tiers'>

/** A frame's input is the orders that come before it. */
export type GameRecorder = Recorder<readonly Order[]>

const MOST_SECONDS = 60
const MOST_BYTES = 120_000_000
const BYTES_PER_ENEMY_AND_SECOND = 200

export const secondsKept = (enemies: number): number =>
  Math.min(MOST_SECONDS, MOST_BYTES / (enemies * BYTES_PER_ENEMY_AND_SECOND))

export const recordGame = (game: Game, setup: Setup): GameRecorder =>
  createRecorder(game.world, {
    include: game.include,
    seconds: secondsKept(setup.enemies),
    setup,
    trees: Object.values(game.trees),
    step(_dt, orders: readonly Order[]) {
      for (const order of orders) obey(game, order)
      game.step()
    },
  })
