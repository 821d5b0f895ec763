import { checkDefinitions } from '../engine/compiler/catalog.ts'
import type { NodeDefinitions } from '../engine/definitions/definition.ts'
import { isRecord } from '../engine/format/json.ts'

/** The rule for a node module, whether a command or the Vite plugin has loaded it. */
export function nodesExportedBy(module: Record<string, unknown>): NodeDefinitions {
  const nodes = module.nodes ?? module.default
  if (!isRecord(nodes)) throw new TypeError('It must export its node definitions as "nodes", or as its default.')
  checkDefinitions(nodes as NodeDefinitions)
  return nodes as NodeDefinitions
}
