import { js, type Code } from './code.ts'
import type { Module } from './module.ts'

// These mirror `takeOver` and `preempt`, but call the general code only when there is something to halt.

/** Makes a Reactive or Choose step's lane, numbered from 1, the one that decides. */
export function emitTakeOver(module: Module, step: number, choice: Code): Code {
  const { steps, lanes } = module.tables
  const decider = module.row(steps.column[step])
  const takeOver = module.constant(js`takeOver${step}`, () => {
    const halts = Array.from({ length: steps.laneCount[step] }, (_, index) => {
      const lane = steps.firstLane[step] + index
      return js`case ${index + 1}: if (${module.row(lanes.started[lane])} !== 0) haltInPass(pool, ${lane}); break;`
    })
    return js`(slot, choice) => {\nconst former = ${decider};\n${decider} = choice;\nswitch (former) {\n${halts}\n}\n}`
  })
  return js`if (${decider} !== ${choice}) ${takeOver}(slot, ${choice});`
}

/** Halts whatever must be out of the way before an action starts in a lane. */
export function emitPreempt(module: Module, lane: number): Code {
  const { steps, lanes } = module.tables
  const at = lanes.preemptor[lane]
  if (at < 0) return js``
  const owner = lanes.owner[at]
  const further = steps.lane[owner]
  // The rest of the chain is a function that all actions below it share, so the code does not grow with their depth.
  const rest =
    lanes.preemptor[further] >= 0 &&
    js`${module.constant(js`preempt${further}`, () => js`(slot) => {\n${emitPreempt(module, further)}\n}`)}(slot);`
  return js`${emitTakeOver(module, owner, js`${at - steps.firstLane[owner] + 1}`)} ${rest}`
}
