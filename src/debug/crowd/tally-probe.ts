import { js, type Code, type Module, ProbeSite, type Probe } from '../../engine/compiler/index.ts'
import { StepOp } from '../../engine/program/index.ts'
import { NO_NODE } from '../shape.ts'
import type { Tally } from './tally.ts'

// These mirror `Tally.enter` and `Flips.noteStart`. Calls would use up what V8 is willing to inline of the game's leaves.

function emitCount({ shape }: Tally, node: number, module: Module): Code {
  const entries = module.constant(js`entries`, () => js`probe.entries`)
  const flips = module.constant(js`flips`, () => js`probe.flips`)
  const halted = module.constant(js`halted`, () => js`probe.flips.halted`)
  const noteStart = js`${flips}.starter = eid; ${flips}.started = ${node}; if (${halted}[eid] !== 0) ${flips}.resolve(eid);`
  return js`${entries}[${node}]++; ${shape.isAction[node] && noteStart}`
}

function emitStamp({ registers }: Tally, node: number, module: Module): Code {
  const since = module.constant(js`since`, () => js`probe.since`)
  return js`${since}[eid * ${registers.width} + ${registers.register[node]}] = clock.now;`
}

function emitEntries(tally: Tally, step: number, module: Module): Code {
  const { beginning, stamped, loopTops } = tally.registers
  const isLoopTop = loopTops.has(step)
  const ifEntered = (node: number, code: Code): Code =>
    isLoopTop ? js`if (probe.looping < ${node}) { ${code} }` : code
  return js`${beginning[step].map((node) => ifEntered(node, emitCount(tally, node, module)))}
    ${stamped[step].map((node) => ifEntered(node, emitStamp(tally, node, module)))}
    ${isLoopTop && js`probe.looping = ${NO_NODE};`}`
}

/** Adds code only where a step is entered, so an agent that resumes its action pays nothing. */
export function tallyProbe(tally: Tally): Probe {
  const { registers, shape } = tally
  const { steps, lanes } = shape.tables
  return {
    state: tally,
    emit(site, step, module) {
      if (site === ProbeSite.Loop) return registers.loops.has(step) && js`probe.looping = ${shape.nodeOfStep[step]};`
      const op: StepOp = steps.op[step]
      if (site !== (op === StepOp.Call ? ProbeSite.Start : ProbeSite.Visit)) return false
      if (registers.beginning[step].length + registers.stamped[step].length === 0) return false
      const entries = emitEntries(tally, step, module)
      if (op === StepOp.Call || op === StepOp.Test) return entries
      return js`if (${module.row(lanes.started[steps.lane[step]])} === 0) { ${entries} }`
    },
  }
}
