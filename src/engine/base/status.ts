export const SUCCESS = 1
export const FAILURE = 2
export const RUNNING = 3

export type Status = typeof SUCCESS | typeof FAILURE | typeof RUNNING

/** How a node can end. */
export type Outcome = typeof SUCCESS | typeof FAILURE

export const isStatus = (value: unknown): value is Status => value === RUNNING || value === SUCCESS || value === FAILURE
