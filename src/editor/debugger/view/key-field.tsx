import { useState, type KeyboardEvent, type ReactNode } from 'react'
import type { KeyReport } from '../../../debug/reports.ts'
import { valueText } from './wording.ts'

function numberIn(text: string): number {
  const number = Number(text)
  if (text.trim() === '' || Number.isNaN(number)) throw new Error(`“${text.trim()}” is not a number.`)
  return number
}

/** The game checks the rest, such as ranges. */
function parse(type: string, text: string): unknown {
  if (type === 'string') return text
  if (type === 'entity' && text.trim() === '') return undefined
  if (type !== 'vec2' && type !== 'vec3') return numberIn(text)
  const axes = type === 'vec2' ? ['x', 'y'] : ['x', 'y', 'z']
  const parts = text.trim().split(/\s*,\s*|\s+/)
  if (parts.length !== axes.length) throw new Error(`A ${type} takes ${axes.length} numbers: ${axes.join(', ')}.`)
  return Object.fromEntries(axes.map((axis, index) => [axis, numberIn(parts[index])]))
}

interface KeyFieldProps {
  report: KeyReport
  /** Takes a function, since reading the text may fail. Resolves to whether the game took the value. */
  onSet: (read: () => unknown) => Promise<boolean>
}

/** Shows a key's live value, but holds still while the user is in it. Enter sets it. */
export function KeyField({ report: { name, type, values, value }, onSet }: KeyFieldProps): ReactNode {
  const [draft, setDraft] = useState<string>()
  if (type === 'bool')
    return (
      <input type="checkbox" aria-label={name} checked={value === true} onChange={() => void onSet(() => !value)} />
    )
  if (values && type === 'enum')
    return (
      <select aria-label={name} value={String(value)} onChange={({ target }) => void onSet(() => target.value)}>
        {values.map((each) => (
          <option key={each} value={each}>
            {each}
          </option>
        ))}
      </select>
    )

  const text = value === undefined ? '' : valueText(value)
  async function onKey({ key, currentTarget: field }: KeyboardEvent<HTMLInputElement>): Promise<void> {
    if (key === 'Escape' || (key === 'Enter' && (await onSet(() => parse(type, field.value))))) setDraft(undefined)
  }
  return (
    <input
      aria-label={name}
      title="Enter sets it, Escape leaves it"
      placeholder="empty"
      value={draft ?? text}
      onFocus={() => setDraft(text)}
      onChange={({ target }) => setDraft(target.value)}
      onBlur={() => setDraft(undefined)}
      onKeyDown={(event) => void onKey(event)}
    />
  )
}
