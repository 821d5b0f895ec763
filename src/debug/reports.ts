import type { KeyType } from '../engine/base/index.ts'

// What a debugger tells. All of it is plain data, so that it can cross to another page.

/** A node as its file names it. One in a subtree stands for every use of that subtree. */
export interface NodeRef {
  tree: string
  node: string
}

export type NodeEventKind = 'entry' | 'success' | 'failure' | 'halt'

export interface NodeEvent extends NodeRef {
  kind: NodeEventKind
}

/** How a node stood when a tick ended. */
export interface NodeState extends NodeRef {
  status: 'running' | 'success' | 'failure' | 'halted'
}

/** One tick of the traced agent. */
export interface TickRecord {
  /** Counts the system's ticks since the debugger was attached. In a recorded world it is the recorder's tick. */
  tick: number
  now: number
  events: NodeEvent[]
  /** Only the nodes that this tick reached, halted or left running. */
  nodes: NodeState[]
  blackboard: Record<string, unknown>
}

export interface KeyReport {
  name: string
  type: KeyType
  scope: 'agent' | 'group' | 'shared'
  /** The names that an enum can hold. */
  values?: readonly string[]
  /** An object key's value is given as a short description. */
  value: unknown
}

export interface AgentReport {
  entity: number
  tree: string
  group: number
  /** Why it is left out of ticks, if it is. */
  idle?: 'paused' | 'finished'
  running: NodeRef[]
  keys: KeyReport[]
}

export interface NodeCrowd extends NodeRef {
  /** How many agents have it started now. */
  agents: number
  /** How many agents cannot sleep for it. Each counts for the first such node in its pass. */
  keepsAwake: number
  /** Per simulated second, lately. Passes that agents sleep through do not count. */
  entriesPerSecond: number
  /** The sampled cost of one call of a leaf that the game registered. Undefined until there are enough samples. */
  nanoseconds?: number
}

export interface CrowdReport {
  trees: { name: string; agents: number; awake: number; subtrees: string[] }[]
  nodes: NodeCrowd[]
}

/** The first agents of a list, and how long the whole list is. */
export interface AgentList<Row> {
  total: number
  agents: Row[]
}

export interface AgentInNode extends NodeRef {
  entity: number
  /** For how long it has been there. What began before the crowd was watched counts from then. */
  seconds: number
}

/** The agents that have been in one action for too long, the longest first. */
export interface StuckGroup extends NodeRef, AgentList<AgentInNode> {}

export interface FlippingAgent {
  entity: number
  flipsPerSecond: number
}

/** The agents that keep interrupting one of these nodes for another. */
export interface FlippingGroup extends AgentList<FlippingAgent> {
  between: NodeRef[]
}

export interface Breakpoint extends NodeRef {
  on: NodeEventKind
  /** By default any agent. */
  entity?: number
  /** An expression, as in a guard at that node. */
  when?: string
}

export interface ListedBreakpoint extends Breakpoint {
  id: number
  /** Why it cannot be hit at present: a reload has taken its node or one of its keys, or its agent is gone. */
  problem?: string
}

export interface BreakpointHit {
  /** What `addBreakpoint` returned. */
  id: number
  breakpoint: Breakpoint
  entity: number
  tick: number
  /** As it was at that moment. */
  blackboard: Record<string, unknown>
  /** How many further hits there were in the same tick. */
  others: number
  /** What a condition in `when` threw. That counts as a hit. */
  error?: string
}

/** One thing that keeps a branch from running. */
export interface Obstacle extends NodeRef {
  /** `unknown` may be in the way or not: only the next tick can tell. */
  kind: 'condition' | 'guard' | 'cooldown' | 'limit' | 'semaphore' | 'priority' | 'order' | 'unknown' | 'other'
  /** A sentence for people. */
  message: string
  /** What it read, by the text that names it: keys, calls, seconds left. */
  values: Record<string, unknown>
}

export interface Explanation {
  isRunning: boolean
  /** A sentence that answers the question. */
  summary: string
  /** From the root downwards. */
  obstacles: Obstacle[]
}
