import { referencedKey } from '../../../engine/compiler/index.ts'
import { findWord } from '../../../engine/format/index.ts'
import { keyFitOf, needsKey, type Spec } from './fields/spec.ts'
import { hasShape } from './fields/value-shape.ts'

const familyOf = (spec: Spec): string => {
  if (spec.type === 'list') return `list of ${familyOf(spec.of)}`
  return spec.type === 'integer' ? 'number' : spec.type === 'expression' ? `${spec.result} expression` : spec.type
}

/** Whether a value that was written for one param can serve another of the same name. */
export function fits(value: unknown, from: Spec | undefined, to: Spec | undefined): boolean {
  if (!to || (from && familyOf(from) !== familyOf(to))) return false
  if (referencedKey(value) !== undefined) return keyFitOf(to) !== undefined || to.type === 'expression'
  if (needsKey(to)) return to.type === 'key'
  return to.type === 'enum' ? findWord(value, to.values) !== undefined : hasShape(to, value)
}
