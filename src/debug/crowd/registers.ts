import { StepOp } from '../../engine/program/index.ts'
import { FAILURE, SUCCESS } from '../../engine/base/index.ts'
import type { Exit, Shape } from '../shape.ts'

const ends = (exit: Exit | undefined, node: number): boolean =>
  exit !== undefined && (exit.node === node || ends(exit.next, node))

/**
 * Where nodes' entries are counted and their times kept. Nodes that are always entered together share a count, and
 * those that are never started together share a register, so an agent needs about as many as its tree is deep.
 */
export class Registers {
  // By node.
  /** The highest node that is entered whenever this one is. */
  readonly leader: Int32Array
  /** -1 if it never stays started. */
  readonly register: Int32Array
  /** How many registers an agent has. */
  readonly width: number
  /** By step: the leaders that begin there, from the top down. */
  readonly beginning: number[][]
  /** By step: the leaders whose times generated code notes there. */
  readonly stamped: number[][]
  /** The Yield steps of loops, and the steps that they jump back to. Doors are left out. */
  readonly loops = new Set<number>()
  readonly loopTops = new Set<number>()
  private readonly loopingNodes = new Set<number>()
  /** By step: how many steps jump to it. */
  private readonly ways: Int32Array

  constructor(private readonly shape: Shape) {
    const { steps, lanes } = shape.tables
    this.ways = new Int32Array(steps.op.length)
    for (const [step, op] of steps.op.entries()) {
      const base = lanes.firstStep[steps.lane[step]] - 1
      if (step - base >= lanes.firstDoor[steps.lane[step]]) continue
      for (const mark of new Set([steps.onSuccess[step], steps.onFailure[step]])) if (mark > 0) this.ways[base + mark]++
      if (op !== StepOp.Yield) continue
      this.loops.add(step)
      this.loopTops.add(base + steps.onSuccess[step])
      this.loopingNodes.add(shape.nodeOfStep[step])
    }
    this.leader = new Int32Array(shape.refs.length)
    this.register = new Int32Array(shape.refs.length)
    this.beginning = Array.from(steps.op, () => [])
    this.stamped = Array.from(steps.op, () => [])
    this.width = this.assign(0, 0)
  }

  /** Gives a branch the registers from `free` on, and returns the first that it leaves. */
  private assign(node: number, free: number): number {
    const { parent, children, firstStep, canRun, isAction, tables } = this.shape
    // An action's time is its own in any case: a reload can start it under a parent that goes on.
    const follows =
      node > 0 && firstStep[node] === firstStep[parent[node]] && !this.loopingNodes.has(parent[node]) && !isAction[node]
    this.leader[node] = follows ? this.leader[parent[node]] : node
    this.register[node] = follows ? this.register[parent[node]] : canRun[node] ? free++ : -1
    if (!follows) this.beginning[firstStep[node]].push(node)
    if (!follows && canRun[node]) this.stamped[this.pastTests(node, firstStep[node])].push(node)

    const areApart = new Set(children[node].map((child) => tables.nodes.lane[child])).size > 1
    return children[node].reduce((end, child) => Math.max(end, this.assign(child, areApart ? end : free)), free)
  }

  /**
   * The step after those tests at a node's start that either end it or all lead one way. A reactive parent has its
   * children fail such tests on every tick, and noting a time for each was half the cost of such a tick.
   */
  private pastTests(node: number, step: number): number {
    const { tables, exits } = this.shape
    const { steps, lanes } = tables
    if (this.loopTops.has(step)) return step
    const op: StepOp = steps.op[step]
    let next = -1
    if (op === StepOp.While) next = lanes.firstStep[steps.firstLane[step]]
    if (op === StepOp.Test) {
      const onward = ([SUCCESS, FAILURE] as const).filter((outcome) => !ends(exits[step][outcome], node))
      const [mark, other = mark] = onward.map(
        (outcome) => (outcome === SUCCESS ? steps.onSuccess : steps.onFailure)[step],
      )
      const target = lanes.firstStep[steps.lane[step]] + mark - 1
      if (mark > 0 && mark === other && this.ways[target] === 1) next = target
    }
    return next < 0 || this.loopTops.has(next) ? step : this.pastTests(node, next)
  }
}
