import { FAILURE, SUCCESS, type Outcome } from '../base/status.ts'
import { inTurn, TRUE, type Term } from './terms.ts'

/**
 * What both back ends can do. Every node lowers to steps of these kinds, and to jumps between them.
 *
 * A lane is a list of steps of which at most one is started. A step that must watch or run several things at once
 * owns further lanes. Sequences, selectors and the like are only jumps, so a lane resumes straight at its started step.
 */
export const enum StepOp {
  /** Succeeds if `term` is true, else fails. */
  Test,
  /** Runs until `term` is true. */
  Until,
  /**
   * Runs for one tick, then succeeds. The only step that may jump backwards. A lane's last Yield steps may be doors:
   * nothing jumps to a door, but a reload marks one as started to make the lane go on at the start of a node.
   */
  Yield,
  /** A registered action, or a registered decorator or composite with a lane for each child. */
  Call,
  /** Runs its lane if `term` is true; else halts it and fails. */
  While,
  /** Runs its lane; if that is still running and `term` is true, halts it and fails. */
  Cutoff,
  /** Runs its lane, and evaluates `term` when that ends or is halted. A semaphore's `column` is its permit. */
  Ensure,
  /** Runs its lane. Before resuming it, a `term` other than 0 halts it and names the step to go on from. */
  Redirect,
  /** Runs its lanes from the first while they give `proceedOn`. `column` numbers, from 1, the lane that decided last. */
  Reactive,
  /**
   * Like Reactive, but `term` numbers each lane to run, and 0 ends the step with `proceedOn`.
   * Without `proceedOn` it runs just one, after halting any other, and 0 is a failure.
   */
  Choose,
  /** Runs its unfinished lanes, and keeps each one's outcome, or 0, in a column from `column` on. `term` gives the status. */
  Parallel,
  /**
   * Runs its last lane to the end, even through a soft halt. A body lane may come first, and is halted as usual. With a
   * body, `column` holds the `Phase`, and the next column the body's outcome, which is the step's result.
   */
  Hold,
  /**
   * Runs its lane, in which one step may halt others. While a Hold delays such a halt, this ticks the Hold instead.
   * `column` then holds the outcome to give afterwards, or `RUNNING` if the step is to decide again.
   */
  Patient,
}

/** Which lane of a Hold step runs, numbered from 1. */
export const enum Phase {
  Body = 1,
  Exit,
}

/** Whether code that both back ends share runs the step's lanes, through `tickLane`. */
export const runsLanesApart = (op: StepOp): boolean => op === StepOp.Call || op === StepOp.Hold || op === StepOp.Patient

export interface StepFlow {
  kind: 'step'
  op: StepOp
  term?: Term
  call?: number
  column?: number
  lanes?: readonly Flow[]
  proceedOn?: Outcome
  /** An action that starts in one lane first halts the lane that decided last. */
  preempts?: boolean
  /** Redirect: for each part of its lane's chain, when to go back to that part. */
  wakers?: readonly (Term | undefined)[]
}

export type Flow =
  | StepFlow
  | { kind: 'chain'; proceedOn: Outcome; parts: readonly Flow[] }
  | { kind: 'map'; body: Flow; success: Outcome; failure: Outcome }
  | { kind: 'loop'; body: Flow }
  | /** With `door`, a lane can be made to go on at the start of this flow, and that node then counts as started. */ {
      kind: 'node'
      node: number
      door?: number
      body: Flow
    }

export const step = (op: StepOp, fields: Omit<StepFlow, 'kind' | 'op'> = {}): StepFlow => ({
  kind: 'step',
  op,
  ...fields,
})

export const test = (term: Term): Flow => step(StepOp.Test, { term })

export const map = (body: Flow, success: Outcome, failure: Outcome): Flow => ({ kind: 'map', body, success, failure })

export const opposite = (body: Flow): Flow => map(body, FAILURE, SUCCESS)

/** Evaluates a term for its writes, and succeeds. */
export const effect = (term: Term): Flow => map(test(term), SUCCESS, SUCCESS)

/** Goes through one or more parts while they give `proceedOn`. */
export const chain = (proceedOn: Outcome, parts: readonly Flow[]): Flow => ({ kind: 'chain', proceedOn, parts })

export const allOf = (...parts: Flow[]): Flow => chain(SUCCESS, parts)
export const firstOf = (...parts: Flow[]): Flow => chain(FAILURE, parts)

/** Evaluates a term for its writes before each tick of the body. */
export const beforeEachTick = (term: Term, body: Flow): Flow =>
  step(StepOp.While, { term: inTurn(term, TRUE), lanes: [body] })

export const loop = (body: Flow): Flow => ({ kind: 'loop', body })

/** Ends the tick as running. The next tick begins at the top of the nearest `loop`. */
export const AGAIN: StepFlow = step(StepOp.Yield)
