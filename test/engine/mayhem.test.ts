import fc from 'fast-check'
import { expect, test } from 'vitest'
import { runMayhem } from '../support/mayhem.ts'
import { trees } from '../support/random-trees.ts'

test('under any mischief, starts and stops pair up, nobody is skipped or ticked twice, and the back ends agree', () => {
  fc.assert(
    fc.property(fc.array(trees(30, { dice: true }), { minLength: 1, maxLength: 3 }), fc.integer(), (roots, seed) => {
      const generated = runMayhem(roots, seed, 'generated')
      expect(generated.faults).toEqual([])
      expect(runMayhem(roots, seed, 'interpreter')).toEqual(generated)
    }),
    { seed: 1, numRuns: 300 },
  )
})
