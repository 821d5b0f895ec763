import { quote } from '../../engine/base/index.ts'
import type { Document, DocumentNode } from '../../engine/index.ts'
import { builtInName, type NodeTypes } from './node-types.ts'
import { outlineOf, titleOf } from './outline.ts'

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

/** Words for each child whose role has changed only because a sibling has come or gone. */
export function shiftedRoles(before: Document, after: Document, types: NodeTypes): string[] {
  const old = outlineOf(before).items
  return [...outlineOf(after).items.values()].flatMap(({ id, node, children }) => {
    const roles = FIXED_ROLES.get(builtInName(types, node))
    const was = old.get(id)?.children.map((child) => child.id)
    if (!roles || !was || was.length === children.length) return []
    return children.flatMap((child, index) => {
      const [from, to] = [roles[was.indexOf(child.id)], roles[index]]
      if (!from || !to || from === to) return []
      return `${quote(titleOf(child.node))} was the ${quote(from)} of ${quote(titleOf(node))}, and is now its ${quote(to)}.`
    })
  })
}
