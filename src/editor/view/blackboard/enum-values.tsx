import type { ReactElement } from 'react'
import { quote } from '../../../engine/base/index.ts'
import { AddName } from '../inspector/add-name.tsx'
import { Field, focusOn, useFieldId } from '../inspector/fields/field.tsx'
import { NameInput } from '../inspector/fields/text-input.tsx'
import { MoveTools, Tool } from '../inspector/fields/tools.tsx'

interface EnumValuesProps {
  values: readonly string[]
  onChange: (values: readonly string[]) => void
  whyNotRename: () => string | undefined
  onRename: (from: string, to: string) => void
}

export function EnumValues({ values, onChange, whyNotRename, onRename }: EnumValuesProps): ReactElement {
  const id = useFieldId(['values'])
  const faultOf = (value: string): string | undefined =>
    value === '' ? 'A value needs a name.' : values.includes(value) ? `${quote(value)} is there already.` : undefined

  function move(from: number, to: number, way: string): void {
    onChange(values.with(to, values[from]).with(from, values[to]))
    focusOn(`${id}-${to}-${way}`)
  }

  function remove(index: number): void {
    onChange(values.toSpliced(index, 1))
    focusOn(`${id}-0`)
  }

  return (
    <Field path={['values']} label="Values" isGroup>
      {() => (
        <div className="form-nested">
          {values.map((value, index) => (
            <div key={index} className="key-value">
              <div>
                <NameInput
                  control={{ id: `${id}-${index}`, 'aria-label': `Value ${index + 1}` }}
                  value={value}
                  faultOf={(next) => faultOf(next) ?? whyNotRename()}
                  onChange={(next) => onRename(value, next)}
                />
              </div>
              <MoveTools
                what={value}
                id={`${id}-${index}`}
                index={index}
                count={values.length}
                onMove={(to, way) => move(index, to, way)}
              />
              <Tool label={`Remove ${value}`} isOff={values.length === 1} onClick={() => remove(index)}>
                ×
              </Tool>
            </div>
          ))}
          <AddName label="A new value" action="Add" faultOf={faultOf} onAdd={(value) => onChange([...values, value])} />
        </div>
      )}
    </Field>
  )
}
