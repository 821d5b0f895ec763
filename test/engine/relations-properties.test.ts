import { hasComponent } from 'bitecs'
import fc from 'fast-check'
import { hashState, loadBehaviors } from 'hordetree'
import { expect, test } from 'vitest'
import { familyGame } from '../support/family-game.ts'
import { interruptionsOf } from '../support/ways-back.ts'

const plays = fc.record({
  isShared: fc.boolean(),
  frames: fc.array(
    fc.record({
      seed: fc.noBias(fc.integer()),
      next: fc.constantFrom('go on', 'go on', 'roll back', 'quick-load', 'relaunch'),
    }),
    { minLength: 10, maxLength: 25 },
  ),
})

const hashOf = ({ world, include }) => hashState(world, { include })

test('relations and prefabs that are saved, loaded and rolled back stay equal to those of a twin that is left alone', () => {
  fc.assert(
    fc.property(plays, ({ frames, ...options }) => {
      const steady = familyGame(options)
      let wayward = familyGame(options)
      const stray = (seed) => [1, 2, 3].forEach((turn) => wayward.step(seed + turn))
      function load(bytes) {
        const { world, tree, include } = wayward
        expect(loadBehaviors(world, bytes, { trees: [tree], include })).toEqual({ dropped: [], missing: [] })
      }
      const relaunch = () => (wayward = familyGame(options))
      const interruptions = interruptionsOf({ current: () => wayward, stray, load, relaunch })
      for (const { seed, next } of frames) {
        expect(wayward.step(seed)).toEqual(steady.step(seed))
        interruptions[next]?.(seed)
        expect(wayward.look()).toEqual(steady.look())
        expect(hashOf(wayward)).toBe(hashOf(steady))
        expect(hasComponent(wayward.menu, wayward.button, wayward.Health)).toBe(options.isShared)
      }
    }),
    { seed: 15, endOnFailure: true, numRuns: 50 },
  )
})
