import { createSnapshot, hashState, saveBehaviors } from 'hordetree'
import { expect, test } from 'vitest'
import { play, playedGame } from '../../bench/memory/played-game.ts'

test('a snapshot and a save of the whole game take at most 405 bytes an enemy, and lose nothing', () => {
  const enemies = 1000
  const game = playedGame(enemies, 600)
  const options = { include: game.include }
  const snapshot = createSnapshot(game.world, options)
  expect(snapshot.byteLength / enemies).toBeLessThanOrEqual(405)
  expect(saveBehaviors(game.world, options).length / enemies).toBeLessThanOrEqual(405)
  const hashAfter = (frames) => (play(game, frames), hashState(game.world, options))
  const hashes = [hashAfter(0), hashAfter(100)]
  snapshot.restore()
  expect([hashAfter(0), hashAfter(100)]).toEqual(hashes)
})
