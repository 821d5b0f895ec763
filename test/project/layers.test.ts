import { readdirSync, readFileSync } from 'node:fs'
import { posix } from 'node:path'
import { expect, test } from 'vitest'
import { ROOT } from '../support/commands.ts'

/** A folder imports only from itself and those before it, and only the packages that it lists. */
const LAYERS = [
  ['src/engine/base/', ['leven']],
  ['src/engine/program/', []],
  ['src/engine/runtime/', []],
  ['src/engine/format/', ['jsonc-parser']],
  ['src/engine/state/', []],
  ['src/engine/compiler/', []],
  ['src/engine/live/', []],
  ['src/engine/', []],
  ['src/importers/', ['@rgrove/parse-xml']],
  ['src/debug/', ['devalue']],
  ['src/server/', ['node:', 'ws']],
  ['src/navigation/base/', []],
  ['src/navigation/shapes/', []],
  ['src/navigation/mesh/', []],
  ['src/navigation/build/', ['earcut', 'fflate', 'fzstd', 'recast-navigation']],
  ['src/navigation/path/', []],
  ['src/navigation/space/', []],
  ['src/navigation/kernel/', []],
  ['src/navigation/crowd/', []],
  ['src/navigation/senses/', []],
  ['components/', ['bitecs']],
  ['systems/', ['bitecs', 'pixi.js']],
  ['src/leaves/', []],
  ['src/game/', ['bitecs', 'hordetree']],
  ['src/editor/', ['@xyflow/react', 'd3-hierarchy', 'immer', 'react']],
  ['src/cli/', ['node:', 'jiti', 'jsonc-parser', 'vite', 'ws']],
  ['src/vite-plugin/', ['node:', 'vite']],
  ['src/demo/', ['bitecs', 'hordetree', 'pixi.js']],
]

const layerOf = (file) => LAYERS.findIndex(([folder]) => file.startsWith(folder))

const imports = LAYERS.flatMap(([folder]) =>
  readdirSync(ROOT + folder, { recursive: true })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => folder + name.replaceAll('\\', '/'))
    .filter((file) => LAYERS[layerOf(file)][0] === folder)
    .flatMap((file) =>
      Array.from(
        readFileSync(ROOT + file, 'utf8').matchAll(/^(?:import|export) (type )?[\w\s,*{}$]*?from '([^']+)'/gm),
        ([, type, name]) => ({
          file,
          isType: type !== undefined,
          target: name.startsWith('.') ? posix.join(posix.dirname(file), name) : undefined,
          name,
        }),
      ),
    ),
)

test('folders import only from the layers below them', () => {
  expect(imports.length).toBeGreaterThan(100)
  const isAllowed = ({ file, target, name }) =>
    target
      ? target.startsWith('trees/') || (layerOf(target) >= 0 && layerOf(target) <= layerOf(file))
      : LAYERS[layerOf(file)][1].some((allowed) => name.startsWith(allowed))
  expect(imports.filter((each) => !isAllowed(each))).toEqual([])
})

test('the compiler and the file format know nothing of running agents', () => {
  const isApart = ({ file, target }) =>
    /^src\/engine\/(compiler|format)\//.test(file) && /^src\/engine\/(runtime|state)\//.test(target)
  expect(imports.filter(isApart)).toEqual([])
})

test('outsiders reach a layer of the engine through its index, and the engine itself never does', () => {
  const inward = imports.filter(({ target }) => target?.startsWith('src/engine/'))
  const isIndex = (target) => /^src\/engine\/(\w+\/)?index\.ts$/.test(target)
  expect(inward.filter(({ file, target }) => file.startsWith('src/engine/') === isIndex(target))).toEqual([])
})

// Types may name each other within a layer, as a pool and its runner do.
test("the engine's modules load in no cycle", () => {
  let left = imports.filter(({ file, target, isType }) => file.startsWith('src/engine/') && target && !isType)
  expect(left.length).toBeGreaterThan(300)
  for (let before; before !== left.length;) {
    before = left.length
    const [importers, imported] = [new Set(left.map(({ file }) => file)), new Set(left.map(({ target }) => target))]
    left = left.filter(({ file, target }) => imported.has(file) && importers.has(target))
  }
  expect(left).toEqual([])
})

test('the game and the demo use the library only through its public entries', () => {
  const isOwn = (target) => /^(src\/(game|demo)\/|trees\/|components\/health\.ts|systems\/combat\.ts)/.test(target)
  expect(imports.filter(({ file, target }) => /^src\/(game|demo)\//.test(file) && target && !isOwn(target))).toEqual([])
})

test('a command loads Vite, which is optional, or jiti only once it needs them', () => {
  const loaded = new Set(['src/cli/main.ts'])
  for (const each of loaded) for (const { file, target, name } of imports) if (file === each) loaded.add(target ?? name)
  expect(['src/cli/load-nodes.ts', 'vite', 'jiti'].filter((name) => loaded.has(name))).toEqual([
    'src/cli/load-nodes.ts',
  ])
})

test('systems do not import each other', () => {
  const systemOf = (file) => /^systems\/([^/.]+)/.exec(file ?? '')?.[1]
  expect(
    imports.filter(({ file, target }) => systemOf(file) && systemOf(target) && systemOf(file) !== systemOf(target)),
  ).toEqual([])
})

test("only the adapter reaches into bitECS's private fields", () => {
  // The fields of a world are behind a symbol. Those of an index and of a query are in the open, so they go by name.
  const reach =
    /\$internal|InternalWorld|['"`]bitecs[-_]|getOwnPropertySymbols|registerQuery|\b(dense|sparse|aliveCount|maxId|toRemove|(add|remove|set|get)Observable)\b(?=[.[,)]| [}=<>!])/
  const users = new Set(imports.filter(({ name }) => name.startsWith('bitecs')).map(({ file }) => file))
  const files = new Set([
    ...users,
    ...imports.map(({ file }) => file).filter((file) => /^(components|systems)\//.test(file)),
  ])
  const codeOf = (file) => readFileSync(ROOT + file, 'utf8').replaceAll(/\/\*[^]*?\*\/|\/\/.*/g, '')
  expect([...files].filter((file) => reach.test(codeOf(file)))).toEqual(['components/bitecs/adapter.ts'])
})
