import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { defineConfig } from 'vitest/config'
import full from './vite.config.ts'

const root = full.test!.root!

/** A browser takes several cores by itself, and the `bench` command ranks nodes by their times. */
const needsMachine = (file: string): boolean =>
  file.endsWith('/bench-command.test.ts') || readFileSync(join(root, file), 'utf8').includes('/support/browser.ts')

const alone = readdirSync(join(root, 'test'), { recursive: true, encoding: 'utf8' })
  .map((file) => `test/${file.replaceAll('\\', '/')}`)
  .filter((file) => file.endsWith('.test.ts') && needsMachine(file))

/** These import trees of their own, which the demo's plugin would check against the demo's nodes. */
const rooms = ['test/examples/multiplayer*.test.ts']

const projectOf = (test: typeof full.test): typeof full => ({ ...full, root, test: { ...full.test, ...test } })

/** Most files run on all cores at once, and then the rest one at a time. */
export default defineConfig({
  test: {
    reporters: ['default', join(root, 'test/support/skip-reporter.ts')],
    projects: [
      projectOf({ name: 'together', exclude: [...alone, ...rooms], maxWorkers: '100%', sequence: { groupOrder: 1 } }),
      projectOf({ name: 'alone', include: alone, exclude: rooms, maxWorkers: 1, sequence: { groupOrder: 2 } }),
      { ...projectOf({ name: 'rooms', include: rooms, maxWorkers: 1, sequence: { groupOrder: 3 } }), plugins: [] },
    ],
  },
})
