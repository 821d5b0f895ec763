import { normalizePath, runnerImport, type Plugin, type ResolvedConfig } from 'vite'
import { checkDefinitions } from '../engine/compiler/catalog.ts'
import type { NodeDefinitions } from '../engine/definitions/definition.ts'
import { isRecord } from '../engine/format/json.ts'
import type { Problem } from '../engine/format/problem.ts'
import { parseTree } from '../engine/format/parse-tree.ts'
import { TREE_FILE } from '../cli/inputs.ts'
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
    const nodes = module.nodes ?? module.default
    if (!isRecord(nodes)) throw new TypeError('It must export its node definitions as "nodes", or as its default.')
    checkDefinitions(nodes as NodeDefinitions)
    return { nodes: nodes as NodeDefinitions, files: [path, ...dependencies].map(normalizePath), problems: [] }
  } catch (error) {
    const hint = error instanceof ReferenceError ? '. The module is run in Node, where there is no page.' : ''
    const message = `The nodes cannot be loaded: ${error instanceof Error ? error.message : String(error)}${hint}`
    return { files: [path], problems: [{ severity: 'error', message, file: path }] }
  }
}
