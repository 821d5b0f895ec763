import { spawnSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { ROOT } from '../support/commands.ts'

test('a game that is open to editors still exits in Node', () => {
  const game = `import { createBehaviorSystem } from 'hordetree/core'
    import { connectEditor } from 'hordetree/debug'
    const world = {}
    createBehaviorSystem(world)
    connectEditor(world)`
  const options = { cwd: ROOT, encoding: 'utf8', timeout: 50_000 }
  expect(spawnSync(process.execPath, ['--input-type=module', '-e', game], options)).toMatchObject({ status: 0 })
})
