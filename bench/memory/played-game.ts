import { runAutopilot } from '../../src/game/autopilot.ts'
import { createGame, type Game } from '../../src/game/game.ts'

export function play(game: Game, frames: number): void {
  for (let frame = 0; frame < frames; frame++) {
    runAutopilot(game)
    game.step()
  }
}

export function playedGame(enemies: number, frames: number): Game {
  const game = createGame({ enemies, seed: 1 })
  play(game, frames)
  return game
}
