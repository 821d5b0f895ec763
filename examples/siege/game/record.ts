import { createRecorder, type Recorder } from 'hordetree/debug'
import type { Point } from 'hordetree/navigation'
import type { Game } from './game.ts'

/** All that the player has done since the last frame. */
export interface Input {
  restart?: true
  sendTo?: Point
}

/** Keeps the last minute, so that the editor can go back in it. */
export const recordGame = ({ world, include, restart, order, step }: Game): Recorder<Input> =>
  createRecorder(world, {
    include,
    setup: 'siege',
    step(dt, input: Input) {
      if (input.restart) restart()
      if (input.sendTo) order(input.sendTo)
      step(dt)
    },
  })
