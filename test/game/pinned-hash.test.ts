import { expect, test } from 'vitest'
import { playLockstepScene } from '../support/lockstep-scene.ts'

// Every engine and machine must give this hash. After a change that is meant to alter the game or the hash, run
// `npx vitest run pinned-hash --update`.
test('one game always ends in the same state', async () => {
  const { hash, entered } = await playLockstepScene('generated')
  expect(Math.min(...Object.values(entered))).toBeGreaterThan(0)
  expect((await playLockstepScene('interpreter')).hash).toBe(hash)
  expect(hash).toMatchInlineSnapshot(`"77231e37"`)
})
