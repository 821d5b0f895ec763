import { StepOp } from '../program/flow.ts'
import type { Pool } from './pool.ts'

// Halting is written once, over the tables, and both back ends call it: it is where exactness matters most.

/** Thrown to leave an agent's pass once the agent is removed or has failed. Not an Error, so it costs no stack trace. */
export const PASS_ENDED = Object.freeze({ reason: 'The agent was halted, so its tick ends here.' })

/**
 * Evaluates an Ensure step's term. That may throw, as for a cooldown's invalid duration, which must not cut a halt
 * short.
 */
function ensure(pool: Pool, term: number): void {
  const { call } = pool.pass
  try {
    pool.terms.evaluate(term)
  } catch (cause) {
    // A call, such as the one that gives a claim back, throws `PASS_ENDED` after its work if the halt has ended the
    // pass.
    if (cause !== PASS_ENDED) pool.fail(pool.pass.call, cause)
  }
  pool.pass.call = call
}

/** Halts the current agent's started step in a lane, after that step's own lanes. Never throws. */
export function haltLane(pool: Pool, lane: number, aborted = true): void {
  const step = pool.startedIn(lane)
  if (step < 0) return
  const { steps, lanes } = pool.tables
  const firstLane = steps.firstLane[step]
  for (let inner = 0; inner < steps.laneCount[step]; inner++) haltLane(pool, firstLane + inner)

  // A stop above may have removed the agent, which halted all the rest, this step too.
  if (pool.startedIn(lane) < 0) return
  pool.cells[lanes.started[lane]].data[pool.slot.index] = 0
  if (aborted) pool.observer?.halted(step)
  if (steps.op[step] === StepOp.Ensure) ensure(pool, steps.term[step])
  if (steps.op[step] !== StepOp.Call) return

  const { stop, params, ctx } = pool.calls[steps.call[step]]
  try {
    stop?.(pool.environment.world, pool.entity.index, params, aborted, ctx)
  } catch (cause) {
    pool.fail(steps.call[step], cause)
  }
}

/**
 * Halts a lane from within the agent's own pass, which is a soft halt. With `aborted` false, its step has finished and only
 * its lanes are halted.
 */
export function haltInPass(pool: Pool, lane: number, aborted = true): void {
  pool.holds?.soften(lane, aborted)
  pool.observer?.halting(lane, aborted)
  haltLane(pool, lane, aborted)
  if (pool.pass.ended) throw PASS_ENDED
}

/** Makes a lane the one that decides its Reactive or Choose step, and halts the lane that did so until now. */
export function takeOver(pool: Pool, lane: number): void {
  const { steps, lanes } = pool.tables
  const owner = lanes.owner[lane]
  const decider = pool.cells[steps.column[owner]].data
  const former = decider[pool.slot.index]
  const base = steps.firstLane[owner] - 1
  decider[pool.slot.index] = lane - base
  if (former !== 0 && base + former !== lane) haltInPass(pool, base + former)
}

/** Halts whatever must be out of the way before an action starts in a lane. */
export function preempt(pool: Pool, lane: number): void {
  const { steps, lanes } = pool.tables
  for (let at = lanes.preemptor[lane]; at >= 0; at = lanes.preemptor[steps.lane[lanes.owner[at]]]) takeOver(pool, at)
}
