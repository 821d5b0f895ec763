import { once } from 'node:events'
import { createSnapshot, loadBehaviors, saveBehaviors } from 'hordetree'
import { stopThreads } from 'hordetree/navigation'
import { expect, test, vi } from 'vitest'
import { Layout } from '../../src/navigation/kernel/host/layout.ts'
import { melee, playMelee } from '../support/melee.ts'

test.each([
  { seed: 1, count: 7, frames: 300 },
  { seed: 2, count: 150, frames: 400 },
  { seed: 3, count: 300, frames: 200, gap: 2500 },
  { seed: 4, count: 1100, frames: 60 },
])('WebAssembly is the default, and gives the hash of the reference: %o', async (scene) => {
  const [usual, reference] = [await playMelee(scene), await playMelee({ ...scene, kernel: 'reference' })]
  expect([usual.kernel, reference.kernel]).toEqual(['wasm', 'reference'])
  expect(usual.hashes).toEqual(reference.hashes)
  expect(new Set(usual.hashes).size).toBe(scene.frames / 10)
})

const hashesOf = (game, frames) => Array.from({ length: frames }, () => (game.step(), game.hash()))

test.each([11, 12, 13])('the kernel keeps nothing that a save or a snapshot lacks (seed %i)', (seed) => {
  const scene = { seed, count: 200, gap: 1500 }
  const [game, other] = [melee(scene), melee({ ...scene, kernel: 'reference' })]
  const snapshot = createSnapshot(game.world, { include: game.include })
  for (let round = 0; round < 5; round++) {
    hashesOf(game, 7)
    snapshot.capture()
    loadBehaviors(other.world, saveBehaviors(game.world, { include: game.include }), { include: other.include })
    const expected = hashesOf(game, 12)
    snapshot.restore()
    expect([hashesOf(game, 12), hashesOf(other, 12)]).toEqual([expected, expected])
  }
})

test('a frame too short for 32 bits gives nobody an endless velocity', () => {
  const game = melee({ seed: 1, count: 100 })
  for (let frame = 0; frame < 60; frame++) game.system(game.world, frame < 50 ? 1 / 60 : 1e-45)
  expect(game.world.navigation.velocity.x.every(Number.isFinite)).toBe(true)
})

const LARGE = { seed: 5, count: 5000 }

test('any number of threads gives the same hash', async () => {
  const alone = await playMelee({ ...LARGE, frames: 120 })
  for (const threads of [2, 3, 7]) expect(await playMelee({ ...LARGE, frames: 120, threads })).toEqual(alone)
})

async function withWorker() {
  const started = once(process, 'worker')
  const game = melee({ ...LARGE, threads: 2 })
  const [worker] = await started
  return { game, worker }
}

test('a worker that ends between frames gets one error, and the game goes on as it would have', async () => {
  const { game, worker } = await withWorker()
  const twin = melee(LARGE)
  await worker.terminate()
  const move = () => game.system(game.world, 1 / 60)
  expect(move).toThrow(/A worker of navigation has ended\. It exited .* on the game's thread alone/)
  for (const each of [game, twin]) for (let frame = 0; frame < 5; frame++) each.step()
  expect(game.hash()).toBe(twin.hash())
})

test('a worker that dies in the middle of a frame gets an error, and a restore brings the game back', async () => {
  // The worker is told that an array lies outside the memory, so it dies in its first block of the last stage.
  const spy = vi.spyOn(Layout.prototype, 'place').mockImplementationOnce(function (buffer) {
    spy.mockRestore()
    const placed = this.place(buffer)
    placed.addresses[1].partyOf = 0x7ff00000
    return placed
  })
  const { game } = await withWorker()
  const snapshot = createSnapshot(game.world, { include: game.include })
  expect(() => {
    for (let frame = 0; frame < 10_000; frame++) game.step()
  }).toThrow(/has died in the middle of a frame/)
  snapshot.restore()
  expect(hashesOf(game, 5)).toEqual(hashesOf(melee(LARGE), 5))
})

test('stopThreads ends the workers, and is no error', async () => {
  const { game, worker } = await withWorker()
  worker.ref()
  stopThreads(game.world)
  await once(worker, 'exit')
  expect(() => game.step()).not.toThrow()
})

test.each([
  [{ threads: 0 }, '"threads" must be a whole number from 1 to 16, not 0.'],
  [{ threads: '2' }, 'not "2"'],
  [{ threads: 2, kernel: 'reference' }, 'Only the kernel "wasm" runs on several "threads".'],
  [{ kernel: 'wasm', capacity: 9e6 }, /memory holds a "capacity" of about 3\d00000, not 9000000/],
  [{ kernel: 'simd' }, '"kernel" must be "wasm" or "reference", not "simd".'],
])('%o is refused', (options, message) => {
  expect(() => melee({ seed: 1, count: 5, ...options })).toThrow(message)
})
