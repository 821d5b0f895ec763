import { addEntity, createWorld } from 'bitecs'
import {
  action,
  addBehavior,
  compileTree,
  condition,
  createBehaviorSystem,
  RUNNING,
  SUCCESS,
  type AgentOptions,
  type BehaviorSystemOptions,
  type Document,
  type DocumentNode,
  type NodeDefinition,
  type Status,
  type Tree,
} from 'hordetree'
import { ownCopy, type Contestant, type Leaf, type Shape, type Workload } from '../workloads/workload.ts'

export function documentOf(root: Shape): Document {
  const nodes: DocumentNode[] = []
  function add(shape: Shape): string {
    const fields = 'name' in shape ? { type: shape.name } : { type: shape.type, children: shape.children.map(add) }
    const id = `node${nodes.length}`
    nodes.push({ id, ...fields })
    return id
  }
  return { version: 1, name: 'benchmark', root: add(root), nodes }
}

const asTest = (leaf: Leaf) => (_: object, eid: number) => leaf(eid)
const asTick = (leaf: Leaf, done: Status, busy: Status) => (_: object, eid: number) => (leaf(eid) ? done : busy)

export function nodesOf({ conditions, actions }: Workload): Record<string, NodeDefinition> {
  const nodes: Record<string, NodeDefinition> = {}
  for (const [name, leaf] of Object.entries(conditions)) nodes[name] = condition({ test: ownCopy(asTest)(leaf) })
  for (const [name, leaf] of Object.entries(actions))
    nodes[name] = action({ tick: ownCopy(asTick)(leaf, SUCCESS, RUNNING) })
  return nodes
}

export const treeOf = (workload: Workload, backend?: Tree['backend']): Tree =>
  compileTree(documentOf(workload.shape), { nodes: nodesOf(workload), backend })

export const hordetree =
  (
    backend: Tree['backend'],
    { budget, ...options }: AgentOptions & Pick<BehaviorSystemOptions, 'budget'> = {},
  ): Contestant =>
  (workload) => {
    const tree = treeOf(workload, backend)
    const world = createWorld()
    const behaviorSystem = createBehaviorSystem(world, { budget })
    for (let agent = 0; agent < workload.agents; agent++) addBehavior(world, addEntity(world), tree, options)
    return () => behaviorSystem(world, 1 / 60)
  }
