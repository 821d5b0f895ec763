export const enum Travel {
  Idle,
  /** Moves in the direction that `aimU` and `aimV` hold. */
  Steered,
  Unreachable,
  Arrived,
  // In the states from here on, the navigator is on its way, and walks its old path until it has a new one.
  /** Has a goal that the planner has not seen yet. */
  Unplanned,
  /** Waits for its turn to search. */
  Queued,
  Following,
}
