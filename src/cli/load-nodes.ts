import { resolve } from 'node:path'
import { createJiti } from 'jiti'
import { checkDefinitions } from '../engine/compiler/catalog.ts'
import type { NodeDefinitions } from '../engine/definitions/definition.ts'
import { isRecord } from '../engine/format/json.ts'
import { faultIn } from './inputs.ts'

// No cache, which would be written to the user's disk, and no proxies around modules, which `bench` would measure.
const LOADING = { fsCache: false, interopDefault: false, tsconfigPaths: true }

/** The game's nodes, and what makes a world for them, if the module exports that too. It may be TypeScript. */
export async function loadModule(path: string): Promise<{ nodes: NodeDefinitions; setup: unknown }> {
  try {
    const file = resolve(path)
    const module = await createJiti(file, LOADING).import<Record<string, unknown>>(file)
    const nodes = module.nodes ?? module.default
    if (!isRecord(nodes)) throw new TypeError('It must export its node definitions as "nodes", or as its default.')
    checkDefinitions(nodes as NodeDefinitions)
    return { nodes: nodes as NodeDefinitions, setup: module.setup }
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error)
    const oneLine = message.replace(/\nRequire stack:[^]*/, '').replace(/\s*\n\s*/g, ' ')
    throw faultIn(path, `The nodes cannot be loaded: ${oneLine}`)
  }
}

export const loadNodes = async (path: string | undefined): Promise<NodeDefinitions | undefined> =>
  path === undefined ? undefined : (await loadModule(path)).nodes
