import { addEntity } from 'bitecs'
import fc from 'fast-check'
import { addBehavior, createSnapshot, entityState, hashState, loadBehaviors, saveBehaviors } from 'hordetree'
import { describe, expect, test } from 'vitest'
import { trees } from '../support/random-trees.ts'
import { BACKENDS, node } from '../support/trees.ts'
import { troupe, troupeDocument } from '../support/troupe.ts'

const RUNS = { seed: 5, numRuns: 60 }
const include = { entities: entityState() }
const churn = { churn: true }
const scenes = fc.record({
  root: trees(30, { dice: true }),
  at: fc.integer({ min: 0, max: 20 }),
  budget: fc.constantFrom(undefined, { agents: 4 }),
})

describe.each(BACKENDS)('%s', (backend) => {
  const other = BACKENDS.find((each) => each !== backend)

  test('a save made at any tick goes on as the original does, in a fresh world on the other back end', () => {
    fc.assert(
      fc.property(scenes, ({ root, at, budget }) => {
        const original = troupe(troupeDocument(root), { backend, budget, seed: 3 })
        original.populate()
        original.run(0, at, churn)
        const copy = troupe(troupeDocument(root), { backend: other, budget })
        const bytes = saveBehaviors(original.world, { include })
        expect(loadBehaviors(copy.world, bytes, { trees: [copy.tree], include })).toEqual({ dropped: [], missing: [] })
        expect(copy.log).toEqual([])
        expect(copy.run(at, at + 15, churn)).toEqual(original.run(at, at + 15, churn))
        expect(hashState(copy.world, { include })).toBe(hashState(original.world, { include }))
      }),
      RUNS,
    )
  })

  test('a world that is rolled back from another future goes on as one that never left', () => {
    fc.assert(
      fc.property(scenes, ({ root, at, budget }) => {
        const [steady, wayward] = [0, 1].map(() => troupe(troupeDocument(root), { backend, budget }))
        for (const each of [steady, wayward]) each.populate()
        const snapshot = createSnapshot(wayward.world, { include })
        for (const each of [steady, wayward]) each.run(0, at, churn)
        snapshot.capture()
        // Enough to make the columns grow, and a tree that the other world never sees.
        wayward.populate(70)
        addBehavior(
          wayward.world,
          addEntity(wayward.world),
          wayward.compile({ ...troupeDocument(node('A')), name: 'stray' }),
          { interval: 5 },
        )
        wayward.run(100, 108, churn)
        expect(hashState(wayward.world, { include })).not.toBe(hashState(steady.world, { include }))
        snapshot.restore()
        expect([wayward.log, hashState(wayward.world, { include })]).toEqual([[], hashState(steady.world, { include })])
        expect(wayward.run(at, at + 15, churn)).toEqual(steady.run(at, at + 15, churn))
      }),
      RUNS,
    )
  })
})
