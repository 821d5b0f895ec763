// Compiles src/navigation/kernel with AssemblyScript, into a module that holds the bytes. So no bundler needs a setting.
import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { createCrowd, type Allocate } from '../src/navigation/kernel/crowd.ts'

const KERNEL = fileURLToPath(new URL('../src/navigation/kernel', import.meta.url))
const OUTPUT = join(KERNEL, 'host/binary.ts')

const ARRAYS: Record<string, string> = {
  Float32Array: 'Floats',
  Float64Array: 'Doubles',
  Int32Array: 'Ints',
  Uint8Array: 'Bytes',
}

const getter = (name: string, type: string): string =>
  `@inline get ${name}(): ${type} { return changetype<${type}>(${name}) }`

/** Each field is an address that the module imports. Unlike one in memory, V8 knows that no store changes it. */
function crowdClass(): string {
  const empty: Allocate = (Type) => new Type(new ArrayBuffer(0), 0, 0)
  const fields = Object.entries(createCrowd(1, empty, empty)).map(([name, value]) => [name, value.constructor.name])
  return `import { ${Object.values(ARRAYS).join(', ')} } from './numbers'
import { ${fields.flatMap(([, type]) => (ARRAYS[type] ? [] : [type])).join(', ')} } from './scratch'
${fields.map(([name]) => `declare const ${name}: usize;`).join(' ')}
export class Crowd { ${fields.map(([name, type]) => getter(name, ARRAYS[type] ?? type)).join(' ')} }`
}

/** AssemblyScript knows neither imports of types nor extensions in them. */
const withPlainImports = (source: string): string =>
  source.replace(/^(import|export) (type )?\{[^}]*\} from '.*'$/gm, (line) => line.replace(/\btype |\.ts(?=')/g, ''))

/** `table[at + Row.Field]` becomes `table.row(at)[Row.Field]`, whose constant the optimiser folds into the load. */
const withRows = (source: string): string =>
  source.replace(/(?<=\w)\[([\w *+.]+) \+ ([A-Z]\w+\.\w+)\]/g, '.row($1)[$2]')

/** Each function in `simd/` is a few instructions. They cannot say so, as TypeScript allows no decorator there. */
const inlined = (source: string): string =>
  source.replace(/^(export )?function|@operator|(?<=^ {2})row\(/gm, '@inline $&')

const sourcesIn = (folder: string, adapt: (source: string) => string): [string, string][] =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.ts'))
    .map((name) => [name, adapt(withPlainImports(readFileSync(join(folder, name), 'utf8')))])

/** By their names. A later one replaces an earlier. */
const readSources = (): Map<string, string> =>
  new Map([...sourcesIn(KERNEL, withRows), ...sourcesIn(join(KERNEL, 'simd'), inlined), ['crowd.ts', crowdClass()]])

const OPTIONS = [
  '-O3 --converge --noAssert --runtime stub --use abort= --enable simd --disableWarning 112',
  '--importMemory --noExportMemory --initialMemory 1 --maximumMemory 32768',
  process.env.KERNEL_NAMES ? '--debug' : '',
].join(' ')

async function compile(sources: Map<string, string>): Promise<Buffer> {
  const { default: asc } = await import('assemblyscript/asc')
  let binary = Buffer.alloc(0)
  const stderr = asc.createMemoryStream()
  const { error } = await asc.main(['stages.ts', '-o', 'kernel.wasm', ...OPTIONS.trim().split(' ')], {
    stderr,
    readFile: (name) => sources.get(basename(name)) ?? null,
    writeFile: (_name, contents) => void (binary = Buffer.from(contents)),
  })
  if (error) throw new Error(`The kernel does not compile.\n${stderr.toString()}`)
  return binary
}

/** Does nothing if the module is up to date. */
async function buildKernel(): Promise<void> {
  const sources = readSources()
  const recipe = JSON.stringify([...sources, OPTIONS, readFileSync(fileURLToPath(import.meta.url), 'utf8')])
  const heading = `// Written by tools/build-kernel.ts from sources with the hash ${createHash('sha1').update(recipe).digest('hex')}.`
  if (existsSync(OUTPUT) && readFileSync(OUTPUT, 'utf8').startsWith(heading)) return
  const binary = await compile(sources)
  const MEMORY_IMPORT = '\x03env\x06memory\x02'
  writeFileSync(
    OUTPUT,
    `${heading}
export const BASE64: string = '${binary.toString('base64')}'
/** The byte whose second bit says that the memory is shared. */
export const MEMORY_FLAGS_AT: number = ${binary.indexOf(MEMORY_IMPORT) + MEMORY_IMPORT.length}
`,
  )
}

await buildKernel()
