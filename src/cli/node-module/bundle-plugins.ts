import { createRequire } from 'node:module'
import { dirname } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { Plugin, Rollup } from 'vite'
import { TREE_FILE, parseTree } from '../../engine/format/index.ts'

/** The module may import trees itself. They cannot be validated before it has run. */
export const uncheckedTrees: Plugin = {
  name: 'hordetree:unchecked',
  enforce: 'pre',
  transform: {
    filter: { id: TREE_FILE },
    handler(text, fileName) {
      const json = JSON.stringify(parseTree(text, { fileName }))
      return { code: fileName.endsWith('.json') ? json : `export default ${json}`, map: null }
    },
  },
}

/** None can start in Node, so building one would be wasted. */
export const idleWorkers: Plugin = {
  name: 'hordetree:idle-workers',
  enforce: 'pre',
  resolveId: { filter: { id: /[?&](shared)?worker\b/ }, handler: () => '\0idle-worker' },
  load: { filter: { id: /^\0idle-worker$/ }, handler: () => 'export default class {}' },
}

const external = (path: string, kind: string | undefined): Rollup.PartialResolvedId => ({
  id: kind === 'require-call' ? path : pathToFileURL(path).href,
  external: 'absolute',
})

/** A command runs the nodes on its own engine, whichever copy the project's aliases name. */
export const ownEngine: Plugin = {
  name: 'hordetree:own-engine',
  resolveId: {
    order: 'pre',
    filter: { id: /^hordetree(\/\w+)?$/ },
    handler: (source, _importer, { kind }) => external(createRequire(import.meta.url).resolve(source), kind),
  },
}

/** Leaves these packages out of the bundle, unless the project has them as TypeScript. */
export const asNodeLoads = (packages: readonly string[]): Plugin => ({
  name: 'hordetree:as-node-loads',
  enforce: 'pre',
  async resolveId(source, importer, options) {
    if (!packages.some((name) => `${source}/`.startsWith(`${name}/`))) return undefined
    const resolved = await this.resolve(source, importer, options)
    return resolved && /\.[cm]?js$/.test(resolved.id) ? external(resolved.id, options.kind) : resolved
  },
})

const PLACE = '__hordetreePlace'

/** So that a module still finds the files that lie beside it. */
export const ownPlaces: Plugin = {
  name: 'hordetree:own-places',
  enforce: 'post',
  config: () => ({
    define: {
      'import.meta.url': `${PLACE}.url`,
      'import.meta.dirname': `${PLACE}.dirname`,
      'import.meta.filename': `${PLACE}.filename`,
      __dirname: `${PLACE}.dirname`,
      __filename: `${PLACE}.filename`,
    },
  }),
  transform: {
    filter: { code: /import\.meta|__dirname|__filename|__hordetreePlace/ },
    handler(code, id) {
      const [filename] = id.split('?')
      const place = { url: pathToFileURL(filename).href, dirname: dirname(filename), filename }
      return { code: `const ${PLACE} = ${JSON.stringify(place)};${code.replace(/^#!.*/, '')}`, map: null }
    },
  },
}
