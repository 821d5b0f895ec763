import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { build } from 'vite'
import config from '../../vite.config.ts'

/** The JSON that a script prints. It is bundled, since a whole battle takes several times as long through Vitest's imports. */
export async function runBundled(script, ...args) {
  const { output } = await build({
    configFile: false,
    logLevel: 'error',
    resolve: config.resolve,
    ssr: { noExternal: true },
    build: { ssr: script, write: false },
  })
  const run = promisify(execFile)(process.execPath, ['--input-type=module', '-', ...args])
  run.child.stdin.end(output[0].code)
  return JSON.parse((await run).stdout)
}
