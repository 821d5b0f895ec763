import { isSubtreeUse } from '../../format/subtree.ts'
import { Library } from '../../format/library.ts'
import type { LinkedNode } from '../../format/structure.ts'
import type { Document, KeyScope } from '../../base/document.ts'
import { readDocument } from '../../format/read-document.ts'
import { describeType, type Key } from '../../base/value-types.ts'
import { ProblemList } from '../../format/reporter.ts'
import type { Program } from '../../program/program.ts'
import type { NodeInfo } from '../../program/tables.ts'
import { documentsIn, type Compiled } from '../../runtime/tree.ts'
import { Hash } from '../../base/hash.ts'
import { fieldsOf, groupField, pathField, type Field } from './fields.ts'

/**
 * All that the two ends must agree on about a tree. It comes from documents alone, so a client needs none of the game's
 * nodes, and it knows nothing of lanes, which depend on those.
 */
export interface Layout {
  name: string
  /** A hash of the nodes' ids, types and places, and of the synced keys. Params, labels and defaults do not count. */
  revision: number
  /** In pre-order with subtrees inlined, as in the tables. */
  nodes: readonly NodeInfo[]
  parents: readonly number[]
  /** In order of name. `at` is the first of a key's fields, in the row of its scope. */
  keys: readonly (Key & { name: string; at: number })[]
  fields: Record<KeyScope, readonly Field[]>
}

// The first fields of an agent's row.
export const PATH_FIELD = 0
export const GROUP_FIELD = 1

function layOut(name: string, nodes: NodeInfo[], parents: number[], synced: ReadonlyMap<string, Key>): Layout {
  const fields: Record<KeyScope, Field[]> = { agent: [pathField(nodes.length), groupField()], group: [], shared: [] }
  const keys = [...synced.keys()].sort().map((keyName) => {
    const key = synced.get(keyName)!
    const at = fields[key.scope].length
    fields[key.scope].push(...fieldsOf(key))
    return { ...key, name: keyName, at }
  })
  const hash = new Hash()
  for (const [node, { id, type, tree }] of nodes.entries()) hash.text(id).text(type).text(tree).word(parents[node])
  for (const key of keys) hash.text(key.name).text(key.scope).text(describeType(key))
  return { name, revision: hash.value, nodes, parents, keys, fields }
}

/** A layout for each document. They may use each other as subtrees. Throws a `TreeError` if one is broken. */
export function layoutsOf(documents: readonly Document[]): Layout[] {
  const problems = new ProblemList()
  const checked = documents.flatMap((document) => readDocument(document, problems) ?? [])
  const library = new Library(checked, isSubtreeUse)
  const mains = checked.map((each) => library.open(each))
  problems.throwIfFailed()
  const layouts = mains.map((main) => {
    const nodes: NodeInfo[] = []
    const parents: number[] = []
    const synced = new Map<string, Key>()
    function walk(linked: LinkedNode, tree: string, parent: number, depth: number): void {
      const { id, type, label, params = {} } = linked.node
      const node = nodes.push(Object.freeze({ id, type, label, tree, depth })) - 1
      parents.push(parent)
      for (const child of linked.children) walk(child, tree, node, depth + 1)
      const subtree = library.targetOf(linked)
      if (!subtree?.root) return
      // A subtree's other keys are its caller's, or private.
      for (const [name, key] of subtree.keys)
        if (key?.sync && key.scope !== 'agent' && !Object.hasOwn(params, name)) synced.set(name, key)
      walk(subtree.root, subtree.document.name, node, depth + 1)
    }
    for (const [name, key] of main!.keys) if (key?.sync) synced.set(name, key)
    walk(main!.root!, main!.document.name, -1, 0)
    return layOut(main!.document.name, nodes, parents, synced)
  })
  problems.throwIfFailed()
  return layouts
}

export const documentsOf = ({ sources }: Compiled | Program): Document[] => [...documentsIn(sources).values()]

/** So that each client's sender does not read the documents again. */
const LAYOUTS = new WeakMap<Compiled, Layout>()

export function layoutOf(compiled: Compiled): Layout {
  const layout =
    LAYOUTS.get(compiled) ?? layoutsOf(documentsOf(compiled)).find(({ name }) => name === compiled.tables.name)!
  LAYOUTS.set(compiled, layout)
  return layout
}
