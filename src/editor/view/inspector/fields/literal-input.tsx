import type { ReactElement } from 'react'
import { referencedKey } from '../../../../engine/compiler/key-scope.ts'
import { isRecord } from '../../../../engine/format/json.ts'
import { findWord } from '../../../../engine/format/scalars.ts'
import { Choice } from './choice.tsx'
import { ExpressionInput } from './expression-input.tsx'
import type { Control } from './field.tsx'
import { NumberInput, partsOf, VectorInput, type Amount } from './number-input.tsx'
import { defaultOf, type OnChange, type Slot } from './slot.ts'
import { JsonInput, TextInput } from './text-input.tsx'

/** Whether the slot's own control can show this value. Any other is shown as JSON, so that it is never lost. */
export function hasShape(slot: Slot, value: unknown): boolean {
  if (value === undefined) return true
  switch (slot.type) {
    case 'number':
    case 'integer':
      return typeof value === 'number' || typeof value === 'string'
    case 'boolean':
      return typeof value === 'boolean' || typeof value === 'string'
    case 'vec2':
    case 'vec3':
      return partsOf(value, slot.type === 'vec2' ? 2 : 3) !== undefined
    case 'expression':
    case 'call':
      return typeof value !== 'object' || referencedKey(value) !== undefined
    case 'list':
      return Array.isArray(value)
    case 'record':
      return isRecord(value)
    default:
      return typeof value === 'string' && slot.type !== 'scalar'
  }
}

interface LiteralInputProps {
  control: Control
  slot: Slot
  value: unknown
  /** A list's entry cannot be left out. */
  isItem: boolean
  onChange: OnChange
}

/** The control for any value but a key, a list or a record. */
export function LiteralInput({ control, slot, value, isItem, onChange }: LiteralInputProps): ReactElement {
  const fallback = defaultOf(slot)
  const typed = { control, onChange: (next: unknown, gesture?: string): void => onChange(next, { gesture }) }
  const standing = fallback === undefined ? slot.optional && 'None' : `${JSON.stringify(fallback)} (default)`
  const placeholder = slot.placeholder ?? (standing || undefined)
  if (!hasShape(slot, value)) return <JsonInput {...typed} value={value} />

  switch (slot.type) {
    case 'number':
    case 'integer':
      return (
        <NumberInput
          {...typed}
          value={value as Amount}
          fallback={slot.default}
          placeholder={placeholder}
          range={slot}
          isWhole={slot.type === 'integer'}
          empty={isItem ? undefined : { value: undefined }}
        />
      )
    case 'vec2':
    case 'vec3':
      return <VectorInput {...typed} size={slot.type === 'vec2' ? 2 : 3} value={value} fallback={fallback} />
    case 'boolean':
    case 'enum': {
      const words = slot.type === 'enum' ? slot.values : ['true', 'false']
      const given = (value ?? fallback) as string | boolean | undefined
      const word = given === undefined || (given === '' && !words.includes('')) ? undefined : String(given)
      return (
        <Choice
          control={control}
          value={findWord(word, words) ?? word}
          words={words}
          placeholder={placeholder}
          describe={(each) => (each === slot.default?.toString() ? `${each} (default)` : each)}
          onChange={(each) => onChange(slot.type === 'enum' ? each : each === 'true')}
        />
      )
    }
    case 'expression':
    case 'call':
      return <ExpressionInput {...{ control, slot, value, onChange }} whenEmpty={isItem ? '' : undefined} />
    case 'string':
    case 'asset':
      return (
        <TextInput
          {...typed}
          wraps
          value={value as string | undefined}
          whenEmpty={isItem || (slot.type === 'string' && fallback) ? '' : undefined}
          placeholder={
            value === undefined ? (placeholder ?? (slot.type === 'asset' ? `${slot.kind ?? 'asset'} id` : '')) : ''
          }
        />
      )
    default:
      return <JsonInput {...typed} value={value} />
  }
}
