import fc from 'fast-check'
import { createSnapshot, hashState, loadBehaviors, saveBehaviors } from 'hordetree'
import { expect, test } from 'vitest'
import { trees } from '../support/random-trees.ts'
import { BACKENDS } from '../support/trees.ts'
import { twinGame } from '../support/twin-game.ts'
import { interruptionsOf } from '../support/ways-back.ts'

const plays = fc.record({
  jobs: fc.array(trees(14, { dice: true }), { minLength: 2, maxLength: 2 }),
  backend: fc.constantFrom(...BACKENDS),
  budget: fc.constantFrom(undefined, undefined, { agents: 3 }),
  frames: fc.array(
    fc.record({
      seed: fc.noBias(fc.integer()),
      next: fc.constantFrom('go on', 'go on', 'go on', 'reload', 'roll back', 'quick-load', 'relaunch', 'refuse'),
    }),
    { minLength: 10, maxLength: 30 },
  ),
})

const hashOf = ({ world, include }) => hashState(world, { include })

test('a world that is saved, loaded, rolled back and reloaded stays equal to a twin that is only reloaded', () => {
  fc.assert(
    fc.property(plays, ({ jobs, frames, ...options }) => {
      const steady = twinGame(jobs, options)
      let wayward = twinGame(jobs, options)
      let snapshot = createSnapshot(wayward.world, { include: wayward.include })
      let revision = 0
      const stray = (seed) => [1, 2, 3, 4].forEach((turn) => wayward.step(seed + turn))
      const save = () => saveBehaviors(wayward.world, { include: wayward.include })
      function load(bytes) {
        const { world, trees: given, include } = wayward
        // A load keeps the fields that a save lacks, since a patch may have added them.
        include.bag = { gold: 0 }
        expect(loadBehaviors(world, bytes, { trees: given.toReversed(), include })).toEqual({
          dropped: [],
          missing: [],
        })
      }
      function relaunch() {
        wayward = twinGame(jobs, options)
        if (revision > 0) wayward.reload(revision)
        snapshot = createSnapshot(wayward.world, { include: wayward.include })
      }
      const interruptions = {
        ...interruptionsOf({ current: () => wayward, stray, load, relaunch }),
        reload() {
          revision++
          const [expected, got] = [steady, wayward].map((game) => game.reload(revision))
          expect([got.kept, got.halted]).toEqual([expected.kept, expected.halted])
        },
        // With one snapshot throughout, so that its buffers are used again.
        'roll back'(seed) {
          snapshot.capture()
          stray(seed)
          snapshot.restore()
        },
        refuse() {
          const { bag: _, ...include } = wayward.include
          expect(() => loadBehaviors(wayward.world, save(), { include })).toThrow('"bag"')
        },
      }
      for (const { seed, next } of frames) {
        expect(wayward.step(seed)).toEqual(steady.step(seed))
        interruptions[next]?.(seed)
        expect(wayward.world.log).toEqual(steady.world.log)
        expect(hashOf(wayward)).toBe(hashOf(steady))
      }
    }),
    { seed: 12, endOnFailure: true, numRuns: 40 },
  )
})
