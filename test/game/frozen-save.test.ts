import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { getCooldown, loadBehaviors, readBlackboard } from 'hordetree'
import { getPath } from 'hordetree/recast'
import { expect, test } from 'vitest'
import { ROOT } from '../support/commands.ts'
import { frozenScene } from '../support/frozen-scene.ts'

// Never write these files again: they stand for the saves that players have.
test.each([
  [1, '8c826b986909396cefd784125ab53970cbfa0033d1137ffa31b3e7a37d5e7681'],
  [2, '8da565eb7cebf7d5566bdd8882fe7595098fb4dbf6aa4203231a923d23c52318'],
  [3, 'c94386737e3179077fb1b4497744c4d2e2f9acf59298c5008978762c5157771a'],
])('a save of version %i opens whole', async (version, sha256) => {
  const bytes = readFileSync(`${ROOT}test/data/frozen/version-${version}.save`)
  expect([bytes[4], createHash('sha256').update(bytes).digest('hex')]).toEqual([version, sha256])
  const { world, tree, log, position, include, step } = await frozenScene()
  expect(loadBehaviors(world, bytes, { trees: [tree], include })).toEqual({ dropped: [], missing: [] })

  expect(readBlackboard(world, 2)).toEqual({ foe: 1, name: 'Grüß', mood: 'angry', rally: { x: 3, y: 4 }, alarm: true })
  expect([getCooldown(world, 2, 'hunt'), world.perception.sightRange[2]]).toEqual([59.25, 21])
  expect(world.navigation.navMesh.nearestPoint({ x: 15, y: 5, z: 0 }, 0.5)).toBeUndefined()
  const { x } = position
  const before = x[2]
  for (let frame = 0; frame < 4; frame++) step()
  expect([x[2] > before + 2, Math.max(...getPath(world, 2).map(({ y }) => y)) > 14]).toEqual([true, true])
  step()
  // The second hunter found the semaphore taken, ticks every other time, and had an event waiting.
  expect(log).toEqual([
    'beat 5 of 2 at 1.25',
    'start 3',
    'beat 1 of 3 at 1.25',
    'beat 6 of 2 at 1.5',
    'beat 7 of 2 at 1.75',
    'beat 2 of 3 at 1.75',
    'beat 8 of 2 at 2',
    'beat 9 of 2 at 2.25',
    'stop 2',
    'beat 3 of 3 at 2.25',
  ])
})
