import type { Branch, Visit } from '../visit.ts'

/** How one of BehaviorTree.CPP's own nodes is translated. */
export interface Rule {
  children: readonly [least: number, most: number]
  required?: readonly string[]
  optional?: readonly string[]
  /** It can serve a `Skip` that asks it to give running. Any other is wrapped in a loop for that. */
  canStayStarted?: boolean
  /** Gives text, before it reads any child, to say why it cannot be. The text follows "because". */
  translate(visit: Visit): Branch | string
}

export type Rules = Record<string, Rule>

export const NONE = [0, 0] as const
export const ONE = [1, 1] as const
export const SOME = [1, Infinity] as const
