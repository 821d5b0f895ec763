import { ROOT } from '../support/commands.ts'

export const RESOLUTIONS = { bundler: 'esnext', nodenext: 'nodenext' }

/** Compiles files strictly in a folder, by default with nothing but the language's own types. */
export function compile(folder, files, moduleResolution, options = {}) {
  const compilerOptions = {
    strict: true,
    target: 'es2022',
    lib: ['es2022'],
    types: [],
    module: RESOLUTIONS[moduleResolution],
    moduleResolution,
    skipLibCheck: false,
    noEmit: true,
    ...options,
  }
  folder.write('check.tsconfig.json', JSON.stringify({ compilerOptions, files }))
  return folder.node(`${ROOT}node_modules/typescript/bin/tsc`, '-p', 'check.tsconfig.json')
}

export function checkEntries(folder, entries, moduleResolution, options) {
  // A promise action gets a signal. Every platform has this type, but the language does not.
  folder.write('platform.d.ts', 'interface AbortSignal {}')
  folder.write('entries.ts', entries.map((entry, index) => `export * as entry${index} from '${entry}'\n`).join(''))
  return compile(folder, ['entries.ts', 'platform.d.ts'], moduleResolution, options)
}
