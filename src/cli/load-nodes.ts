import { resolve } from 'node:path'
import type { NodeDefinitions } from '../engine/definitions/definition.ts'
import { faultIn } from '../engine/format/problem.ts'
import { messageOf } from '../engine/format/wording.ts'
import { nodesExportedBy } from './node-module.ts'

// No cache, which would be written to the user's disk, and no proxies around modules, which `bench` would measure.
const LOADING = { fsCache: false, interopDefault: false, tsconfigPaths: true }

/** The game's nodes, and what makes a world for them, if the module exports that too. It may be TypeScript. */
export async function loadModule(path: string): Promise<{ nodes: NodeDefinitions; setup: unknown }> {
  // Only here, or every command would pay for loading it.
  const { createJiti } = await import('jiti')
  try {
    const file = resolve(path)
    const module = await createJiti(file, LOADING).import<Record<string, unknown>>(file)
    return { nodes: nodesExportedBy(module), setup: module.setup }
  } catch (error) {
    const oneLine = messageOf(error)
      .replace(/\nRequire stack:[^]*/, '')
      .replace(/\s*\n\s*/g, ' ')
    throw faultIn(path, `The nodes cannot be loaded: ${oneLine}`)
  }
}

export const loadNodes = async (path: string | undefined): Promise<NodeDefinitions | undefined> =>
  path === undefined ? undefined : (await loadModule(path)).nodes
