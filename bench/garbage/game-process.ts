// Prints the bytes that a steady frame of the whole game allocates. Unlike the benchmark's tree, the enemy's uses
// params, state, guards, timers and vectors, each of which could box a float for every agent.
import type { Tree } from 'hordetree'
import { runAutopilot } from '../../src/game/autopilot.ts'
import { createGame } from '../../src/game/game.ts'
import { steadyGarbagePerCall } from './measure.ts'

const game = createGame({
  backend: process.argv[2] as Tree['backend'],
  enemies: Number(process.argv[3]),
  seed: 1,
})

function frame(): void {
  runAutopilot(game)
  game.step()
}

console.log(steadyGarbagePerCall(frame))
