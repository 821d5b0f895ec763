import type { NodeDefinition } from './definitions/definition.ts'
import { Hash } from '../base/hash.ts'

/** What a program assumes about one of the game's nodes, each as a hash. Errors use these words. */
export type Signature = Record<'kind' | 'children' | 'params' | 'state' | 'start or stop', number>

/** Leaves descriptions out of a signature, but keeps a record param's field that is named "description". */
function withoutDescriptions(this: { type?: unknown }, name: string, value: unknown): unknown {
  return name === 'description' && typeof this.type === 'string' ? undefined : value
}

const hashOf = (value: unknown): number => new Hash().text(JSON.stringify(value)).value

export const signatureOf = ({ kind, children, params, state, start, stop }: NodeDefinition<never>): Signature => ({
  kind: hashOf(kind),
  children: hashOf(children),
  params: hashOf(JSON.stringify(params, withoutDescriptions)),
  state: hashOf(state),
  'start or stop': hashOf([!start, !stop]),
})
