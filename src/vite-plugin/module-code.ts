import { extname } from 'node:path'
import { fileURLToPath } from 'node:url'
import { normalizePath } from 'vite'
import { generateAheadOfTime, dataSource, stringSource } from '../engine/compiler/index.ts'
import { fingerprintOf, PRECOMPILED, compileTree, type CompileOptions } from '../engine/live/index.ts'
import type { NodeDefinitions } from '../engine/program/index.ts'
import type { Document } from '../engine/base/index.ts'
import { compiledOf } from '../engine/runtime/index.ts'
import type { HordetreeOptions } from './options.ts'

export const LIVE_TREES_ID = '\0hordetree-live-trees'

/** An expression for the fields that carry a tree's generated code. */
export function precompiledFields(
  document: Document,
  { nodes, subtrees }: Pick<CompileOptions<NodeDefinitions>, 'nodes' | 'subtrees'>,
): string {
  const tree = compileTree(document, { nodes, subtrees, resolveAsset: (id) => id, backend: 'interpreter' })
  const code = generateAheadOfTime(compiledOf(tree).tables)
  return `{ [Symbol.for(${stringSource(PRECOMPILED.description!)})]: {
    fingerprint: ${stringSource(fingerprintOf(code))},
    factory(pool, support) {\n${code.text}\n},
  } }`
}

export const plainModule = (document: Document, fields?: string): string =>
  `export default ${fields ? `/* @__PURE__ */ Object.assign(${dataSource(document)}, ${fields})` : dataSource(document)}`

/** Its export follows the file's edits. The fields belong to this text alone, so no later document gets them. */
export const liveModule = (file: string, text: string, fields?: string): string =>
  `import liveTrees from ${stringSource(LIVE_TREES_ID)}
let tree
liveTrees.follow(${stringSource(file)}, ${stringSource(text)}, (latest) => { tree = latest })
${fields ? `Object.assign(tree, ${fields})` : ''}
export { tree as default }`

export const plainProgramModule = (program: string): string => `export default ${program}`

/** Its export stays as it was built. Worlds run the latest revision in its place, which the page compiles. */
export const liveProgramModule = (program: string, texts: readonly (readonly [string, string])[]): string =>
  `import liveTrees from ${stringSource(LIVE_TREES_ID)}
liveTrees.followProgram(${dataSource(texts)})
${plainProgramModule(program)}`

export const faultyModule = (file: string, message: string): string =>
  `import liveTrees from ${stringSource(LIVE_TREES_ID)}
liveTrees.reloadPageOnceMended(${stringSource(file)})
throw new Error(${stringSource(message)})
export default undefined`

/** This file is TypeScript where the demo uses it, and JavaScript in the package. */
const browserFile = (name: string): string =>
  stringSource(normalizePath(fileURLToPath(new URL(`browser/${name}${extname(import.meta.url)}`, import.meta.url))))

export function liveTreesModule({ editor = true, editorButton = true }: HordetreeOptions, editorUrl: string): string {
  const hotReload = [
    `import * as engine from 'hordetree/core'`,
    `import { LiveTrees } from ${browserFile('live-trees')}`,
  ]
  if (!editor) return [...hotReload, 'export default new LiveTrees(engine, import.meta.hot)'].join('\n')
  return [
    ...hotReload,
    `import { attachDebugger, connectEditor } from 'hordetree/debug'`,
    `import { addDock } from ${browserFile('dock')}`,
    `import { editorLinks } from ${browserFile('editor-links')}`,
    editorButton ? `if (globalThis.document) addDock(${stringSource(editorUrl)})` : '',
    'export default new LiveTrees(engine, import.meta.hot, editorLinks(attachDebugger, connectEditor))',
  ].join('\n')
}
