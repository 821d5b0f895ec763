import fc from 'fast-check'
import { hashState, reloadTree } from 'hordetree'
import { attachDebugger, createRecorder } from 'hordetree/debug'
import { expect, test } from 'vitest'
import { trees } from '../support/random-trees.ts'
import { LARGE } from '../support/recorded.ts'
import { BACKENDS } from '../support/trees.ts'
import { twinGame } from '../support/twin-game.ts'

const games = {
  jobs: fc.array(trees(14, { dice: true }), { minLength: 2, maxLength: 2 }),
  backend: fc.constantFrom(...BACKENDS),
  budget: fc.constantFrom(undefined, undefined, { agents: 3 }),
  isLarge: fc.boolean(),
}
const seeds = fc.noBias(fc.integer({ min: 0, max: 2 ** 30 }))

function recorded({ jobs, isLarge, ...options }) {
  const game = twinGame(jobs, options)
  const { world, include } = game
  if (isLarge) include.ballast = new Float32Array(LARGE)
  const recorder = createRecorder(world, {
    include,
    trees: game.trees,
    step: (_dt, seed) => (game.last = game.step(seed)),
  })
  return { ...game, recorder, log: () => game.last.log, hash: () => hashState(world, { include }) }
}

test('whatever is done with a recording, each of its ticks keeps its hash', () => {
  const deeds = ['step', 'step', 'run', 'seek', 'seek', 'reload', 'meddle', 'compare', 'watch', 'relaunch']
  const plays = fc.record({
    ...games,
    turns: fc.array(fc.tuple(fc.constantFrom(...deeds), seeds), { minLength: 12, maxLength: 24 }),
  })
  fc.assert(
    fc.property(plays, ({ turns, ...options }) => {
      let game = recorded(options)
      let hashes = [game.hash()]
      let revision = 0
      function step(seed) {
        game.recorder.step(0.1, seed)
        hashes = [...hashes.slice(0, game.recorder.tick), game.hash()]
      }
      function seek(tick) {
        game.recorder.seek(tick)
        expect([tick, game.hash()]).toEqual([tick, hashes[tick]])
      }
      const actions = {
        step,
        run: (seed) => Array.from({ length: seed % 45 }, (_, at) => step(seed + at)),
        seek: (seed) => seek(seed % hashes.length),
        reload: (seed) => (game.reload(++revision), step(seed)),
        meddle: (seed) => (game.step(seed), step(seed + 1)),
        compare(seed) {
          const hash = game.hash()
          game.recorder.compare(game.jobOf(seed), { from: seed % hashes.length })
          expect([game.hash(), game.recorder.compare([])]).toEqual([hash, undefined])
        },
        watch: (seed) => (seed % 2 ? attachDebugger(game.world).watchCrowd(true) : attachDebugger(game.world).detach()),
        relaunch() {
          const bytes = game.recorder.save()
          game = recorded(options)
          game.recorder.load(bytes)
        },
      }
      step(1)
      for (const [deed, seed] of turns) actions[deed](seed)
      for (const share of [1, 0.5, 0, 0.9]) seek(Math.floor(share * (hashes.length - 1)))
    }),
    { seed: 5, endOnFailure: true, numRuns: 25 },
  )
})

test('compare finds a difference no later than a second game with the edit shows one', () => {
  let found = 0
  fc.assert(
    fc.property(
      fc.record({ ...games, seed: seeds, from: fc.integer({ min: 0, max: 40 }) }),
      ({ seed, from, ...options }) => {
        const [game, edited] = [recorded(options), recorded(options)]
        let parting
        for (let tick = 1; tick <= 50; tick++) {
          if (tick === from + 1) reloadTree(edited.world, edited.jobOf(1))
          for (const { recorder } of [game, edited]) recorder.step(0.1, seed + tick)
          if (String(game.log()) !== String(edited.log())) parting ??= tick
        }
        expect(game.recorder.compare(game.jobOf(0), { from })).toBeUndefined()
        const { tick = Infinity } = game.recorder.compare(game.jobOf(1), { from }) ?? {}
        expect(tick).toBeGreaterThan(from)
        expect(tick).toBeLessThanOrEqual(parting ?? Infinity)
        found += parting !== undefined
      },
    ),
    { seed: 6, endOnFailure: true, numRuns: 30 },
  )
  expect(found).toBeGreaterThan(10)
})
