import fc from 'fast-check'
import {
  createBehaviorReceiver,
  createBehaviorSender,
  hasBehavior,
  hashState,
  loadBehaviors,
  readBlackboard,
} from 'hordetree'
import { expect, test } from 'vitest'
import { BACKENDS } from '../support/trees.ts'
import { DOCUMENT, versionedGame } from '../support/versioned-game.ts'
import { interruptionsOf } from '../support/ways-back.ts'

const plays = fc.record({
  // With 8 bits, ids turn negative at the 128th reuse and wrap at the 256th. With 2 they do both again and again.
  ids: fc.constantFrom({ bits: 2, age: 0 }, { bits: 8, age: 126 }, { bits: 8, age: 254 }, { bits: 16, age: 1 }),
  backend: fc.constantFrom(...BACKENDS),
  frames: fc.array(
    fc.record({
      seed: fc.noBias(fc.integer()),
      next: fc.constantFrom('go on', 'go on', 'go on', 'roll back', 'quick-load', 'relaunch'),
    }),
    { minLength: 30, maxLength: 40 },
  ),
})

const hashOf = ({ world, include }) => hashState(world, { include })

test('a world with versions plays as one without, and goes back and replicates with the very same ids', () => {
  const met = { negative: 0, wrapped: 0, strikes: 0 }
  fc.assert(
    fc.property(plays, ({ ids, backend, frames }) => {
      const plain = versionedGame({ ...ids, bits: 0, backend })
      const steady = versionedGame({ ...ids, backend })
      let wayward = versionedGame({ ...ids, backend })
      let sender, receiver
      function connect() {
        sender = createBehaviorSender(wayward.world)
        receiver = createBehaviorReceiver({ trees: [DOCUMENT] })
      }
      function replicate() {
        const { world, all } = wayward
        const before = receiver.getAgents()
        const { left, entered } = receiver.apply(sender.encode(all()))
        const agents = all().filter((eid) => hasBehavior(world, eid))
        expect(new Set(receiver.getAgents())).toEqual(new Set(agents))
        expect(new Set([...before.filter((eid) => !left.includes(eid)), ...entered])).toEqual(new Set(agents))
        for (const eid of agents) expect(receiver.readBlackboard(eid)).toEqual(readBlackboard(world, eid))
      }
      function stray(seed) {
        for (const turn of [1, 2, 3]) wayward.step(seed + turn)
        replicate()
      }
      const load = (bytes) => loadBehaviors(wayward.world, bytes, { trees: [wayward.tree], include: wayward.include })
      function relaunch() {
        wayward = versionedGame({ ...ids, age: 0, backend })
        connect()
      }
      const interruptions = interruptionsOf({ current: () => wayward, stray, load, relaunch })
      connect()
      const negative = new Set()
      for (const { seed, next } of frames) {
        const expected = plain.step(seed)
        expect(steady.step(seed)).toEqual(expected)
        expect(wayward.step(seed)).toEqual(expected)
        interruptions[next]?.(seed)
        expect(wayward.all()).toEqual(steady.all())
        expect(hashOf(wayward)).toBe(hashOf(steady))
        replicate()
        for (const eid of steady.all()) if (eid < 0) negative.add(eid & 0xffff)
        met.wrapped += steady.all().filter((eid) => negative.has(eid)).length
        met.strikes += expected.log.filter((line) => line.startsWith('strike')).length
      }
      met.negative += negative.size
    }),
    { seed: 15, endOnFailure: true, numRuns: 16 },
  )
  expect(Math.min(...Object.values(met))).toBeGreaterThan(50)
})
