export const enum Travel {
  Idle,
  /** Moves in the direction that `aimU` and `aimV` hold. */
  Steered,
  Unreachable,
  Arrived,
  // From here on it is on its way, and walks its old path until it has a new one.
  /** Has a goal that has not been looked at yet. */
  Unplanned,
  /** Waits for its turn to search. */
  Queued,
  Following,
}
