import type { ReactElement } from 'react'
import type { Path } from '../../../../engine/base/index.ts'
import { focusOn, useFieldId } from './field.tsx'
import { ParamField } from './param-field.tsx'
import { blankOf, needsKey, type OnChange, type Spec } from './spec.ts'
import { MoveTools, Tool } from './tools.tsx'
import { partsOf } from './value-shape.ts'

interface ListItemsProps {
  path: Path
  fullLabel: string
  spec: Spec & { type: 'list' }
  items: readonly unknown[]
  onChange: OnChange
}

export function ListItems({ path, fullLabel, spec, items, onChange }: ListItemsProps): ReactElement {
  const id = useFieldId(path)
  const { itemLabels = [] } = spec

  function toolsOf(index: number, what: string): ReactElement {
    function move(to: number, way: string): void {
      onChange(items.with(to, items[index]).with(index, items[to]))
      focusOn(`${id}-${to}-${way}`)
    }
    function remove(): void {
      onChange(items.length === 1 && spec.optional && !spec.default ? undefined : items.toSpliced(index, 1))
      focusOn(`${id}-add`)
    }
    return (
      <>
        <MoveTools what={what} id={`${id}-${index}`} index={index} count={items.length} onMove={move} />
        <Tool label={`Remove ${what}`} onClick={remove}>
          ×
        </Tool>
      </>
    )
  }

  const unused =
    spec.of.type === 'enum' && !needsKey(spec.of) ? spec.of.values.filter((word) => !items.includes(word)) : []
  const blank = spec.of.type === 'point' && items.some((item) => partsOf(item, [3])) ? [0, 0, 0] : blankOf(spec.of)
  const added: unknown[] = []
  for (let count = spec.itemLabels ? itemLabels.length - items.length : 1; count > 0; count--) {
    const item = spec.nextItem ? spec.nextItem([...items, ...added]) : (unused.at(added.length) ?? blank)
    if (item !== undefined) added.push(item)
  }
  return (
    <div className="form-nested">
      {items.map((item, index) => (
        <ParamField
          key={index}
          path={[...path, index]}
          label={index < itemLabels.length ? `${index + 1}. ${itemLabels[index]}` : `${index + 1}.`}
          fullLabel={`${fullLabel} ${index + 1}`}
          spec={spec.of}
          value={item}
          itemTools={toolsOf(index, `${fullLabel} ${index + 1}`)}
          onChange={(value, change) => onChange(items.with(index, value ?? blank), change)}
        />
      ))}
      {added.length > 0 && (
        <button
          type="button"
          id={`${id}-add`}
          className="form-link"
          aria-label={`Add to ${fullLabel}`}
          onClick={() => onChange([...items, ...added])}
        >
          {added.length > 1 ? '+ Add one for each child' : '+ Add'}
        </button>
      )}
    </div>
  )
}
