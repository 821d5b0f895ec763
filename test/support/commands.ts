import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { stringifyTree } from 'hordetree'
import { onTestFinished } from 'vitest'

export const ROOT = fileURLToPath(new URL('../..', import.meta.url))

/** Runs a script from the compiled output, which `npm test` brings up to date first. */
export function runBuilt(script, args = [], { cwd = ROOT, nodeFlags = [] } = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [...nodeFlags, `${ROOT}dist/${script}`, ...args], {
    cwd,
    encoding: 'utf8',
  })
  return { status, stdout, stderr }
}

/** Returns a function that runs the CLI in a new folder with these files. Its `cwd` is that folder. */
export function folderWith(files) {
  const cwd = mkdtempSync(join(tmpdir(), 'hordetree-'))
  onTestFinished(() => rmSync(cwd, { recursive: true }))
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true })
    writeFileSync(join(cwd, name), content.nodes ? stringifyTree(content) : content)
  }
  return Object.assign((...args) => runBuilt('src/cli/main.js', args, { cwd }), { cwd })
}
