import { writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { basename, dirname, extname, join } from 'node:path'
import { createJiti, type TransformOptions } from 'jiti'
import { TREE_FILE, parseTree } from '../../engine/format/index.ts'
import { readTextFile } from '../read-file.ts'
import type { Module } from './exports.ts'
import { withScratchFolder } from './scratch-folder.ts'
import { tsconfigOf } from './tsconfig.ts'

// No cache, which would be written to the user's disk, and no proxies around modules, which `bench` would measure.
const LOADING = { fsCache: false, interopDefault: false }

/** Bundlers give the address of such a file. */
const ASSETS = '.css .png .jpg .jpeg .gif .webp .avif .svg .mp3 .ogg .wav .glb .gltf .woff2 .ttf'.split(' ')

const documentIn = (fileName: string): unknown => parseTree(readTextFile(fileName), { fileName })

/** Runs a module of TypeScript or JavaScript, with imports as most bundlers take them. */
export function importWithJiti(file: string): Promise<Module> {
  const plain = createJiti(file, LOADING)
  function transform(options: TransformOptions): { code: string } {
    const { filename = '' } = options
    if (!TREE_FILE.test(filename) && !ASSETS.includes(extname(filename))) return { code: plain.transform(options) }
    const json = JSON.stringify(TREE_FILE.test(filename) ? documentIn(filename) : filename)
    return { code: `module.exports = { __esModule: true, default: JSON.parse(${JSON.stringify(json)}) }` }
  }
  // jiti leaves every name that ends in .json to Node, which allows no comments.
  createRequire(file).extensions['.tree.json'] = (module, fileName) => (module.exports = documentIn(fileName))
  const extensions = [...plain.options.extensions!, '.jsonc', ...ASSETS]
  const load = (tsconfigPaths: string | false): Promise<Module> =>
    createJiti(file, { ...LOADING, extensions, transform, tsconfigPaths }).import(file)
  const tsconfig = tsconfigOf(file)
  if (tsconfig === undefined || basename(tsconfig) === 'tsconfig.json')
    return load(tsconfig ? dirname(tsconfig) : false)
  // jiti takes a folder, and reads no file of another name there.
  return withScratchFolder((folder) => {
    writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ extends: tsconfig }))
    return load(folder)
  })
}
