import fc from 'fast-check'
import { createSnapshot, hashState, loadBehaviors, saveBehaviors } from 'hordetree'
import { expect, test } from 'vitest'
import { sequenceFrom, trees } from '../support/random-trees.ts'
import { sleepyGame } from '../support/sleepy-game.ts'
import { BACKENDS } from '../support/trees.ts'

const plays = fc.record({
  jobs: fc.array(trees(16, { dice: true }), { minLength: 2, maxLength: 2 }),
  backend: fc.constantFrom(...BACKENDS),
  budget: fc.constantFrom(undefined, undefined, undefined, { agents: 7 }),
  agents: fc.constantFrom(3, 10, 70),
  seed: fc.noBias(fc.nat()),
})

const FRAMES = 100

const hashOf = ({ world, include }) => hashState(world, { include })

/** Goes some frames into another future, and comes back. */
function stray(game, seed, bySave) {
  const { world, include } = game
  const snapshot = createSnapshot(world, { include })
  const bytes = saveBehaviors(world, { include })
  const { b } = include
  const { ticks } = game
  snapshot.capture()
  for (let turn = 1; turn < 6; turn++) game.step(seed + turn)
  game.rebind(b)
  if (bySave) loadBehaviors(world, bytes, { include })
  else snapshot.restore()
  game.ticks = ticks
}

test.each([
  ['eager', 0.6],
  [true, 0.9],
])('with sleep: %s, a world does all that one without sleep does, in the same order', (sleep, mostTicked) => {
  const ticks = { sleepy: 0, sleepless: 0 }
  fc.assert(
    fc.property(plays, ({ jobs, ...options }) => {
      const sleepless = sleepyGame(jobs, { ...options, sleep: false })
      const sleepy = sleepyGame(jobs, { ...options, sleep })
      const next = sequenceFrom(options.seed)
      for (let frame = 0; frame < FRAMES; frame++) {
        const seed = next(1e9)
        expect(sleepy.step(seed).join('\n')).toBe(sleepless.step(seed).join('\n'))
        const turn = next(80)
        if (turn === 0) for (const game of [sleepy, sleepless]) game.reload(frame)
        if (turn === 1 || turn === 2) stray(sleepy, seed, turn === 2)
        expect(hashOf(sleepy)).toBe(hashOf(sleepless))
      }
      ticks.sleepy += sleepy.ticks
      ticks.sleepless += sleepless.ticks
    }),
    { seed: 15, endOnFailure: true, numRuns: 60 },
  )
  expect(ticks.sleepy / ticks.sleepless).toBeLessThan(mostTicked)
})
