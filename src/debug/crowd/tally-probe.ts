import { js, type Code } from '../../engine/codegen/code.ts'
import type { Module } from '../../engine/codegen/module.ts'
import { ProbeSite, type Probe } from '../../engine/codegen/probe.ts'
import { StepOp } from '../../engine/program/flow.ts'
import { NO_NODE } from '../shape.ts'
import type { Tally } from './tally.ts'

/** Mirrors `Tally.enter` and `Flips.noteStart`. Calls would use up what V8 is willing to inline of the game's leaves. */
function emitEntry({ registers, shape }: Tally, node: number, module: Module): Code {
  const entries = module.constant(js`entries`, () => js`probe.entries`)
  const flips = module.constant(js`flips`, () => js`probe.flips`)
  const register = registers.register[node]
  return js`${entries}[${node}]++;
    ${register >= 0 && js`probe.since[eid * ${registers.width} + ${register}] = clock.now;`}
    ${
      shape.isAction[node] &&
      js`${flips}.starter = eid; ${flips}.started = ${node}; if (${flips}.halted[eid] !== 0) ${flips}.resolve(eid);`
    }`
}

function emitEntries(tally: Tally, step: number, module: Module): Code {
  const { beginning, loopTops } = tally.registers
  if (!loopTops.has(step)) return js`${beginning[step].map((node) => emitEntry(tally, node, module))}`
  return js`${beginning[step].map((node) => js`if (probe.looping < ${node}) { ${emitEntry(tally, node, module)} }`)}
    probe.looping = ${NO_NODE};`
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
      if (registers.beginning[step].length === 0) return false
      const entries = emitEntries(tally, step, module)
      if (op === StepOp.Call || op === StepOp.Test) return entries
      return js`if (${module.row(lanes.started[steps.lane[step]])} === 0) { ${entries} }`
    },
  }
}
