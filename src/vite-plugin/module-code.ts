import { extname } from 'node:path'
import { fileURLToPath } from 'node:url'
import { normalizePath } from 'vite'
import { generate } from '../engine/codegen/generate.ts'
import { fingerprintOf, PRECOMPILED } from '../engine/codegen/precompiled.ts'
import { compileTree, type CompileOptions } from '../engine/compiler/compile-tree.ts'
import type { NodeDefinitions } from '../engine/definitions/definition.ts'
import type { Document } from '../engine/format/document.ts'
import { compiledOf } from '../engine/runtime/tree.ts'

export const LIVE_TREES_ID = '\0hordetree-live-trees'

/** The only way by which text enters a module. Without `<`, it is safe even where a bundle is inlined into a page. */
const literal = (text: string): string => JSON.stringify(text).replaceAll('<', '\\u003c')

/** Parsed from a string, since in an object literal a `__proto__` field would set the prototype. */
const dataOf = (document: Document): string => `JSON.parse(${literal(JSON.stringify(document))})`

/** An expression for the fields that carry a tree's generated code. */
export function precompiledFields(
  document: Document,
  { nodes, subtrees }: Pick<CompileOptions<NodeDefinitions>, 'nodes' | 'subtrees'>,
): string {
  const tree = compileTree(document, { nodes, subtrees, resolveAsset: (id) => id, backend: 'interpreter' })
  const code = generate(compiledOf(tree).tables)
  return `{ [Symbol.for(${literal(PRECOMPILED.description!)})]: {
    fingerprint: ${literal(fingerprintOf(code))},
    factory(pool, support) {\n${code.text}\n},
  } }`
}

export const plainModule = (document: Document, fields?: string): string =>
  `export default /* @__PURE__ */ ${fields ? `Object.assign(/* @__PURE__ */ ${dataOf(document)}, ${fields})` : dataOf(document)}`

/** Its export follows the file's edits. The fields belong to this text alone, so no later document gets them. */
export const liveModule = (file: string, text: string, fields?: string): string =>
  `import liveTrees from ${literal(LIVE_TREES_ID)}
let tree
liveTrees.follow(${literal(file)}, ${literal(text)}, (latest) => { tree = latest })
${fields ? `Object.assign(tree, ${fields})` : ''}
export { tree as default }`

export const faultyModule = (file: string, message: string): string =>
  `import liveTrees from ${literal(LIVE_TREES_ID)}
liveTrees.reloadPageOnceMended(${literal(file)})
throw new Error(${literal(message)})
export default undefined`

export function liveTreesModule(): string {
  // This file is TypeScript where the demo uses it, and JavaScript in the package.
  const path = fileURLToPath(new URL(`browser/live-trees${extname(import.meta.url)}`, import.meta.url))
  return `import * as engine from 'hordetree/core'
import { LiveTrees } from ${literal(normalizePath(path))}
export default new LiveTrees(engine, import.meta.hot)`
}
