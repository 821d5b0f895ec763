import { readFileSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import { build } from 'vite'
import { ROOT, runBuilt } from '../support/commands.ts'

const [, name, source] = /<!-- (examples\/\S+)\.ts -->\s+```ts\n([^]*?)^```/m.exec(
  readFileSync(`${ROOT}README.md`, 'utf8'),
)

/** The README's first example, and what it prints in this checkout. */
export const example = { source, output: () => runBuilt(`${name}.js`).stdout }

export const buildWithVite = (folder, options) =>
  build({ root: folder.path(), configFile: false, logLevel: 'error', build: options })

/** What the example adds to a game that has bitECS already: its modules, and its minified and gzipped bytes. */
export async function measureExample(folder) {
  const rolldownOptions = { input: folder.path('example.ts'), external: ['bitecs'] }
  const { output } = await buildWithVite(folder, { write: false, rolldownOptions })
  return {
    modules: output.flatMap(({ modules }) => Object.keys(modules).map((id) => id.split('/node_modules/').at(-1))),
    bytes: output.reduce((sum, { code }) => sum + gzipSync(code).length, 0),
  }
}
