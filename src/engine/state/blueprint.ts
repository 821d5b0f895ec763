import type { Meaning } from '../program/columns.ts'
import { StepOp } from '../program/flow.ts'
import type { Tables } from '../program/tables.ts'

/** The steps that can be started with nothing started below them. Any other is a `holder`. */
export type StepRole = 'call' | 'until' | 'yield' | 'parallel' | 'holder' | 'door'

export interface BlueprintStep {
  node: number
  role: StepRole
  /** The lanes that it runs. */
  lanes: number[]
}

/** What a tree's columns mean, as plain data. It is all that is needed to read them without the tree, so saves hold it. */
export interface Blueprint {
  name: string
  /** In pre-order. */
  nodes: { id: string; type: string; tree: string; parent: number }[]
  /** The root's lane comes first. A lane's column holds the place of its started step, from 1. */
  lanes: { column: number; steps: BlueprintStep[] }[]
  columns: Meaning[]
}

const ROLES: Partial<Record<StepOp, StepRole>> = {
  [StepOp.Call]: 'call',
  [StepOp.Until]: 'until',
  [StepOp.Yield]: 'yield',
  [StepOp.Parallel]: 'parallel',
}

const meaningOf = ({ node, role, child, points, type, values, part }: Meaning): Meaning => ({
  node,
  role,
  child,
  points,
  type,
  values: type === 'enum' ? values : undefined,
  part,
})

export function blueprintOf({ name, nodes, lanes, steps, columns }: Tables): Blueprint {
  const stepAt = (lane: number, mark: number): BlueprintStep => {
    const step = lanes.firstStep[lane] + mark - 1
    return {
      node: steps.node[step],
      role: mark >= lanes.firstDoor[lane] ? 'door' : (ROLES[steps.op[step] as StepOp] ?? 'holder'),
      lanes: Array.from({ length: steps.laneCount[step] }, (_, index) => steps.firstLane[step] + index),
    }
  }
  return {
    name,
    nodes: nodes.info.map(({ id, type, tree }, node) => ({ id, type, tree, parent: nodes.parent[node] })),
    lanes: Array.from(lanes.started, (column, lane) => ({
      column,
      steps: Array.from({ length: lanes.length[lane] }, (_, index) => stepAt(lane, index + 1)),
    })),
    columns: columns.map(meaningOf),
  }
}

export function childrenIn({ nodes }: Blueprint): number[][] {
  const children = nodes.map((): number[] => [])
  for (const [node, { parent }] of nodes.entries()) children[parent]?.push(node)
  return children
}
