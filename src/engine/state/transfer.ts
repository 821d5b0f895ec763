import { carryValues } from '../runtime/blackboard/carry-values.ts'
import type { NumberArray } from '../runtime/blackboard/cell.ts'
import { ROOT_LANE } from '../program/tables.ts'
import type { Pool } from '../runtime/pool.ts'
import type { BlueprintStep, StepRole } from './blueprint.ts'
import { NONE, type Match } from './match.ts'

/** A leaf that an agent was running. */
export interface RunningNode {
  entity: number
  /** The name of the tree or subtree whose file holds the node. */
  tree: string
  /** The node's id. */
  node: string
}

/** Where an agent goes on in the new revision: a mark in a lane, or 0 for the lane's start. */
interface Resumption {
  /** The lowest node that stays started. */
  node: number
  lane: number
  mark: number
}

/** What becomes of one agent's started steps. */
export interface Fate {
  resumptions: Resumption[]
  /** The old lanes whose steps cannot go on, in the order in which to halt them. */
  lostLanes: number[]
  /** Old leaves. */
  kept: number[]
  lost: number[]
}

/** The old revision's columns. One that is missing was bound to the game's arrays, or could not be saved. */
export type OldColumns = readonly (NumberArray | undefined)[]

/** Moves agents from one revision of a tree to another. Both reloading and loading use this. */
export class Transfer {
  /** By new node: its steps that can be started by themselves. */
  private readonly ownSteps: Partial<Record<StepRole, Resumption>>[]
  /** By new node: its columns that point at a child. */
  private readonly pointers: number[][]

  /** By old node: the column that numbers its running child. */
  private readonly oldDeciders = new Map<number, number>()

  constructor(readonly match: Match) {
    for (const [column, { node, points }] of match.from.columns.entries())
      if (points === 'atRunning') this.oldDeciders.set(node!, column)
    const { nodes, lanes, columns } = match.to
    this.ownSteps = nodes.map(() => ({}))
    this.pointers = nodes.map(() => [])
    for (const [lane, { steps }] of lanes.entries()) {
      for (const [index, { node, role }] of steps.entries()) {
        if (role !== 'holder' && role !== 'door') this.ownSteps[node][role] = { node, lane, mark: index + 1 }
      }
    }
    for (const [column, { node, points }] of columns.entries())
      if (points && points !== 'atChild') this.pointers[node!].push(column)
  }

  fateOf(source: OldColumns, slot: number): Fate {
    const { from, isKept, oldChildren } = this.match
    const fate: Fate = { resumptions: [], lostLanes: [], kept: [], lost: [] }
    const visit = (lane: number, isLost: boolean): boolean => {
      const { column, steps } = from.lanes[lane]
      const step = steps[source[column]![slot] - 1]
      if (!step) return false
      if (!isLost && !isKept[step.node]) fate.lostLanes.push(lane)
      if (step.lanes.filter((inner) => visit(inner, isLost || !isKept[step.node])).length > 0) return true
      const isLeaf = oldChildren[step.node].length === 0 && (step.role === 'call' || step.role === 'until')
      if (isLeaf) fate[isKept[step.node] ? 'kept' : 'lost'].push(step.node)
      const resumption = this.chosenBy(step, source, slot) ?? this.resumptionOf(step)
      if (resumption) fate.resumptions.push(resumption)
      return true
    }
    visit(ROOT_LANE, false)
    return fate
  }

  describe({ entities, environment }: Pool, slot: number, old: number): RunningNode {
    const { tree, id } = this.match.from.nodes[old]
    return { entity: environment.ids.idOf(entities[slot]), tree, node: id }
  }

  /** Fills an empty pool of the new revision. An agent without a fate has nothing started. */
  fill(pool: Pool, source: OldColumns, count: number, fates: readonly (Fate | undefined)[]): void {
    const { from, to, columns, isIdentity } = this.match
    pool.addRows(count)
    for (const column of pool.owned) {
      const old = columns[column]
      const values = source[old]
      const { data } = pool.cells[column]
      if (!values) continue
      const { points } = to.columns[column]
      if (isIdentity || !points) carryValues(from.columns[old], values, to.columns[column], data, count)
      if (isIdentity || !points || points === 'atRunning') continue
      for (let slot = 0; slot < count; slot++) {
        // An agent that has not begun this node begins at whichever child is first now.
        if (values[slot] > 0 || points === 'atChild')
          data[slot] = Math.max(0, this.match.placeOfChild(from.columns[old].node!, values[slot]))
      }
    }
    pool.fillUnsetEntries(0, count)
    for (let slot = 0; slot < count && !isIdentity; slot++) {
      for (const resumption of fates[slot]?.resumptions ?? []) this.resume(pool, slot, resumption)
    }
  }

  /** After an earlier reload, a composite may have chosen a child that it has yet to enter. */
  private chosenBy({ node: old, role }: BlueprintStep, source: OldColumns, slot: number): Resumption | undefined {
    const { nodes, isKept, oldChildren, tables } = this.match
    const choice = role === 'holder' ? source[this.oldDeciders.get(old) ?? NONE]?.[slot] : undefined
    const child = choice && oldChildren[old][choice - 1]
    if (!child || !isKept[child]) return undefined
    return { node: nodes[child], lane: tables.nodes.lane[nodes[child]], mark: 0 }
  }

  private resumptionOf({ node: stepNode, role }: BlueprintStep): Resumption | undefined {
    let old = stepNode
    const { from, nodes, isKept, newChildren, tables } = this.match
    const own = isKept[old] ? this.ownSteps[nodes[old]][role] : undefined
    if (own) return own

    // The lowest node that is left has lost its running child, or was about to enter one.
    while (old !== NONE && !isKept[old]) old = from.nodes[old].parent
    if (old === NONE) return undefined
    const node = nodes[old]
    const { call, parallel } = this.ownSteps[node]
    // An agent at a composite's own door has not started the composite yet.
    const isAtDoor = role === 'door' && old === stepNode
    if (!isAtDoor && (call ?? parallel)) return call ?? parallel
    // A decorator goes on into its child, with its clock and its counts. A composite begins again.
    const entered = tables.nodes.isComposite[node] ? node : (newChildren[node][0] ?? node)
    return { node, lane: tables.nodes.lane[entered], mark: tables.nodes.door[entered] }
  }

  private resume({ cells, tables }: Pool, slot: number, { node, lane, mark }: Resumption): void {
    const { lanes, steps, nodes } = tables
    cells[lanes.started[lane]].data[slot] = mark
    for (let step = lanes.owner[lane]; step >= 0; step = lanes.owner[steps.lane[step]])
      cells[lanes.started[steps.lane[step]]].data[slot] = step - lanes.firstStep[steps.lane[step]] + 1
    for (let child = node; nodes.parent[child] >= 0; child = nodes.parent[child]) {
      for (const column of this.pointers[nodes.parent[child]]) {
        const place = this.match.newPlaces[child]
        cells[column].data[slot] = tables.columns[column].points === 'atRunning' ? place + 1 : place
      }
    }
  }
}
