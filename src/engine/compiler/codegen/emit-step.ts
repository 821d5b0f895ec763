import { StepOp } from '../../program/flow.ts'
import { FAILURE, RUNNING, SUCCESS } from '../../base/status.ts'
import { js, type Code } from './code.ts'
import { emitPreempt, emitTakeOver } from './emit-take-over.ts'
import { emitTerm, LEAVE_IF_ENDED } from './emit-term.ts'
import { exitBy, intoStatus, type Exits } from './exits.ts'
import type { Module } from './module.ts'

/** Where a step's code stands. Each exit is one short statement. */
export interface StepSite extends Exits {
  module: Module
  step: number
  mark: number
  /** The lane's started mark. */
  started: Code
  /** Statements that run one of the step's lanes. `from` is a mark to begin at, or 0. */
  runLane: (lane: number, exits: Exits, from?: Code) => Code
}

/** What a call does only when it is entered. A lane that resumes it jumps past this. */
export function emitCallEntry({ module, step, mark, started }: StepSite): Code {
  const { steps, calls } = module.tables
  const call = steps.call[step]
  const { kind, start } = calls[call].definition
  return js`${kind === 'action' && emitPreempt(module, steps.lane[step])}
    ${started} = ${mark};
    ${start !== undefined && js`pass.call = ${call}; ${module.invoke(call, 'start')}; ${LEAVE_IF_ENDED};`}`
}

function emitCall({ module, step, started, succeed, fail, keepRunning }: StepSite): Code {
  const { steps, calls } = module.tables
  const call = steps.call[step]
  const { kind, stop } = calls[call].definition
  const finish =
    kind === 'action'
      ? js`${started} = 0; ${stop !== undefined && js`${module.invoke(call, 'stop')}; ${LEAVE_IF_ENDED};`}`
      : js`haltInPass(pool, ${steps.lane[step]}, false);`
  return js`pass.call = ${call};
    status = ${module.invoke(call, 'run')};
    ${LEAVE_IF_ENDED};
    if (status === ${RUNNING}) ${keepRunning}
    if (status !== ${SUCCESS} && status !== ${FAILURE}) refuseStatus(status);
    ${finish}
    if (status === ${SUCCESS}) ${succeed} else ${fail}`
}

function lanesOf({ module, step }: StepSite): number[] {
  const { firstLane, laneCount } = module.tables.steps
  return Array.from({ length: laneCount[step] }, (_, index) => firstLane[step] + index)
}

function emitReactive(site: StepSite, exits: Exits): Code {
  const { module, step } = site
  const lanes = lanesOf(site)
  const proceed = module.tables.steps.proceedOn[step] === SUCCESS ? 'succeed' : 'fail'
  const attempts = lanes.map((lane, index) => {
    const decide = emitTakeOver(module, step, js`${index + 1}`)
    const decided: Exits = {
      succeed: js`${decide} ${exits.succeed}`,
      fail: js`${decide} ${exits.fail}`,
      keepRunning: js`${decide} ${exits.keepRunning}`,
    }
    if (index < lanes.length - 1) decided[proceed] = js`break next${lane};`
    return js`next${lane}: {\n${site.runLane(lane, decided)}\n}`
  })
  return js`${attempts}`
}

function emitChoose(site: StepSite): Code {
  const { module, step } = site
  const { steps } = module.tables
  const proceedOn = steps.proceedOn[step]
  const decide = emitTakeOver(module, step, js`choice${step}`)
  const chosen = intoStatus(js`break chosen${step};`)
  const cases = lanesOf(site).map((lane, index) => js`case ${index + 1}: {\n${site.runLane(lane, chosen)}\n}`)
  const attempt = js`const choice${step} = ${emitTerm(module, steps.term[step])} | 0;
    if (choice${step} === 0) { status = ${proceedOn || FAILURE}; break choosing${step}; }
    ${proceedOn === 0 && decide}
    chosen${step}: switch (choice${step}) {\n${cases}\n}
    if (status !== ${proceedOn}) { ${decide} break choosing${step}; }`
  if (proceedOn === 0) return js`choosing${step}: {\n${attempt}\n}`
  return module.loopApart(js`choosing${step}: for (;;) {\n${attempt}\n}`)
}

function emitParallel(site: StepSite): Code {
  const { module, step } = site
  const { steps } = module.tables
  const outcomes = lanesOf(site).map((_, index) => module.row(steps.column[step] + index))
  const ticks = lanesOf(site).map((lane, index) => {
    const next = js`break next${lane};`
    const end = (status: number): Code => js`${outcomes[index]} = ${status}; ${next}`
    return js`next${lane}: if (${outcomes[index]} === 0) {
      ${site.runLane(lane, { succeed: end(SUCCESS), fail: end(FAILURE), keepRunning: next })}
    }`
  })
  return js`if (entering${step}) { ${outcomes.map((outcome) => js`${outcome} = 0;`)} }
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
  const halt = js`haltInPass(pool, ${steps.lane[step]}, false);`
  const endWith = (finish: Code): Exits => ({
    succeed: js`{ ${finish} ${succeed} }`,
    fail: js`{ ${finish} ${fail} }`,
    keepRunning,
  })

  switch (steps.op[step] as StepOp) {
    case StepOp.Test:
      return js`if (${term()}) ${succeed} else ${fail}`
    case StepOp.Until:
      return js`if (${term()}) { ${clear} ${succeed} }\n${enter} ${keepRunning}`
    case StepOp.Yield:
      // Its jump back is made where the lane resumes.
      return js`${enter} ${keepRunning}`
    case StepOp.Call:
      return emitCall(site)
    case StepOp.While:
      return js`if (!${term()}) { if (${started} === ${mark}) ${halt} ${fail} }
        ${enter}\n${runLane(inner, endWith(clear))}`
    case StepOp.Cutoff: {
      const unlessOver = js`if (${term()}) { ${halt} ${fail} } ${keepRunning}`
      return js`${enter}\n${runLane(inner, { ...endWith(clear), keepRunning: unlessOver })}`
    }
    case StepOp.Ensure:
      return js`${enter}\n${runLane(inner, endWith(js`${clear} ${term()};`))}`
    case StepOp.Redirect:
      return js`${enter}
        const from${step} = +${term()};
        if (from${step} > 0) haltInPass(pool, ${inner});
        ${runLane(inner, endWith(clear), js`from${step}`)}`
    case StepOp.Reactive:
      return js`${enter}\n${emitReactive(site, endWith(clear))}`
    case StepOp.Choose:
      return js`${enter}\n${emitChoose(site)}\n${exitBy(endWith(halt))}`
    case StepOp.Hold:
      return js`${enter}\nstatus = pool.holds.runHold(${step});\n${exitBy(endWith(clear))}`
    case StepOp.Patient:
      return js`${enter}\nstatus = pool.holds.runPatient(${step});\n${exitBy(endWith(clear))}`
    case StepOp.Parallel:
      return js`const entering${step} = ${started} !== ${mark};\n${enter}\n${emitParallel(site)}\n${exitBy(endWith(halt))}`
  }
}
