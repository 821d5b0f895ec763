// Where a debugger hooks in. Without one, each of these costs a test for undefined, and none is on the path of an
// agent that resumes its action.

export interface WorldObserver {
  /** Returning false skips the tick. */
  beginTick(): boolean
  /** A tick, or a halt outside one, is over, and the rows are in their places. */
  settled(): void
  /** The agents and the clock were replaced: by an earlier state of their own, or else by a save. */
  restored(isRollback: boolean): void
}

/** Each of these is about the pool's current agent. */
export interface PoolObserver {
  /** The agent's own pass is about to call `haltLane`. */
  halting(lane: number, aborted: boolean): void
  /** A started step is halted, after its lanes and before its `stop`. */
  halted(step: number): void
  /** Must call `haltLane`, for a halt from outside. In a reload, `isKept` tells by node which ones stay started. */
  interrupt(lane: number, isKept: readonly boolean[] | undefined): void
}
