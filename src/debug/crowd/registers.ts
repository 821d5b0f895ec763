import { StepOp } from '../../engine/program/flow.ts'
import type { Shape } from '../shape.ts'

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
  /** The Yield steps of loops, and the steps that they jump back to. Doors are left out. */
  readonly loops = new Set<number>()
  readonly loopTops = new Set<number>()
  private readonly loopingNodes = new Set<number>()

  constructor(private readonly shape: Shape) {
    const { steps, lanes } = shape.tables
    for (const [step, op] of steps.op.entries()) {
      const base = lanes.firstStep[steps.lane[step]] - 1
      if (op !== StepOp.Yield || step - base >= lanes.firstDoor[steps.lane[step]]) continue
      this.loops.add(step)
      this.loopTops.add(base + steps.onSuccess[step])
      this.loopingNodes.add(shape.nodeOfStep[step])
    }
    this.leader = new Int32Array(shape.refs.length)
    this.register = new Int32Array(shape.refs.length)
    this.beginning = Array.from(steps.op, () => [])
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

    const areApart = new Set(children[node].map((child) => tables.nodes.lane[child])).size > 1
    return children[node].reduce((end, child) => Math.max(end, this.assign(child, areApart ? end : free)), free)
  }
}
