import { useState, type ReactElement } from 'react'
import type { KeyDeclaration } from '../../../../engine/index.ts'
import { valueTypeOf } from '../../../model/keys/declarations.ts'
import { freeKeyName } from '../../../model/keys/edit-keys.ts'
import { usePanel } from '../panel.tsx'
import { Choice } from './choice.tsx'
import { focusOn, type Control } from './field.tsx'
import { NewKey } from './new-key.tsx'
import { type KeyFit } from './spec.ts'

interface KeyPickerProps {
  control: Control
  name: string | undefined
  fit: KeyFit
  placeholder?: string
  /** What to call a new key. */
  suggested: string
  /** With a declaration if the key is new. */
  onChange: (name: string, declaration?: KeyDeclaration) => void
}

export function KeyPicker({ control, name, fit, placeholder, suggested, onChange }: KeyPickerProps): ReactElement {
  const { document } = usePanel()
  const [isCreating, setCreating] = useState(false)
  const keys = new Map(Object.entries(document.blackboard ?? {}).map(([each, key]) => [each, valueTypeOf(key)]))
  const fitting = [...keys].filter(([, key]) => key && fit.types.includes(key.type) && (fit.takes?.(key) ?? true))
  const isMissing = Boolean(name) && !keys.has(name!)
  return (
    <>
      <div className="form-row">
        <Choice
          control={control}
          value={name === '' && !keys.has('') ? undefined : name}
          words={fitting.map(([each]) => each)}
          placeholder={placeholder ?? (fitting.length > 0 ? 'Choose a key…' : 'No key fits yet')}
          describe={(each) => `${each} (${keys.get(each)!.type})`}
          strangerNote={isMissing ? 'no such key' : 'wrong type'}
          onChange={(each) => onChange(each)}
        />
        <button
          type="button"
          aria-label={`New key for ${control['aria-label']}`}
          aria-expanded={isCreating}
          onClick={() => setCreating(!isCreating)}
        >
          New key
        </button>
      </div>
      {isCreating && (
        <NewKey
          fit={fit}
          suggested={isMissing ? name! : freeKeyName(suggested, document)}
          onCreate={onChange}
          onClose={() => {
            setCreating(false)
            focusOn(control.id)
          }}
        />
      )}
    </>
  )
}
