import type { NodeEvent, NodeRef } from '../reports.ts'

/** One agent's way through its tree in one tick. */
export interface Path {
  /** What happened to each node, in order. */
  events: NodeEvent[]
  /** What was running when the tick ended, each node before its children. */
  running: NodeRef[]
}

/** How a node came out in one of the two runs. */
export interface Verdict {
  status: 'success' | 'failure' | 'running' | 'halted' | 'not reached'
  /** Its expression, or else its type and params. */
  text: string
  /** What the expression came to, if it has one and was reached. A guard that holds still fails if its child does. */
  isTrue?: boolean
  /** What it read, by the text that names it. */
  values: Record<string, unknown>
}

/** The node at which the two paths part. A side is undefined if that tree lacks the node. */
export interface Cause extends NodeRef {
  recorded: Verdict | undefined
  edited: Verdict | undefined
}

/** The seconds that all agents together spent in a node, from the first difference on. */
export interface NodeTime extends NodeRef {
  recorded: number
  edited: number
}

/** The first thing that an edit changes, and what comes of it. */
export interface Difference {
  /** The first tick that would have gone otherwise. */
  tick: number
  entity: number
  /** How many more agents differ in that tick. */
  others: number
  /** A sentence or two for people. */
  summary: string
  recorded: Path
  edited: Path
  cause: Cause | undefined
  /** Only the nodes whose time changes, the greatest change first. */
  times: NodeTime[]
  /** The last tick that `times` covers. It is early if the game was changed outside `step`, which no other future can follow. */
  timesUntil: number
}
