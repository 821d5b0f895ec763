import { referencedKey } from '../../../engine/compiler/key-scope.ts'
import { findWord } from '../../../engine/format/scalars.ts'
import { hasShape } from './fields/literal-input.tsx'
import { keyFitOf, needsKey, type Slot } from './fields/slot.ts'

const familyOf = (slot: Slot): string => {
  if (slot.type === 'list') return `list of ${familyOf(slot.of)}`
  return slot.type === 'integer' ? 'number' : slot.type === 'expression' ? `${slot.result} expression` : slot.type
}

/** Whether a value that was written for one param can serve another of the same name. */
export function fits(value: unknown, from: Slot | undefined, to: Slot | undefined): boolean {
  if (!to || (from && familyOf(from) !== familyOf(to))) return false
  if (referencedKey(value) !== undefined) return keyFitOf(to) !== undefined || to.type === 'expression'
  if (needsKey(to)) return to.type === 'key'
  return to.type === 'enum' ? findWord(value, to.values) !== undefined : hasShape(to, value)
}
