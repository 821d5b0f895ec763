import { quote } from '../base/wording.ts'
import type { Tables } from '../program/tables.ts'

/** One of the game's nodes threw, or returned an invalid value. What it threw is the `cause`. */
export class BehaviorError extends Error {
  override readonly name = 'BehaviorError'

  constructor(
    message: string,
    /** The name of the agent's tree. */
    readonly tree: string,
    /** The node's id. */
    readonly node: string,
    readonly entity: number,
    cause: unknown,
  ) {
    super(message, { cause })
  }
}

export function behaviorError(tables: Tables, call: number, entity: number, cause: unknown): BehaviorError {
  const { node, type } = tables.calls[call]
  const { id, tree } = tables.nodes.info[node]
  const place = `Tree ${quote(tables.name)}, ${tree === tables.name ? '' : `subtree ${quote(tree)}, `}node ${quote(id)}`
  const written = tables.places?.[node]
  const reason = cause instanceof Error ? cause.message : `It threw ${quote(cause)}.`
  const message = `${written ? `${written.join(':')}: ` : ''}${place} (${type}), entity ${entity}: ${reason}`
  return new BehaviorError(message, tables.name, id, entity, cause)
}

export function refuseStatus(value: unknown): never {
  const hint = value instanceof Promise ? ' For a promise, use promiseAction.' : ''
  throw new TypeError(`tick returned ${quote(value)}, but must return SUCCESS, FAILURE or RUNNING.${hint}`)
}

export function refuseAnswer(value: unknown): never {
  throw new TypeError(`test returned ${quote(value)}, but must return true or false.`)
}
