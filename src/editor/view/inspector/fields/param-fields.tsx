import type { ReactElement } from 'react'
import type { Path } from '../../../../engine/format/document.ts'
import { fieldOf } from '../../../model/keys/records.ts'
import { Field } from './field.tsx'
import { ParamField } from './param-field.tsx'
import type { Change, Slot } from './slot.ts'
import { JsonInput } from './text-input.tsx'
import { Tool } from './tools.tsx'

interface ParamFieldsProps {
  path: Path
  /** Goes before each name, for screen readers. */
  prefix?: string
  slots: Readonly<Record<string, Slot>>
  given: Readonly<Record<string, unknown>> | undefined
  onChange: (name: string, value: unknown, change?: Change) => void
}

/** A field for each param that is described, and then one of JSON for each that is only given. */
export function ParamFields({ path, prefix = '', slots, given, onChange }: ParamFieldsProps): ReactElement {
  const strangers = Object.entries(given ?? {}).filter(([name]) => !Object.hasOwn(slots, name))
  return (
    <>
      {Object.entries(slots).map(([name, slot]) => (
        <ParamField
          key={name}
          path={[...path, name]}
          label={name}
          fullLabel={prefix + name}
          slot={slot}
          value={fieldOf(given, name)}
          onChange={(value, change) => onChange(name, value, change)}
        />
      ))}
      {strangers.map(([name, value]) => (
        <Field
          key={name}
          path={[...path, name]}
          label={name}
          fullLabel={prefix + name}
          tools={
            <>
              <small>JSON</small>
              <Tool label={`Remove ${prefix}${name}`} onClick={() => onChange(name, undefined)}>
                ×
              </Tool>
            </>
          }
        >
          {(control) => <JsonInput control={control} value={value} onChange={(next) => onChange(name, next)} />}
        </Field>
      ))}
    </>
  )
}
