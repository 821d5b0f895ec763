import type { NodeOrigin } from '../engine/compiler/index.ts'
import { StepOp, type Flow, ROOT_LANE, type Tables } from '../engine/program/index.ts'
import type { ColumnStore, Compiled } from '../engine/runtime/index.ts'
import { FAILURE, SUCCESS, type Outcome } from '../engine/base/index.ts'
import { loweringOf } from './lowering.ts'
import { nameOfRef } from './node-ref.ts'
import type { NodeRef } from './reports.ts'

/** The nodes that end when a step does, from the lowest up. */
export interface Exit {
  node: number
  outcome: Outcome
  next: Exit | undefined
}

/** By a step's outcome. */
type Exits = Record<Outcome, Exit | undefined>

const NO_EXITS: Exits = { [SUCCESS]: undefined, [FAILURE]: undefined }

/** Stands above the root. */
export const NO_NODE = -1

/** How a tree's nodes lie over its steps. Most nodes are only jumps, so the tables alone do not tell. */
export class Shape {
  readonly tables: Tables
  readonly origins: readonly NodeOrigin[]
  readonly parent: Int32Array
  // By node.
  readonly children: number[][]
  readonly refs: NodeRef[]
  /** The first node that is neither this one nor below it. */
  readonly end: number[]
  readonly firstStep: number[] = []
  /** The same node in the first use of its subtree. */
  readonly firstUse: number[]
  /** Whether it can stay started from one tick to the next. */
  readonly canRun: boolean[]
  /** A leaf that can. */
  readonly isAction: boolean[]
  // By step.
  readonly nodeOfStep: Int32Array
  readonly exits: Exits[]
  /** By lane: the node that runs it. Those that begin in the lane lie below. */
  readonly above: Int32Array
  private readonly uses = new Map<string, number[]>()

  constructor(compiled: Compiled) {
    const { tables } = compiled
    const origin = loweringOf(compiled)
    const { nodes, steps, lanes } = (this.tables = tables)
    this.origins = origin.nodes
    this.parent = nodes.parent
    this.refs = nodes.info.map(({ tree, id }) => ({ tree, node: id }))
    this.children = this.refs.map(() => [])
    for (const [node, ref] of this.refs.entries()) {
      this.children[this.parent[node]]?.push(node)
      const name = nameOfRef(ref)
      if (!this.uses.get(name)?.push(node)) this.uses.set(name, [node])
    }
    this.firstUse = this.refs.map((ref) => this.usesOf(ref)[0])

    // Doors are in no flow, and keep these.
    this.nodeOfStep = steps.node.slice()
    this.exits = Array.from(steps.op, () => NO_EXITS)
    this.walk(origin.flow, lanes.firstStep[ROOT_LANE], NO_NODE, NO_EXITS)
    this.above = lanes.owner.map((owner) => this.nodeOfStep[owner] ?? NO_NODE)

    this.end = this.refs.map((_, node) => node + 1)
    this.canRun = this.refs.map(() => false)
    for (const [step, node] of this.nodeOfStep.entries())
      if (node !== NO_NODE && steps.op[step] !== StepOp.Test) this.canRun[node] = true
    for (let node = this.refs.length - 1; node > 0; node--) {
      const parent = this.parent[node]
      this.end[parent] = Math.max(this.end[parent], this.end[node])
      this.canRun[parent] ||= this.canRun[node]
    }
    this.isAction = this.canRun.map((canRun, node) => canRun && this.children[node].length === 0)
  }

  usesOf(ref: NodeRef): readonly number[] {
    return this.uses.get(nameOfRef(ref)) ?? []
  }

  /** Whether `inner` is the node itself, or below it. */
  holds(node: number, inner: number): boolean {
    return inner >= node && inner < this.end[node]
  }

  /** An agent's started step in a lane, or -1. */
  startedIn(store: ColumnStore, slot: number, lane: number): number {
    const { started, firstStep } = this.tables.lanes
    const mark = store.cells[started[lane]].data[slot]
    return mark === 0 ? -1 : firstStep[lane] + mark - 1
  }

  isRunning(store: ColumnStore, slot: number, node: number): boolean {
    const step = this.startedIn(store, slot, this.tables.nodes.lane[node])
    return step >= 0 && this.holds(node, this.nodeOfStep[step])
  }

  /** Visits an agent's started nodes, in no useful order. */
  visitRunning(store: ColumnStore, slot: number, visit: (node: number) => void, lane = ROOT_LANE): void {
    const step = this.startedIn(store, slot, lane)
    if (step < 0) return
    for (let node = this.nodeOfStep[step]; node > this.above[lane]; node = this.parent[node]) visit(node)
    const { firstLane, laneCount } = this.tables.steps
    for (let inner = 0; inner < laneCount[step]; inner++) this.visitRunning(store, slot, visit, firstLane[step] + inner)
  }

  /** Each before its children. */
  running(store: ColumnStore, slot: number): number[] {
    const nodes: number[] = []
    this.visitRunning(store, slot, (node) => nodes.push(node))
    return nodes.sort((a, b) => a - b)
  }

  /** Goes through a flow as the assembler does, and returns the step that follows it. */
  private walk(flow: Flow, step: number, node: number, exits: Exits): number {
    switch (flow.kind) {
      case 'node': {
        const exit = (outcome: Outcome): Exit => ({ node: flow.node, outcome, next: exits[outcome] })
        this.firstStep[flow.node] = step
        return this.walk(flow.body, step, flow.node, { [SUCCESS]: exit(SUCCESS), [FAILURE]: exit(FAILURE) })
      }
      case 'loop':
        return this.walk(flow.body, step, node, exits)
      case 'map':
        return this.walk(flow.body, step, node, { [SUCCESS]: exits[flow.success], [FAILURE]: exits[flow.failure] })
      case 'chain': {
        const goingOn = { ...exits, [flow.proceedOn]: undefined }
        const last = flow.parts.length - 1
        return flow.parts.reduce((at, part, index) => this.walk(part, at, node, index < last ? goingOn : exits), step)
      }
      case 'step': {
        const { steps, lanes } = this.tables
        this.nodeOfStep[step] = node
        if (flow.op !== StepOp.Yield) this.exits[step] = exits
        for (const [index, body] of (flow.lanes ?? []).entries())
          this.walk(body, lanes.firstStep[steps.firstLane[step] + index], node, NO_EXITS)
        return step + 1
      }
    }
  }
}

const SHAPES = new WeakMap<Compiled, Shape>()

export function shapeOf(compiled: Compiled): Shape {
  if (!SHAPES.has(compiled)) SHAPES.set(compiled, new Shape(compiled))
  return SHAPES.get(compiled)!
}
