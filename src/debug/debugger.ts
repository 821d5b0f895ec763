import type {
  AgentInNode,
  AgentList,
  AgentReport,
  Breakpoint,
  BreakpointHit,
  CrowdReport,
  Explanation,
  FlippingGroup,
  ListedBreakpoint,
  NodeRef,
  StuckGroup,
  TickRecord,
} from './reports.ts'

/** Looks into one world. Use it between ticks. */
export interface Debugger {
  /** Undefined if the entity runs no tree. */
  agent(eid: number): AgentReport | undefined
  setKey(eid: number, name: string, value: unknown): void
  why(eid: number, branch: NodeRef): Explanation

  /** Records this agent's ticks, in place of any other's. Undefined records nobody's. */
  trace(eid: number | undefined): void
  /** Undefined again once the entity is removed. Its timeline stays. */
  readonly traced: number | undefined
  /** The traced agent's recent ticks, oldest first. */
  timeline(options?: { afterTick?: number }): TickRecord[]

  /** Begins or ends the counting that rates, costs, `stuck` and `flipping` need. */
  watchCrowd(isOn: boolean): void
  crowd(): CrowdReport
  agentsIn(node: NodeRef, options?: { limit?: number }): AgentList<AgentInNode>
  stuck(options?: { seconds?: number; limit?: number }): StuckGroup[]
  flipping(options?: { perSecond?: number; limit?: number }): FlippingGroup[]

  /** Returns its id. Throws if the node or the expression is wrong. */
  addBreakpoint(breakpoint: Breakpoint): number
  removeBreakpoint(id: number): void
  breakpoints(): ListedBreakpoint[]
  /** What caused the pause, if a breakpoint did. */
  readonly hit: BreakpointHit | undefined

  /** While this is true the behaviour system does nothing, and the game should run no other system either. */
  readonly isPaused: boolean
  pause(): void
  /** Lets one tick run, and pauses again. */
  step(): void
  resume(): void
  /** Hears of each change of `isPaused`. Returns a function that ends that. */
  onPauseChange(listener: (isPaused: boolean) => void): () => void
  /** @internal Counts a recorder's seeks, and the slices of its searches. */
  readonly replays: number

  detach(): void
}
