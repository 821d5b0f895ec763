import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { ROOT } from './commands.ts'

const COPIED = [
  'package.json',
  'tsconfig.json',
  'vite.config.ts',
  'src',
  'components',
  'systems',
  'tools',
  'trees',
  'dist/editor',
]

/** A copy of the project, since saves write to its trees. */
export function copyProject() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'hordetree-demo-')))
  onTestFinished(() => rmSync(root, { recursive: true, maxRetries: 3 }))
  for (const name of COPIED) cpSync(ROOT + name, join(root, name), { recursive: true })
  symlinkSync(`${ROOT}node_modules`, join(root, 'node_modules'), 'junction')
  return {
    config: { configFile: join(root, 'vite.config.ts'), cacheDir: join(root, 'cache'), logLevel: 'error' },
    enemyFile: () => readFileSync(join(root, 'trees/enemy.tree.json'), 'utf8'),
  }
}
