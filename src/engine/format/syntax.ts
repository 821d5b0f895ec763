import type { Node as Syntax } from 'jsonc-parser'
import type { Path } from '../base/document.ts'

/** A value or a field in a JSON text, with its place there. `Source` gives the one at the top. */
export type { Syntax }

export const endOf = ({ offset, length }: Syntax): number => offset + length

export const textOf = (text: string, syntax: Syntax): string => text.slice(syntax.offset, endOf(syntax))

export const nameOf = (field: Syntax): string => field.children![0].value as string

// jsonc-parser searches an object's fields one by one, and some tools keep all of a tree's nodes in one object.
const FIELDS = new WeakMap<Syntax, Map<string, Syntax>>()

/** An item of a list, or the value of an object's field. */
export function memberOf(holder: Syntax, part: Path[number]): Syntax | undefined {
  if (typeof part === 'number') return holder.type === 'array' ? holder.children![part] : undefined
  if (holder.type !== 'object') return undefined
  if (!FIELDS.has(holder))
    FIELDS.set(holder, new Map(holder.children!.map((field) => [nameOf(field), field.children![1]])))
  return FIELDS.get(holder)!.get(part)
}

const significantDigits = (spelling: string): string =>
  spelling
    .replace(/e.*|\D/gi, '')
    .replace(/^0+/, '')
    .replace(/(?<!0)0+$/, '')

/** Whether it is a number that a 64-bit float may not hold, so that a writer must keep its spelling. */
export const isInexact = (text: string, syntax: Syntax): boolean =>
  syntax.type === 'number' &&
  (Math.abs(syntax.value as number) > Number.MAX_SAFE_INTEGER ||
    significantDigits(textOf(text, syntax)) !== significantDigits(String(syntax.value)))
