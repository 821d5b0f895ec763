import { spawnSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'

export const ROOT = fileURLToPath(new URL('../..', import.meta.url))

/** Runs a script from the compiled output, which `npm test` brings up to date first. */
export function runBuilt(script, args = [], { cwd = ROOT, nodeFlags = [] } = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [...nodeFlags, `${ROOT}dist/${script}`, ...args], {
    cwd,
    encoding: 'utf8',
  })
  return { status, stdout, stderr }
}
