import { SUBTREE, findWord } from '../../engine/format/index.ts'
import { FORMAT_VERSION, quote } from '../../engine/base/index.ts'
import { validateTree, type Document, type DocumentNode, type Problem } from '../../engine/index.ts'
import { freeKeyName } from './keys/edit-keys.ts'
import { keysUsedBy, mapKeys } from './keys/key-uses.ts'
import { builtInName, type NodeTypes } from './node-types.ts'
import { Refusal } from './refusal.ts'
import { faultOfTreeName } from './rename.ts'

/** In the document's order. */
function branchOf(top: DocumentNode, { nodes, root }: Document): DocumentNode[] {
  const byId = new Map(nodes.map((node) => [node.id, node]))
  const ids = new Set([top.id])
  for (const id of ids) for (const child of byId.get(id)?.children ?? []) ids.add(child)
  const isBelow = (id: string): boolean => id !== top.id && ids.has(id)
  const shared = [root, ...nodes.flatMap((node) => (ids.has(node.id) ? [] : (node.children ?? [])))].find(isBelow)
  if (shared !== undefined)
    throw new Refusal(`${quote(shared)} is also linked from outside the branch. Unlink it first.`)
  return nodes.filter(({ id }) => ids.has(id))
}

function checkTop(top: DocumentNode, types: NodeTypes): void {
  if (!types.get(SUBTREE)?.isBuiltIn)
    throw new Refusal('The game has a node named "subtree", which hides the built-in one.')
  const abort = builtInName(types, top) === 'guard' && findWord(top.params?.abort, ['lowerPriority', 'both'])
  if (!abort) return
  throw new Refusal(
    `A guard whose "abort" is ${quote(abort)} must stay directly under its selector. Extract its child, or the selector.`,
  )
}

const firstError = (document: Document, subtrees: readonly Document[]): Problem | undefined =>
  validateTree(document, { subtrees }).find(({ severity }) => severity === 'error')

/**
 * Moves a branch into a new tree. A subtree node takes its top's id, label and place, and maps every key that it uses,
 * so the whole does what it did. Throws a `Refusal` where it could not.
 */
export function extractSubtree(
  document: Document,
  nodeId: string,
  name: string,
  types: NodeTypes,
  documents: readonly Document[],
): { main: Document; subtree: Document } {
  const top = document.nodes.find(({ id }) => id === nodeId)
  if (!top) throw new Refusal(`No node has the id ${quote(nodeId)}.`)
  const fault = faultOfTreeName(name, [document, ...documents])
  if (fault) throw new Refusal(fault)
  checkTop(top, types)
  const branch = branchOf(top, document)

  // A subtree node's "tree" param is taken, so a key of that name goes by another inside, as a key of the agent's.
  const innerName = (key: string): string => (key === 'tree' ? freeKeyName('treeKey', document) : key)
  const keys = Object.entries(keysUsedBy(branch, document, types))
  const declarations = keys.map(([key, declared]) => [
    innerName(key),
    key === 'tree' ? { ...declared, scope: 'agent' } : declared,
  ])
  const subtree: Document = {
    ...(document.$schema !== undefined && { $schema: document.$schema }),
    version: FORMAT_VERSION,
    name,
    root: top.id,
    ...(keys.length > 0 && { blackboard: Object.fromEntries(declarations) }),
    nodes: branch.map((node) => {
      const params = mapKeys(node, types, innerName)
      return params === node.params ? node : { ...node, params }
    }),
  }

  const use: DocumentNode = {
    id: top.id,
    type: SUBTREE,
    ...(top.label !== undefined && { label: top.label }),
    params: { tree: name, ...Object.fromEntries(keys.map(([key]) => [innerName(key), { key }])) },
    ...(top.position && { position: top.position }),
  }
  const moved = new Set(branch)
  const main = {
    ...document,
    nodes: document.nodes.flatMap((node) => (node === top ? use : moved.has(node) ? [] : node)),
  }

  // The subtree node is one more, which can take the tree over a limit of depth or size.
  const others = documents.filter((each) => each.name !== document.name)
  const error = firstError(main, [subtree, ...others])
  if (error && !firstError(document, others)) throw new Refusal(error.message)
  return { main, subtree }
}
