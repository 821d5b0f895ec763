import { createGame } from './game.ts'
import { recordGame, type GameRecorder, type Setup } from './record.ts'

/** For `hordetree replay FILE --game src/game/replay.ts`. */
export default function setUp(setup: Setup): GameRecorder {
  if (!Number.isInteger(setup?.enemies)) throw new Error('The recording is not of the demo.')
  return recordGame(createGame(setup), setup)
}
