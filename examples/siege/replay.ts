import { readFileSync } from 'node:fs'
import { createGame } from './game/game.ts'
import { recordGame } from './game/record.ts'
import { documents } from './trees/index.ts'

/** Sets the game up without a screen, for `hordetree replay`. */
export default function setUp(setup: unknown) {
  if (setup !== 'siege') throw new Error('The recording is not of the siege.')
  const map = JSON.parse(readFileSync(new URL('level/castle.tmj', import.meta.url), 'utf8'))
  return recordGame(createGame(map, documents))
}
