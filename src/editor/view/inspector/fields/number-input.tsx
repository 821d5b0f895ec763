import type { KeyboardEvent, ReactElement } from 'react'
import { AXES, toVector, listOf, quote } from '../../../../engine/base/index.ts'
import { findWord } from '../../../../engine/format/index.ts'
import type { Control } from './field.tsx'
import { TypedInput } from './text-input.tsx'
import type { Reading } from './use-typing.ts'
import { partsOf, type Amount } from './value-shape.ts'

const DECIMAL = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i
/** A thousand in one country, and one in the next. */
const AMBIGUOUS = /^[+-]?[1-9]\d{0,2},\d{3}$/
const STEPS: Record<string, number | undefined> = { ArrowUp: 1, ArrowDown: -1 }

interface NumberInputProps {
  control: Control
  value: Amount
  /** What holds while there is no value. */
  fallback?: Amount
  placeholder?: string
  range?: { min?: number; max?: number; or?: readonly string[] }
  isWhole?: boolean
  suggestions?: readonly string[]
  /** What empty text stands for. Without this, it is refused. */
  empty?: { value: Amount }
  onChange: (value: Amount, gesture?: string) => void
}

/** A number that is out of range is stored, and the compiler says what is wrong with it. */
export function NumberInput({ fallback, range = {}, isWhole, empty, ...props }: NumberInputProps): ReactElement {
  const { min = -Infinity, max = Infinity, or: words } = range

  const offered = props.suggestions ? [...props.suggestions, ...(words ?? [])] : words

  function read(typed: string): Reading<Amount> {
    const text = typed.trim()
    if (text === '' && empty) return empty
    if (AMBIGUOUS.test(text)) return { fault: `Write ${text.replace(',', '')} or ${text.replace(',', '.')}.` }
    const number = DECIMAL.test(text) ? Number(text.replace(',', '.')) : NaN
    // Adding 0 turns -0, which a file cannot hold, into 0.
    const value = Number.isFinite(number) ? number + 0 : findWord(text, words ?? [])
    return value === undefined ? { fault: `Type ${listOf(['a number', ...(words ?? []).map(quote)])}.` } : { value }
  }

  function stepped({ key, shiftKey, altKey }: KeyboardEvent): string | undefined {
    const step = (STEPS[key] ?? NaN) * (shiftKey ? 10 : altKey && !isWhole ? 0.1 : 1)
    const next = Number((Number(props.value ?? fallback ?? 0) + step).toPrecision(15))
    return Number.isNaN(next) ? undefined : String(Math.min(max, Math.max(min, next)))
  }

  return (
    <TypedInput
      {...props}
      write={(value) => String(value ?? '')}
      read={read}
      suggestions={offered}
      textAfter={offered ? undefined : stepped}
    />
  )
}

interface VectorInputProps {
  control: Control
  /** How many axes it may have, the fewest first. An axis past the fewest may stay empty. */
  sizes: readonly number[]
  value: unknown
  fallback: unknown
  onChange: (value: unknown, gesture?: string) => void
}

export function VectorInput({ control, sizes, value, fallback, onChange }: VectorInputProps): ReactElement {
  const [given, standing] = [partsOf(value, sizes), partsOf(fallback, sizes)]
  const parts = given ?? standing ?? Array<Amount>(sizes[0]).fill(0)
  function change(index: number, part: Amount, gesture?: string): void {
    const next = [...parts]
    if (part !== undefined) next[index] = part
    else if (index >= sizes[0]) next.length = index
    onChange(given && !Array.isArray(value) ? toVector(next as number[]) : next, gesture)
  }
  return (
    <div className="form-vector">
      {AXES.slice(0, sizes.at(-1)).map((axis, index) => (
        <div key={axis} data-axis={axis}>
          <NumberInput
            control={{
              ...control,
              id: index === 0 ? control.id : `${control.id}-${axis}`,
              'aria-label': `${control['aria-label']} ${axis}`,
            }}
            value={given?.[index]}
            fallback={standing?.[index]}
            placeholder={String(
              (given ? (index < sizes[0] ? 0 : undefined) : standing?.[index]) ?? (index < sizes[0] ? '' : 'none'),
            )}
            empty={{ value: index < sizes[0] ? 0 : undefined }}
            onChange={(part, gesture) => change(index, part, gesture)}
          />
        </div>
      ))}
    </div>
  )
}
