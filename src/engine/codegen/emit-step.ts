import { StepOp } from '../program/flow.ts'
import { FAILURE, RUNNING, SUCCESS } from '../status.ts'
import { js, type Code } from './code.ts'
import { emitTerm } from './emit-term.ts'
import type { Module } from './module.ts'

/** Where a step's code stands. Each of the three exits is a statement that leaves the step. */
export interface StepSite {
  module: Module
  step: number
  mark: number
  /** The lane's started mark. */
  started: Code
  succeed: Code
  fail: Code
  keepRunning: Code
  /** Statements that run one of the step's lanes and leave its result in `status`. */
  runLane: (lane: number, from?: Code) => Code
}

const LEAVE_IF_ENDED = js`if (pass.ended) throw PASS_ENDED;`

function emitCall({ module, step, mark, started, keepRunning }: StepSite): Code {
  const { steps, lanes, calls } = module.tables
  const call = steps.call[step]
  const lane = steps.lane[step]
  const { kind, start, stop } = calls[call].definition
  const finish =
    kind === 'action'
      ? js`${started} = 0; ${stop !== undefined && js`${module.invoke(call, 'stop')}; ${LEAVE_IF_ENDED}`}`
      : js`haltInPass(pool, ${lane}, false);`
  return js`pass.call = ${call};
    if (${started} !== ${mark}) {
      ${kind === 'action' && lanes.preemptor[lane] >= 0 && js`preempt(pool, ${lane});`}
      ${started} = ${mark};
      ${start !== undefined && js`${module.invoke(call, 'start')}; ${LEAVE_IF_ENDED}`}
    }
    status = ${module.invoke(call, 'run')};
    ${LEAVE_IF_ENDED}
    if (status === ${RUNNING}) ${keepRunning}
    if (status !== ${SUCCESS} && status !== ${FAILURE}) refuseStatus(status);
    ${finish}`
}

function lanesOf({ module, step }: StepSite): number[] {
  const { firstLane, laneCount } = module.tables.steps
  return Array.from({ length: laneCount[step] }, (_, index) => firstLane[step] + index)
}

function emitReactive(site: StepSite): Code {
  const { module, step } = site
  const { steps } = module.tables
  const lanes = lanesOf(site)
  const attempts = lanes.map((lane, index) => {
    const decides = index < lanes.length - 1 && js`if (status !== ${steps.proceedOn[step]})`
    return js`${site.runLane(lane)}
      ${decides} { if (${module.row(steps.column[step])} !== ${index + 1}) takeOver(pool, ${lane}); break decided${step}; }`
  })
  return js`decided${step}: {\n${attempts}\n}`
}

function emitChoose(site: StepSite): Code {
  const { module, step } = site
  const { steps } = module.tables
  const proceedOn = steps.proceedOn[step]
  const decide = js`if (${module.row(steps.column[step])} !== choice${step}) takeOver(pool, ${steps.firstLane[step] - 1} + choice${step});`
  const cases = lanesOf(site).map((lane, index) => js`case ${index + 1}: {\n${site.runLane(lane)}\n} break;`)
  return js`for (;;) {
    const choice${step} = ${emitTerm(module, steps.term[step])} | 0;
    if (choice${step} === 0) { status = ${proceedOn || FAILURE}; break; }
    ${proceedOn === 0 && decide}
    switch (choice${step}) {\n${cases}\n}
    if (status !== ${proceedOn}) { ${decide} break; }
  }`
}

function emitParallel(site: StepSite): Code {
  const { module, step } = site
  const { steps, lanes } = module.tables
  const successes = module.row(steps.column[step])
  const failures = module.row(steps.column[step] + 1)
  const ticks = lanesOf(site).map(
    (lane) => js`if (entering${step} || ${module.row(lanes.started[lane])} !== 0) {
      ${site.runLane(lane)}
      if (status === ${SUCCESS}) ${successes}++; else if (status === ${FAILURE}) ${failures}++;
    }`,
  )
  return js`if (entering${step}) ${successes} = ${failures} = 0;
    ${ticks}
    status = ${emitTerm(module, steps.term[step])};`
}

/** The code of one step. It mirrors the interpreter's, but clears a mark itself where there can be nothing to halt. */
export function emitStep(site: StepSite): Code {
  const { module, step, mark, started, succeed, fail, keepRunning, runLane } = site
  const { steps } = module.tables
  const term = (): Code => emitTerm(module, steps.term[step])
  const inner = steps.firstLane[step]
  const enter = js`${started} = ${mark};`
  const clear = js`${started} = 0;`
  const halt = js`haltInPass(pool, ${steps.lane[step]});`
  const branch = js`if (status === ${SUCCESS}) ${succeed} else ${fail}`
  const endWith = (finish: Code): Code => js`if (status === ${RUNNING}) ${keepRunning}\n${finish}\n${branch}`

  switch (steps.op[step] as StepOp) {
    case StepOp.Test:
      return js`if (${term()}) ${succeed} else ${fail}`
    case StepOp.Until:
      return js`if (${term()}) { ${clear} ${succeed} }\n${enter} ${keepRunning}`
    case StepOp.Yield:
      // Its jump back is made where the lane resumes.
      return js`${enter} ${keepRunning}`
    case StepOp.Call:
      return js`${emitCall(site)}\n${branch}`
    case StepOp.While:
      return js`if (!${term()}) { if (${started} === ${mark}) ${halt} ${fail} }
        ${enter}\n${runLane(inner)}\n${endWith(clear)}`
    case StepOp.Cutoff:
      return js`${enter}\n${runLane(inner)}
        if (status === ${RUNNING} && ${term()}) { ${halt} ${fail} }\n${endWith(clear)}`
    case StepOp.Ensure:
      return js`${enter}\n${runLane(inner)}\n${endWith(js`${clear} ${term()};`)}`
    case StepOp.Redirect:
      return js`${enter}
        const from${step} = +${term()};
        if (from${step} > 0) haltInPass(pool, ${inner});
        ${runLane(inner, js`from${step}`)}\n${endWith(clear)}`
    case StepOp.Reactive:
      return js`${enter}\n${emitReactive(site)}\n${endWith(clear)}`
    case StepOp.Choose:
      return js`${enter}\n${emitChoose(site)}\n${endWith(halt)}`
    case StepOp.Parallel:
      return js`const entering${step} = ${started} !== ${mark};\n${enter}\n${emitParallel(site)}\n${endWith(halt)}`
  }
}
