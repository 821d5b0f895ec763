import { FAILURE, RUNNING, SUCCESS } from '../../base/status.ts'
import { js, type Code } from './code.ts'

/**
 * What to do on each result: statements that end in a jump. Code goes straight to these in place of setting a status
 * for the step above to test, since V8 would keep every such test.
 */
export interface Exits {
  succeed: Code
  fail: Code
  keepRunning: Code
}

/** Exits that leave the result in `status`, and then all do the same. */
export const intoStatus = (then: Code): Exits => ({
  succeed: js`status = ${SUCCESS}; ${then}`,
  fail: js`status = ${FAILURE}; ${then}`,
  keepRunning: js`status = ${RUNNING}; ${then}`,
})

/** Takes the exit that `status` names. */
export const exitBy = ({ succeed, fail, keepRunning }: Exits): Code =>
  js`if (status === ${RUNNING}) { ${keepRunning} } else if (status === ${SUCCESS}) { ${succeed} } else { ${fail} }`

/** Writes the exits once, after a body that reaches them by one short statement each. */
export function sharing(exits: Exits, lane: number, body: (jumps: Exits) => Code): Code {
  const jumps = {
    succeed: js`break succeeded${lane};`,
    fail: js`break failed${lane};`,
    keepRunning: js`break running${lane};`,
  }
  return js`failed${lane}: { succeeded${lane}: { running${lane}: {\n${body(jumps)}\n}
    ${exits.keepRunning} }\n${exits.succeed} }\n${exits.fail}`
}
