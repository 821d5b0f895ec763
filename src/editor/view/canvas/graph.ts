import { Position, type Edge, type Node, type NodeHandle } from '@xyflow/react'
import type { DocumentNode, Problem } from '../../../engine/index.ts'
import { isEqual } from '../../model/is-equal.ts'
import { lookOf, mostChildren, type Look, type NodeTypes } from '../../model/node-types.ts'
import { BOX, type Flow, type Point } from '../../model/layout.ts'
import { branchOf, type Item, type Outline } from '../../model/outline.ts'
import { rolesOf } from '../../model/roles.ts'

export type BoxData = {
  tree: string
  node: DocumentNode
  look: Look
  flow: Flow
  /** Its number among its siblings, where there can be any. */
  order: number | undefined
  /** What it is to its parent, such as `else`. */
  role: string | undefined
  isRoot: boolean
  isReached: boolean
  takesChildren: boolean
  hasChildren: boolean
  /** How many nodes it hides. */
  hidden: number
  problems: readonly Problem[] | undefined
}

export const severityOf = ({ problems }: BoxData): Problem['severity'] | undefined =>
  problems && (problems.some(({ severity }) => severity === 'error') ? 'error' : 'warning')

export type BoxNode = Node<BoxData, 'box'>

/** React Flow puts ids into CSS selectors, and a node's id may be any text. */
export const flowIdOf = (id: string): string => id.replace(/[^a-zA-Z0-9]/g, (sign) => `_${sign.charCodeAt(0)}_`) || '_'

export const nodeIdOf = (flowId: string): string =>
  flowId === '_' ? '' : flowId.replace(/_(\d+)_/g, (_, code) => String.fromCharCode(Number(code)))

export const SIDES = {
  right: { target: Position.Left, source: Position.Right },
  down: { target: Position.Top, source: Position.Bottom },
}

// With sizes and handles given, React Flow need not draw a box in order to place it and its edges.
export const HANDLES: Record<Flow, NodeHandle[]> = {
  right: [
    { type: 'target', position: Position.Left, x: 0, y: BOX.height / 2 },
    { type: 'source', position: Position.Right, x: BOX.width, y: BOX.height / 2 },
  ],
  down: [
    { type: 'target', position: Position.Top, x: BOX.width / 2, y: 0 },
    { type: 'source', position: Position.Bottom, x: BOX.width / 2, y: BOX.height },
  ],
}

export interface Scene {
  tree: string
  outline: Outline
  flow: Flow
  places: ReadonlyMap<string, Point>
  types: NodeTypes
  problems: ReadonlyMap<string, Problem[]>
  selected: ReadonlySet<string>
}

function dataOf(item: Item, { tree, outline, flow, places, types, problems }: Scene): BoxData {
  const { node, parent, children, isReached } = item
  const hasChildren = children.length > 0
  const hidden = hasChildren && !places.has(children[0].id) ? branchOf(item).slice(1) : []
  const found = [item, ...hidden].flatMap(({ id }) => problems.get(id) ?? [])
  return {
    tree,
    node,
    look: lookOf(types, node),
    flow,
    order: parent && mostChildren(types, parent.node) > 1 ? parent.children.indexOf(item) + 1 : undefined,
    role: parent && rolesOf(parent.node, types)[parent.children.indexOf(item)],
    isRoot: item === outline.root,
    isReached,
    takesChildren: hasChildren || mostChildren(types, node) > 0,
    hasChildren,
    hidden: hidden.length,
    problems: found.length > 0 ? found : undefined,
  }
}

const isSameData = (a: BoxData, b: BoxData): boolean =>
  (Object.keys(a) as (keyof BoxData)[]).every((field) => isEqual(a[field], b[field]))

/** A box that has not changed stays the same object, and so is not drawn again. */
export function boxesOf(scene: Scene, earlier: ReadonlyMap<string, BoxNode>): Map<string, BoxNode> {
  const boxes = new Map<string, BoxNode>()
  for (const [id, position] of scene.places) {
    const old = earlier.get(id)
    const fresh = dataOf(scene.outline.items.get(id)!, scene)
    const data = old && isSameData(old.data, fresh) ? old.data : fresh
    const selected = scene.selected.has(id)
    const isSame =
      old?.data === data && old.selected === selected && old.position.x === position.x && old.position.y === position.y
    boxes.set(
      id,
      isSame
        ? old
        : {
            id: flowIdOf(id),
            type: 'box',
            position,
            data,
            selected,
            ...BOX,
            measured: BOX,
            handles: HANDLES[scene.flow],
          },
    )
  }
  return boxes
}

/** By their children's ids. */
export function edgesOf(
  { items }: Outline,
  places: ReadonlyMap<string, Point>,
  earlier: ReadonlyMap<string, Edge>,
): Map<string, Edge> {
  const edges = new Map<string, Edge>()
  for (const { id, parent, isReached } of items.values()) {
    if (!parent || !places.has(id)) continue
    const old = earlier.get(id)
    const [source, target] = [flowIdOf(parent.id), flowIdOf(id)]
    const className = isReached ? undefined : 'unreached'
    const isSame = old?.source === source && old.className === className
    edges.set(id, isSame ? old : { id: target, source, target, className, type: 'link' })
  }
  return edges
}
