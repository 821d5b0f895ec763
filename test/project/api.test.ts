import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Extractor, ExtractorConfig } from '@microsoft/api-extractor'
import { expect, onTestFinished, test } from 'vitest'
import { ROOT } from '../support/commands.ts'

const { exports } = JSON.parse(readFileSync(`${ROOT}package.json`, 'utf8'))

/** A module with a namespace for each entry, so that what several of them reach is recorded once. */
const allEntries = Object.keys(exports)
  .filter((path) => exports[path].types)
  .map((path) => {
    const name = `hordetree${path.slice(1).replace('/', '_')}`
    return `import * as ${name} from ${JSON.stringify(join(ROOT, exports[path].types).replace(/d\.ts$/, 'js'))}\nexport { ${name} }\n`
  })
  .join('')

/** The built declarations of all that users can reach, exported by name or not. */
function extractRecord(folder) {
  const entry = join(folder, 'entries.d.ts')
  writeFileSync(entry, allEntries)
  const silent = { default: { logLevel: 'none' } }
  const compilerOptions = { module: 'preserve', target: 'es2023', skipLibCheck: true, types: [] }
  const config = ExtractorConfig.prepare({
    packageJsonFullPath: `${ROOT}package.json`,
    configObjectFullPath: undefined,
    configObject: {
      projectFolder: ROOT,
      mainEntryPointFilePath: entry,
      newlineKind: 'lf',
      compiler: { overrideTsconfig: { compilerOptions, files: [entry] } },
      apiReport: {
        enabled: true,
        reportFileName: 'record',
        reportFolder: folder,
        reportTempFolder: folder,
        includeForgottenExports: true,
      },
      messages: { extractorMessageReporting: silent, tsdocMessageReporting: silent },
    },
  })
  Extractor.invoke(config, { localBuild: true, messageCallback: (message) => (message.handled = true) })
  const [, code] = /```ts\n+([^]*?)\n+```/.exec(readFileSync(join(folder, 'record.api.md'), 'utf8'))
  // Neither its comments nor the wording of a param's description are promised.
  return `${code.replace(/^ *(\/\/|readonly description: ['"]).*\n?/gm, '').trim()}\n`
}

// What is released must keep working, so read the difference before `npm run generate` rewrites the record.
test('the public API is as recorded', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'hordetree-api-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  await expect(extractRecord(folder)).toMatchFileSnapshot(`${ROOT}api/declarations.txt`)
})
