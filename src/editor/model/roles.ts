import type { DocumentNode } from '../../engine/index.ts'
import { builtInName, type NodeTypes } from './node-types.ts'

const FIXED_ROLES = new Map<string | undefined, readonly string[]>([
  ['ifElse', ['then', 'else']],
  ['windDown', ['body', 'exit']],
])

/** What each of a node's children is for, where that depends on its place. It may name children that are yet to come. */
export function rolesOf(node: DocumentNode, types: NodeTypes): readonly string[] {
  const type = builtInName(types, node)
  const { params: { cases } = {}, children = [] } = node
  if (type !== 'switch' || !Array.isArray(cases)) return FIXED_ROLES.get(type) ?? []
  return [...cases.map(String), 'any other'].slice(0, Math.max(children.length, cases.length))
}
