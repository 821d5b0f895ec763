import { normalizePath, runnerImport, type Plugin, type ResolvedConfig } from 'vite'
import { nodesExportedBy } from '../cli/node-module.ts'
import type { NodeDefinitions } from '../engine/definitions/definition.ts'
import { TREE_FILE } from '../engine/format/file-name.ts'
import type { Problem } from '../engine/format/problem.ts'
import { parseTree } from '../engine/format/parse-tree.ts'
import { messageOf } from '../engine/format/wording.ts'
import { plainModule } from './module-code.ts'

export interface GameNodes {
  nodes?: NodeDefinitions
  /** The project's files that were run to get them. */
  files: readonly string[]
  problems: readonly Problem[]
}

/** The node module may import trees itself. They cannot be validated before it has run. */
const uncheckedTrees: Plugin = {
  name: 'hordetree:unchecked',
  enforce: 'pre',
  transform: {
    filter: { id: TREE_FILE },
    handler: (text, fileName) => ({ code: plainModule(parseTree(text, { fileName })), moduleType: 'js', map: null }),
  },
}

/** Runs the game's node module afresh, in Node, as Vite would resolve and compile it for this project. */
export async function loadGameNodes(path: string, config: ResolvedConfig): Promise<GameNodes> {
  const { root, mode, define, env } = config
  const { alias, extensions, tsconfigPaths } = config.resolve
  const envValues = Object.entries(env).map(([name, value]) => [`import.meta.env.${name}`, JSON.stringify(value)])
  try {
    const { module, dependencies } = await runnerImport<Record<string, unknown>>(path, {
      root,
      mode,
      define: { ...Object.fromEntries(envValues), ...define },
      resolve: { alias, extensions, tsconfigPaths },
      plugins: [uncheckedTrees],
      logLevel: 'silent',
    })
    return { nodes: nodesExportedBy(module), files: [path, ...dependencies].map(normalizePath), problems: [] }
  } catch (error) {
    const hint = error instanceof ReferenceError ? '. The module is run in Node, where there is no page.' : ''
    const message = `The nodes cannot be loaded: ${messageOf(error)}${hint}`
    return { files: [path], problems: [{ severity: 'error', message, file: path }] }
  }
}
