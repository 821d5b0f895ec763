import { runsLanesApart } from '../../program/flow.ts'
import type { Tables } from '../../program/tables.ts'

// One jump table is much faster than a choice of function and then a table, so functions are as large as is safe.
// A step comes to about 200 bytes of bytecode, and V8 does not optimise a function of more than 60 kB.
const MOST_STEPS_IN_FUNCTION = 128
const TERM_ROWS_IN_STEP = 5

// Generated code costs about 10 kB and 0.1 ms for each step, and from about this size on the interpreter is as fast.
const MOST_STEPS_IN_TREE = 10_000

export const isWorthGenerating = ({ steps, terms }: Tables): boolean =>
  steps.op.length + terms.op.length / TERM_ROWS_IN_STEP <= MOST_STEPS_IN_TREE

/** Marks from `first` up to, but not including, `end`. */
export interface Range {
  first: number
  end: number
}

/** Decides which code shares a function. */
export class Layout {
  /** The steps whose lanes are written in place. */
  readonly inlining = new Set<number>()
  /** How many steps' worth of code each step comes to. */
  private readonly weights: Float64Array

  constructor(private readonly tables: Tables) {
    const { steps, lanes, terms } = tables
    const termRows = new Int32Array(terms.op.length)
    for (const term of termRows.keys())
      termRows[term] = 1 + (termRows[terms.left[term]] ?? 0) + (termRows[terms.right[term]] ?? 0)

    const laneWeights = new Float64Array(lanes.length.length)
    this.weights = new Float64Array(steps.op.length)
    // A step's lanes lie after its own, so going backwards weighs them first.
    for (let step = steps.op.length - 1; step >= 0; step--) {
      const inner = laneWeights.subarray(steps.firstLane[step], steps.firstLane[step] + steps.laneCount[step])
      const inPlace = runsLanesApart(steps.op[step]) ? 0 : inner.reduce((sum, weight) => sum + weight, 0)
      if (inPlace < MOST_STEPS_IN_FUNCTION) this.inlining.add(step)
      const own = Math.max(1, (termRows[steps.term[step]] ?? 0) / TERM_ROWS_IN_STEP)
      if (step - lanes.firstStep[steps.lane[step]] + 1 >= lanes.firstDoor[steps.lane[step]]) continue
      this.weights[step] = own + (this.inlining.has(step) ? inPlace : inner.length)
      laneWeights[steps.lane[step]] += this.weights[step]
    }
  }

  /** Cuts a lane where the tree forks nearest to its root, so that a branch stays within one function. */
  split(lane: number): Range[] {
    const { firstStep, firstDoor, length } = this.tables.lanes
    const base = firstStep[lane] - 1
    const ranges: Range[] = []
    for (let first = 1; first < firstDoor[lane]; first = ranges.at(-1)!.end) {
      let weight = this.weights[base + first]
      let end = first + 1
      for (let mark = end; mark <= firstDoor[lane]; mark++) {
        const isEnd = mark === firstDoor[lane]
        const isTiny = weight < MOST_STEPS_IN_FUNCTION / 8
        if (isEnd || isTiny || this.forkDepth(base + mark) <= this.forkDepth(base + end)) end = mark
        if (isEnd || (weight += this.weights[base + mark]) > MOST_STEPS_IN_FUNCTION) break
      }
      ranges.push({ first, end })
    }
    // Doors add nothing but a case of the switch.
    ranges.at(-1)!.end = length[lane] + 1
    return ranges
  }

  /** The depth of the lowest node that holds both a step and the one before. */
  private forkDepth(step: number): number {
    const { steps, nodes } = this.tables
    let node = steps.node[step]
    while (node > steps.node[step - 1]) node = nodes.parent[node]
    return nodes.info[node].depth
  }
}
