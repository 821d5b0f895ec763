/** A tree in no library's format. */
export type Shape =
  | { type: 'selector' | 'sequence' | 'reactiveSelector'; children: Shape[] }
  | { type: 'condition' | 'action'; name: string }

/** A condition's answer, or whether an action is done. */
export type Leaf = (agent: number) => boolean

/** A tree, and leaves that touch only typed arrays. Durations differ, so the agents are in mixed states. */
export interface Workload {
  agents: number
  shape: Shape
  conditions: Record<string, Leaf>
  actions: Record<string, Leaf>
  /** All that the leaves change, by agent. */
  columns: Int32Array[]
}

/** Builds a contestant's agents, numbered from 1, and returns a function that ticks them all once. */
export type Contestant = (workload: Workload) => () => void

export const sequence = (...children: Shape[]): Shape => ({ type: 'sequence', children })
export const selector = (...children: Shape[]): Shape => ({ type: 'selector', children })
export const ask = (name: string): Shape => ({ type: 'condition', name })
export const act = (name: string): Shape => ({ type: 'action', name })

export const hashedColumn = (agents: number, initial: (hash: number) => number): Int32Array =>
  Int32Array.from({ length: agents + 1 }, (_, agent) => initial(Math.imul(agent, 0x9e3779b1) >>> 8))

/** Differs if any agent has run a different action on any tick. It is a sum over agents, so parts can be added up. */
export function checksumOf({ agents, columns }: Workload, counts = (_agent: number): boolean => true): number {
  let sum = 0
  for (let agent = 1; agent <= agents; agent++) {
    if (counts(agent)) sum += columns.reduce((hash, column) => Math.imul(hash ^ column[agent], 0x2c1b3c6d), agent)
  }
  return sum >>> 0
}

let copies = 0

/**
 * Compiles a function afresh. V8 gathers type feedback for each function in the source, so leaves that one factory made
 * would share theirs, as a game's hand-written leaves do not. The function can use only its own arguments.
 */
export const ownCopy = <Factory extends (...args: never[]) => unknown>(factory: Factory): Factory =>
  // oxlint-disable-next-line no-implied-eval -- the text is that of the benchmark's own functions
  new Function(`return ${factory.toString()} // ${copies++}`)() as Factory

/** Turns each of a workload's leaves into a library's, through a wrapper that is compiled afresh for it. */
export function wrapLeaves<Result, Wrapped>(
  { conditions, actions }: Workload,
  results: { success: Result; failure: Result; running: Result },
  wrap: (leaf: Leaf, yes: Result, no: Result) => Wrapped,
): Record<string, Wrapped> {
  const wrapAll = (leaves: Record<string, Leaf>, no: Result): [string, Wrapped][] =>
    Object.entries(leaves).map(([name, leaf]) => [name, ownCopy(wrap)(leaf, results.success, no)])
  return Object.fromEntries([...wrapAll(conditions, results.failure), ...wrapAll(actions, results.running)])
}
