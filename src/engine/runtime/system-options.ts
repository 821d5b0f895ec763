import type { Bindings } from './blackboard/bindings.ts'
import type { TickBudget } from './schedule/budget.ts'
import type { Outcome } from '../base/status.ts'
import type { BehaviorError } from './behavior-error.ts'
import type { LogEntry } from '../program/engine-calls.ts'

export interface BehaviorSystemOptions {
  /** A whole number from which all agents' random numbers derive. 0 by default. */
  seed?: number
  /** Keys that read and write this world's own arrays. */
  bind?: Bindings
  /** The most that one tick may do. Agents that it does not reach go first on the next. */
  budget?: TickBudget
  /** Whether agents whose passes could change nothing are left out. `eager` looks for them in each pass, for tests. */
  sleep?: boolean | 'eager'
  /** Takes each error of a node, once its agent is halted. Without it, the first is thrown at the end of the tick. */
  onError?: (error: BehaviorError) => void
  /** Learns the result of each agent that was added with `once`. */
  onFinish?: (eid: number, status: Outcome) => void
  /** Takes what `log` nodes say. By default it goes to the console. */
  onLog?: (entry: LogEntry) => void
}

export interface AgentOptions {
  /** Starting values for the agent's own keys, by name. */
  values?: Readonly<Record<string, unknown>>
  /** The number of its group, with which it shares group keys, semaphores and events. 0 by default. */
  group?: number
  /** Stop ticking once the root has ended, and keep its status. */
  once?: boolean
  /** Tick it on every nth tick of the system. 1 by default. */
  interval?: number
}

export function logToConsole({ tree, node, entity, message, values }: LogEntry): void {
  console.log(
    '%s',
    `${tree}/${node}, entity ${entity}: ${message}`,
    ...(Object.keys(values).length > 0 ? [values] : []),
  )
}
