import type { Source } from './source.ts'

/** Where a document or a node was read from. `id` is the node's id at that time. */
export interface Origin {
  source: Source
  id?: string
}

// Not enumerable, so that a document stays plain data and two spellings of one tree compare equal.
const ORIGIN = Symbol('origin')

export function attachOrigin(part: object | undefined, origin: Origin): void {
  if (part) Object.defineProperty(part, ORIGIN, { value: origin })
}

export const originOf = (part: unknown): Origin | undefined =>
  (part as { [ORIGIN]?: Origin } | null | undefined)?.[ORIGIN]
