import { useState, type ReactElement, type ReactNode } from 'react'
import { referencedKey } from '../../../../engine/compiler/index.ts'
import type { Path } from '../../../../engine/base/index.ts'
import type { KeyDeclaration } from '../../../../engine/index.ts'
import { withField } from '../../../model/records.ts'
import { Field, focusOn, useFieldId, type Control } from './field.tsx'
import { KeyPicker } from './key-picker.tsx'
import { ListItems } from './list-items.tsx'
import { LiteralInput } from './literal-input.tsx'
import { ParamFields } from './param-fields.tsx'
import { PickTool } from './pick-tool.tsx'
import { blankOf, defaultOf, keyFitOf, needsKey, type OnChange, type Spec } from './spec.ts'
import { JsonInput } from './text-input.tsx'
import { Tool } from './tools.tsx'
import { hasShape, partsOf } from './value-shape.ts'

interface ParamFieldProps {
  path: Path
  label: string
  fullLabel?: string
  spec: Spec
  value: unknown
  /** A list gives these to each of its entries. */
  itemTools?: ReactNode
  onChange: OnChange
}

function canStartAs(spec: Spec, { type }: KeyDeclaration, literal: unknown): boolean {
  if (spec.type === 'point') return partsOf(literal, [type === 'vec2' ? 2 : 3]) !== undefined
  return spec.type === 'string' ? type === 'string' : typeof literal !== 'string' || spec.type === 'enum'
}

/** One param, or one part of it, as a literal or as a key. */
export function ParamField(props: ParamFieldProps): ReactElement {
  const { path, label, fullLabel = label, spec, itemTools, onChange } = props
  // To the engine, null is the same as left out.
  const value = props.value ?? undefined
  const id = useFieldId(path)
  /** The literal from before the switch to a key. The document keeps it until one is chosen. */
  const [literal, setLiteral] = useState<{ value: unknown; isCurrent: boolean }>()
  const isItem = itemTools !== undefined
  const fit = keyFitOf(spec, value ?? defaultOf(spec))
  const key = referencedKey(value) ?? (spec.type === 'key' && typeof value === 'string' ? value : undefined)
  const isSwitched = literal?.isCurrent === true && literal.value === value
  const asKey = fit !== undefined && (key !== undefined || needsKey(spec) || isSwitched)
  const isGroup = (spec.type === 'list' || spec.type === 'record') && hasShape(spec, value)
  const fallback = defaultOf(spec)
  const isRequired = !isItem && !spec.optional && fallback === undefined

  function toggle(): void {
    setLiteral(asKey ? undefined : { value, isCurrent: true })
    if (key !== undefined) onChange(literal?.value ?? (isItem ? blankOf(spec) : undefined))
  }

  function pick(name: string, declared?: KeyDeclaration): void {
    // A new key starts as the value that it replaces, so the tree does what it did.
    const start = isSwitched ? (value ?? fallback) : undefined
    const fits = declared !== undefined && canStartAs(spec, declared, start)
    const newKey =
      declared && ([name, start !== undefined && fits ? { ...declared, default: start } : declared] as const)
    setLiteral(literal && { ...literal, isCurrent: false })
    onChange(spec.type === 'key' ? name : { key: name }, { newKey })
  }

  function input(control: Control): ReactNode {
    if (asKey && (key !== undefined || value === undefined || isSwitched)) {
      const suggested = spec.type === 'key' ? 'myKey' : (path.findLast((part) => typeof part === 'string') ?? '')
      const placeholder = needsKey(spec) ? (spec.placeholder ?? (spec.optional ? 'Not set' : undefined)) : undefined
      return <KeyPicker {...{ control, fit, placeholder, suggested }} name={key} onChange={pick} />
    }
    if (asKey) return <JsonInput control={control} value={value} onChange={(next) => onChange(next)} />
    if (isGroup && spec.type === 'list')
      return <ListItems {...{ path, fullLabel, spec, onChange }} items={(value ?? fallback ?? []) as unknown[]} />
    if (!isGroup || spec.type !== 'record') return <LiteralInput {...{ control, spec, value, isItem, onChange }} />
    const given = value as Record<string, unknown> | undefined
    return (
      <div className="form-nested">
        <ParamFields
          {...{ path, given }}
          prefix={`${fullLabel} `}
          specs={spec.fields}
          onChange={(field, next, change) => onChange(withField(given, field, next), change)}
        />
        {isRequired && !given && (
          <button type="button" className="form-link" onClick={() => onChange({})}>
            Use {label} as it stands
          </button>
        )}
      </div>
    )
  }

  const isMisshapen = asKey ? key === undefined && !isSwitched : !hasShape(spec, value)
  const canReset = !isItem && value !== undefined && (!isRequired || isMisshapen)
  const place = spec.type === 'list' ? spec.of : spec
  const isPlace = place.type === 'point' || place.type === 'vec2' || place.type === 'vec3'
  const tools = (
    <>
      {isPlace && !asKey && !needsKey(place) && !spec.isRelative && (
        <PickTool
          key={id}
          subject={fullLabel}
          type={place.type}
          isRoute={spec.type === 'list'}
          onPick={(points) => onChange(spec.type === 'list' ? points : points[0])}
        />
      )}
      {canReset && (
        <Tool
          label={fallback === undefined ? `Clear ${fullLabel}` : `Reset ${fullLabel} to ${JSON.stringify(fallback)}`}
          onClick={() => {
            setLiteral(undefined)
            onChange(undefined)
            focusOn(id)
          }}
        >
          ↺{typeof fallback !== 'object' && JSON.stringify(fallback)?.length < 9 && ` ${fallback as string}`}
        </Tool>
      )}
      {fit && !needsKey(spec) && (
        <Tool label={`Take ${fullLabel} from a key`} isPressed={asKey} onClick={toggle}>
          key
        </Tool>
      )}
      {itemTools}
    </>
  )
  const isEmpty = asKey ? value === undefined || key === '' : value === undefined
  const instead = isEmpty ? (asKey ? 'Choose a key.' : isGroup ? 'Fill this in.' : 'This needs a value.') : undefined
  return (
    <Field {...{ path, label, fullLabel, isRequired, isGroup, instead, tools }} hint={spec.description}>
      {input}
    </Field>
  )
}
