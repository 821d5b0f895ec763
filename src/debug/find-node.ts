import { type Document, quote, suggestion } from '../engine/base/index.ts'
import type { Roster } from '../engine/runtime/index.ts'
import type { NodeRef } from './reports.ts'
import { shapeOf } from './shape.ts'

export const knowsTree = ({ homes }: Roster, tree: string): boolean =>
  homes.all.some(({ pool }) => pool.compiled.sources.has(tree))

/** Why no agent of this world can reach a node, if none can. `isInFile` if that is only for want of a parent. */
export function absenceOf(roster: Roster, ref: NodeRef): { message: string; isInFile: boolean } | undefined {
  const allPools = roster.homes.all.map(({ pool }) => pool)
  if (allPools.some(({ compiled }) => shapeOf(compiled).usesOf(ref).length > 0)) return undefined
  const [tree, node] = [quote(ref.tree), quote(ref.node)]
  const sources = new Map(allPools.flatMap(({ compiled }) => [...compiled.sources]))
  const source = sources.get(ref.tree)
  if (source === undefined) {
    const message = `No agent of this world has run a tree named ${tree}.${suggestion(ref.tree, sources.keys())}`
    return { message, isInFile: false }
  }
  const ids = (JSON.parse(source) as Document).nodes.map(({ id }) => id)
  return ids.includes(ref.node)
    ? { message: `The root of ${tree} does not reach ${node}.`, isInFile: true }
    : { message: `The tree ${tree} has no node ${node}.${suggestion(ref.node, ids)}`, isInFile: false }
}
