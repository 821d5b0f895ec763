import type { Bindings } from './blackboard/bindings.ts'
import type { TickBudget } from './schedule/budget.ts'
import type { Outcome } from '../base/status.ts'
import type { BehaviorError } from './behavior-error.ts'
import type { LogEntry } from '../program/engine-calls.ts'

export interface BehaviorSystemOptions {
  /** A whole number from which all agents' random numbers derive. 0 by default. */
  seed?: number
  /** Binds blackboard keys to the game's own arrays, which trees then read and write. */
  bind?: Bindings
  /** A limit on each tick's work. Agents that a tick does not reach go first on the next. */
  budget?: TickBudget
  /**
   * Whether agents are skipped while ticking them could change nothing. True by default. `eager` checks every agent on
   * every tick, for tests.
   */
  sleep?: boolean | 'eager'
  /**
   * Gets each error of a node, once its agent is halted. Without this, the first error is thrown at the end of the
   * tick.
   */
  onError?: (error: BehaviorError) => void
  /** Gets the result of each agent that was added with `once`. */
  onFinish?: (eid: number, status: Outcome) => void
  /** Gets the output of `log` nodes. By default it goes to the console. */
  onLog?: (entry: LogEntry) => void
}

export interface AgentOptions {
  /** Starting values for the agent's own keys, by name. */
  values?: Readonly<Record<string, unknown>>
  /** The number of the agent's group, which shares group keys, semaphores and events. 0 by default. */
  group?: number
  /** Whether the agent stops ticking once its root has ended, and keeps that status. False by default. */
  once?: boolean
  /** The agent ticks on every nth tick of the system. 1 by default. */
  interval?: number
}

export function logToConsole({ tree, node, entity, message, values }: LogEntry): void {
  console.log(
    '%s',
    `${tree}/${node}, entity ${entity}: ${message}`,
    ...(Object.keys(values).length > 0 ? [values] : []),
  )
}
