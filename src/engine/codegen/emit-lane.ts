import { StepOp } from '../program/flow.ts'
import { RUNNING } from '../status.ts'
import { js, type Code } from './code.ts'
import { emitStep } from './emit-step.ts'
import type { Module } from './module.ts'

// V8 gives each function a budget for inlining leaves, and does not optimise a very large one at all.
const MOST_STEPS_IN_FUNCTION = 24

/** Marks from `first` up to, but not including, `end`. */
interface Range {
  first: number
  end: number
}

/** Writes lanes as straight-line code: in place where they are small, else as functions. */
export class LaneEmitter {
  /** How many steps' worth of code each lane and each step comes to. */
  private readonly laneWeights: Int32Array
  private readonly stepWeights: Int32Array
  /** The steps whose lanes are written in place. */
  private readonly inlining = new Set<number>()

  constructor(private readonly module: Module) {
    const { steps, lanes } = module.tables
    this.laneWeights = new Int32Array(lanes.length.length)
    this.stepWeights = new Int32Array(steps.op.length)
    // A step's lanes lie after its own, so going backwards weighs them first.
    for (let step = steps.op.length - 1; step >= 0; step--) {
      const inner = this.laneWeights.subarray(steps.firstLane[step], steps.firstLane[step] + steps.laneCount[step])
      const inPlace = steps.op[step] === StepOp.Call ? 0 : inner.reduce((sum, weight) => sum + weight, 0)
      if (inPlace < MOST_STEPS_IN_FUNCTION) this.inlining.add(step)
      this.stepWeights[step] = 1 + (this.inlining.has(step) ? inPlace : inner.length)
      this.laneWeights[steps.lane[step]] += this.stepWeights[step]
    }
  }

  /** Statements that run a lane and leave its result in `status`. `from` is a mark to begin at, or 0. */
  inPlace(lane: number, from?: Code): Code {
    const { lanes } = this.module.tables
    const started = this.module.row(lanes.started[lane])
    const at = from ? js`${from} || ${started}` : started
    const ranges = this.split(lane)
    if (ranges.length === 1) return this.emitRange(lane, ranges[0], at)

    // A range that leaves for another gives that mark, negated, in place of a status.
    const parts = ranges.map((range) =>
      this.module.addFunction(js`${this.emitRange(lane, range, js`at`)}\nreturn status;`),
    )
    const choose = (low: number, high: number): Code => {
      const middle = (low + high) >> 1
      if (high - low === 1) return js`${parts[low]}(slot, eid, -status)`
      return js`(-status < ${ranges[middle].first} ? ${choose(low, middle)} : ${choose(middle, high)})`
    }
    return js`status = 0 - (${at});\ndo status = ${choose(0, ranges.length)}; while (status < 0);`
  }

  /** The name of a function that runs a lane, given the slot, the entity and a mark to begin at or 0. */
  asFunction(lane: number): Code {
    return this.module.addFunction(js`${this.inPlace(lane, js`at`)}\nreturn status;`)
  }

  private split(lane: number): Range[] {
    const { firstStep, length } = this.module.tables.lanes
    const ranges: Range[] = []
    let weight = Infinity
    for (let mark = 1; mark <= length[lane]; mark++) {
      const stepWeight = this.stepWeights[firstStep[lane] + mark - 1]
      weight += stepWeight
      if (weight > MOST_STEPS_IN_FUNCTION) {
        ranges.push({ first: mark, end: mark })
        weight = stepWeight
      }
      ranges[ranges.length - 1].end++
    }
    return ranges
  }

  /** Each step follows the end of a labelled block, so `break` is a jump forward to it. */
  private emitRange(lane: number, { first, end }: Range, at: Code): Code {
    const { module } = this
    const { steps, lanes } = module.tables
    const base = lanes.firstStep[lane] - 1
    const started = module.row(lanes.started[lane])
    const exit = (status: number): Code => js`{ status = ${status}; break lane${lane}; }`
    const goTo = (target: number): Code =>
      target >= first && target < end ? js`break step${base + target};` : exit(-target)

    const marks = Array.from({ length: end - first }, (_, index) => first + index)
    // A Test is never started, so a lane can only come in at one from a Redirect or from another range.
    const entersAnywhere = end - first < lanes.length[lane] || steps.op[lanes.owner[lane]] === StepOp.Redirect
    const entries = marks.slice(1).map((mark) => {
      const op: StepOp = steps.op[base + mark]
      return (entersAnywhere || op !== StepOp.Test) && js`case ${mark}: ${resume(mark)} ${goTo(mark)}`
    })
    function resume(mark: number): Code | false {
      const isYield = steps.op[base + mark] === StepOp.Yield
      return isYield && js`if (${started} === ${mark}) { ${started} = 0; ${goTo(steps.onSuccess[base + mark])} }`
    }

    let code = js`${entries.some(Boolean) && js`switch (${at}) {\n${entries}\n}`} ${resume(first)}`
    for (const mark of marks) {
      const step = base + mark
      const body = emitStep({
        module,
        step,
        mark,
        started,
        succeed: goTo(steps.onSuccess[step]),
        fail: goTo(steps.onFailure[step]),
        keepRunning: exit(RUNNING),
        runLane: (inner, from) =>
          this.inlining.has(step)
            ? this.inPlace(inner, from)
            : js`status = ${this.asFunction(inner)}(slot, eid, ${from ?? 0});`,
      })
      code = js`step${step}: {\n${code}\n}\n${body}`
    }
    return js`lane${lane}: {\n${code}\n}`
  }
}
