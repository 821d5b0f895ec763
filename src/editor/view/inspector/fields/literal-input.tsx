import type { ReactElement } from 'react'
import { AXIS_COUNTS, findWord } from '../../../../engine/format/index.ts'
import { Choice } from './choice.tsx'
import { ExpressionInput } from './expression-input.tsx'
import type { Control } from './field.tsx'
import { NumberInput, VectorInput } from './number-input.tsx'
import { defaultOf, type OnChange, type Spec } from './spec.ts'
import { JsonInput, TextInput } from './text-input.tsx'
import { hasShape, type Amount } from './value-shape.ts'

interface LiteralInputProps {
  control: Control
  spec: Spec
  value: unknown
  /** A list's entry cannot be left out. */
  isItem: boolean
  onChange: OnChange
}

/** The control for any value but a key, a list or a record. */
export function LiteralInput({ control, spec, value, isItem, onChange }: LiteralInputProps): ReactElement {
  const fallback = defaultOf(spec)
  const typed = { control, onChange: (next: unknown, gesture?: string): void => onChange(next, { gesture }) }
  const standing = fallback === undefined ? spec.optional && 'Not set' : `${JSON.stringify(fallback)} (default)`
  const placeholder = spec.placeholder ?? (standing || undefined)
  if (!hasShape(spec, value)) return <JsonInput {...typed} value={value} />

  switch (spec.type) {
    case 'number':
    case 'integer':
      return (
        <NumberInput
          {...typed}
          value={value as Amount}
          fallback={spec.default}
          placeholder={placeholder}
          range={spec}
          suggestions={spec.suggestions}
          isWhole={spec.type === 'integer'}
          empty={isItem ? undefined : { value: undefined }}
        />
      )
    case 'vec2':
    case 'vec3':
    case 'point':
      return <VectorInput {...typed} sizes={AXIS_COUNTS[spec.type]} value={value} fallback={fallback} />
    case 'boolean':
    case 'enum': {
      const words = spec.type === 'enum' ? spec.values : ['true', 'false']
      const given = (value ?? fallback) as string | boolean | undefined
      const word = given === undefined || (given === '' && !words.includes('')) ? undefined : String(given)
      return (
        <Choice
          control={control}
          value={findWord(word, words) ?? word}
          words={words}
          placeholder={placeholder}
          describe={(each) => (each === spec.default?.toString() ? `${each} (default)` : each)}
          onChange={(each) => onChange(spec.type === 'enum' ? each : each === 'true')}
        />
      )
    }
    case 'expression':
    case 'call':
      return <ExpressionInput {...{ control, spec, value, onChange }} whenEmpty={isItem ? '' : undefined} />
    case 'string':
    case 'asset':
      return (
        <TextInput
          {...typed}
          wraps={!spec.suggestions}
          suggestions={spec.suggestions}
          value={value as string | undefined}
          whenEmpty={isItem || (spec.type === 'string' && fallback) ? '' : undefined}
          placeholder={
            value === undefined ? (placeholder ?? (spec.type === 'asset' ? `${spec.kind ?? 'asset'} id` : '')) : ''
          }
        />
      )
    default:
      return <JsonInput {...typed} value={value} />
  }
}
