import { Catalog } from '../catalog.ts'
import { SUBTREE } from '../../format/subtree.ts'
import {
  CHILD_COUNTS,
  type NodeDefinitions,
  type NodeDescription,
  type NodeKind,
} from '../../program/definitions/definition.ts'
import type { BuiltInParams } from '../nodes/built-in.ts'

/** The description of a node type, as plain data for palettes, schemas and manuals. */
export interface NodeSummary {
  type: string
  kind: NodeKind
  isBuiltIn: boolean
  description: string
  /** Without `max` there is no upper limit. */
  children: { min: number; max?: number }
  params: BuiltInParams
}

const SUBTREE_DESCRIPTION: NodeDescription<BuiltInParams> = {
  kind: 'action',
  description: "Runs another tree, with state of its own. Further params map or set that tree's keys.",
  children: CHILD_COUNTS.action,
  params: { tree: { type: 'string', literal: true, description: "The other tree's name." } },
}

/** The game's node types, and then the built-in ones that they do not hide. */
export function describeNodes(nodes: NodeDefinitions = {}): NodeSummary[] {
  const catalog = new Catalog(nodes)
  return Array.from(new Set(catalog.names()), (type) => {
    const found = catalog.find({ type })!
    const { kind, description, children, params } = found === SUBTREE ? SUBTREE_DESCRIPTION : found
    const counts = children.max === Infinity ? { min: children.min } : { ...children }
    return { type, kind, isBuiltIn: !catalog.findRegistered(type), description, children: counts, params }
  })
}
