import { stripVTControlCharacters } from 'node:util'
import { checkDefinitions } from '../../engine/compiler/index.ts'
import type { NodeDefinitions } from '../../engine/program/index.ts'
import { isRecord, messageOf } from '../../engine/base/index.ts'

export type Module = Record<string, unknown>

/** The rule for a node module, whether a command or the Vite plugin has loaded it. */
export function exportsOf(module: Module): { nodes: NodeDefinitions; setup: unknown } {
  const inner = module.default
  // What CommonJS exports arrives as the default. A node that is called "nodes" has a `run`.
  const isCommonJs = isRecord(inner) && isRecord(inner.nodes) && typeof inner.nodes.run !== 'function'
  const { nodes = inner, setup } = isCommonJs ? { ...inner, ...module } : module
  if (!isRecord(nodes)) throw new TypeError('It must export its node definitions as "nodes", or as its default.')
  checkDefinitions(nodes as NodeDefinitions)
  return { nodes: nodes as NodeDefinitions, setup }
}

/** On one line, without a loader's stack or picture of the code. */
export function loadFault(error: unknown, lead = 'The nodes cannot be loaded'): string {
  const cause = stripVTControlCharacters(messageOf(error))
    .replace(/^Build failed with \d+ errors?:\s*/, '')
    .replace(/\s*╭─\[ ?(.*?) ?\][^]*/, ' ($1)')
    .replace(/\n(Require stack:|\s+at )[^]*/, '')
    .replace(/\s*\n\s*/g, ' ')
  const hint = error instanceof ReferenceError ? '. The module is run in Node, where there is no page.' : ''
  return `${lead}: ${cause}${hint}`
}
