import { use, type ReactElement } from 'react'
import type { Path } from '../../../../engine/base/index.ts'
import { fieldOf } from '../../../model/records.ts'
import { GameAidsContext } from '../../game-aids.ts'
import { Field } from './field.tsx'
import { ParamField } from './param-field.tsx'
import type { FieldChange, Spec } from './spec.ts'
import { JsonInput } from './text-input.tsx'
import { Tool } from './tools.tsx'

interface ParamFieldsProps {
  path: Path
  /** Goes before each name, for screen readers. */
  prefix?: string
  specs: Readonly<Record<string, Spec>>
  given: Readonly<Record<string, unknown>> | undefined
  onChange: (name: string, value: unknown, change?: FieldChange) => void
}

/** Adds what a param's name tells of it. */
function withHints(spec: Spec, name: string, suggestions: readonly string[] | undefined): Spec {
  if (/offset|direction|velocity/i.test(name)) return { ...spec, isRelative: true }
  if (!suggestions) return spec
  const offering = (inner: Spec): Spec => ({ suggestions, ...inner })
  return spec.type === 'list' ? ({ ...spec, of: offering(spec.of) } as Spec) : offering(spec)
}

/** A field for each param that is described, and then one of JSON for each that is only given. */
export function ParamFields({ path, prefix = '', specs, given, onChange }: ParamFieldsProps): ReactElement {
  const { suggestions } = use(GameAidsContext)
  const strangers = Object.entries(given ?? {}).filter(([name]) => !Object.hasOwn(specs, name))
  return (
    <>
      {Object.entries(specs).map(([name, spec]) => (
        <ParamField
          key={name}
          path={[...path, name]}
          label={name}
          fullLabel={prefix + name}
          spec={withHints(spec, name, fieldOf(suggestions, name)?.map(String))}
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
