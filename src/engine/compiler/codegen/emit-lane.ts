import { StepOp } from '../../program/flow.ts'
import { FAILURE, RUNNING, SUCCESS } from '../../base/status.ts'
import { js, type Code } from './code.ts'
import { emitCallEntry, emitStep, type StepSite } from './emit-step.ts'
import { exitBy, sharing, type Exits } from './exits.ts'
import { Layout, type Range } from './layout.ts'
import type { Module } from './module.ts'
import { ProbeSite } from './probe.ts'

const marksOf = ({ first, end }: Range): number[] => Array.from({ length: end - first }, (_, index) => first + index)
const isIn = ({ first, end }: Range, mark: number): boolean => mark >= first && mark < end

// A place is a step to resume or to enter. Places are above all statuses, so that a function can return either.
const resumptionOf = (mark: number): number => 2 * mark + 4
const entryOf = (mark: number): number => 2 * mark + 3

const RETURNS: Exits = {
  succeed: js`return ${SUCCESS};`,
  fail: js`return ${FAILURE};`,
  keepRunning: js`return ${RUNNING};`,
}

/** Writes lanes as straight-line code: in place where they are small, else as functions. */
export class LaneEmitter {
  private readonly layout: Layout

  constructor(private readonly module: Module) {
    this.layout = new Layout(module.tables)
  }

  /** Statements that run a lane and take one of the exits. `from` is a mark to begin at, or 0. */
  inPlace(lane: number, exits: Exits, from?: Code): Code {
    const { lanes } = this.module.tables
    const started = this.module.row(lanes.started[lane])
    const at = js`${from !== undefined && js`${from} > 0 ? 2 * ${from} + ${entryOf(0)} :`} 2 * ${started} + ${resumptionOf(0)}`
    const ranges = this.layout.split(lane)
    const entered = this.findEntered(lane, ranges)
    if (ranges.length === 1) {
      return sharing(exits, lane, (jumps) => this.emitRange(lane, ranges[0], entered, from && at, jumps))
    }

    // A range that leaves for another returns the place to go on at.
    const parts = ranges.map((range) => this.module.addFunction(this.emitRange(lane, range, entered, js`at`, RETURNS)))
    const choose = (low: number, high: number): Code => {
      const middle = (low + high) >> 1
      if (high - low === 1) return js`${parts[low]}(slot, eid, status)`
      return js`(status < ${entryOf(ranges[middle].first)} ? ${choose(low, middle)} : ${choose(middle, high)})`
    }
    const goOn = js`status = ${choose(0, ranges.length)};`
    return js`status = ${at};
      ${goOn}
      if (status > ${RUNNING}) ${this.module.loopApart(js`status = at;\ndo ${goOn} while (status > ${RUNNING});`, js`status`)}
      ${exitBy(exits)}`
  }

  /** The name of a function that runs a lane, given the slot, the entity and a mark to begin at or 0. */
  asFunction(lane: number): Code {
    return this.module.addFunction(this.inPlace(lane, RETURNS, this.isRedirected(lane) ? js`at` : undefined))
  }

  private isRedirected(lane: number): boolean {
    const { steps, lanes } = this.module.tables
    return steps.op[lanes.owner[lane]] === StepOp.Redirect
  }

  /** The marks that can be entered from outside their range. */
  private findEntered(lane: number, ranges: readonly Range[]): Set<number> {
    const { steps, lanes } = this.module.tables
    const base = lanes.firstStep[lane] - 1
    if (this.isRedirected(lane)) return new Set(ranges.flatMap(marksOf).filter((mark) => mark < lanes.firstDoor[lane]))
    return new Set(
      ranges.flatMap((range) =>
        marksOf(range)
          .flatMap((mark) => [steps.onSuccess[base + mark], steps.onFailure[base + mark]])
          .filter((target) => !isIn(range, target)),
      ),
    )
  }

  /**
   * Each step follows the end of a labelled block, so `break` is a jump forward to it.
   * `at` is the place to begin. Without it, that is the lane's started step.
   */
  private emitRange(lane: number, range: Range, entered: Set<number>, at: Code | undefined, exits: Exits): Code {
    const { module } = this
    const { steps, lanes } = module.tables
    const base = lanes.firstStep[lane] - 1
    const started = module.row(lanes.started[lane])
    function goTo(target: number): Code {
      if (target < 0) return target === -SUCCESS ? exits.succeed : exits.fail
      return isIn(range, target) ? js`break step${base + target};` : js`return ${entryOf(target)};`
    }

    const cases: Code[] = []
    for (const mark of marksOf(range)) {
      const op: StepOp = steps.op[base + mark]
      const resume = js`case ${at ? resumptionOf(mark) : mark}:`
      if (entered.has(mark) && mark > range.first) cases.push(js`case ${entryOf(mark)}: ${goTo(mark)}`)
      if (op === StepOp.Call) cases.push(js`${resume} break resume${base + mark};`)
      else if (op === StepOp.Yield)
        cases.push(
          js`${resume} ${started} = 0; ${module.probeAt(ProbeSite.Loop, base + mark)} ${goTo(steps.onSuccess[base + mark])}`,
        )
      else if (op !== StepOp.Test && mark > range.first) cases.push(js`${resume} ${goTo(mark)}`)
    }

    let code = js`${cases.length > 0 && js`switch (${at ?? started}) {\n${cases}\n}`}`
    for (const mark of marksOf(range).filter((each) => each < lanes.firstDoor[lane])) {
      const step = base + mark
      const site: StepSite = {
        module,
        step,
        mark,
        started,
        succeed: goTo(steps.onSuccess[step]),
        fail: goTo(steps.onFailure[step]),
        keepRunning: exits.keepRunning,
        runLane: (inner, innerExits, from) =>
          this.layout.inlining.has(step)
            ? this.inPlace(inner, innerExits, from)
            : js`status = ${this.asFunction(inner)}(slot, eid, ${from ?? 0});\n${exitBy(innerExits)}`,
      }
      code = js`step${step}: {\n${code}\n}`
      if (steps.op[step] === StepOp.Call)
        code = js`resume${step}: {\n${code}\n${module.probeAt(ProbeSite.Start, step)} ${emitCallEntry(site)}\n}`
      code = js`${code}\n${module.probeAt(ProbeSite.Visit, step)} ${emitStep(site)}`
    }
    return code
  }
}
