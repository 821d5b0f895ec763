import { useId, useState, type ReactElement } from 'react'
import { listOf, quote } from '../../../engine/format/wording.ts'
import type { DocumentNode, NodeSummary } from '../../../engine/index.ts'
import { fieldOf } from '../../model/keys/records.ts'
import { typeOf } from '../../model/node-types.ts'
import { Field } from './fields/field.tsx'
import { usePanel } from './panel.tsx'
import { fits } from './retype.ts'
import { slotsOf } from './slots.ts'

const GROUPS: Record<NodeSummary['kind'], string> = {
  composite: 'Composites',
  decorator: 'Decorators',
  condition: 'Conditions',
  action: 'Actions',
  service: 'Services',
}

export function TypeField({ node }: { node: DocumentNode }): ReactElement {
  const panel = usePanel()
  const { types, edit } = panel
  const gesture = useId()
  // The arrow keys pass through every type on the way, so each change in a row starts from the same node.
  const [last, setLast] = useState<{ origin: DocumentNode; result: string; dropped: string[] }>()
  const stateOf = ({ id, type, params }: DocumentNode): string => JSON.stringify([id, type, params])
  const run = last?.result === stateOf(node) ? last : undefined
  const summary = typeOf(types, node.type)
  const count = node.children?.length ?? 0

  function change(type: string): void {
    const origin = run?.origin ?? node
    const [from, to] = [slotsOf(origin, panel), slotsOf({ ...origin, type }, panel)]
    const given = Object.entries(origin.params ?? {})
    // A param that no description covers is not the editor's to judge.
    const isKept = ([name, value]: [string, unknown]): boolean =>
      typeOf(types, origin.type)?.type === type ||
      !Object.hasOwn(from, name) ||
      fits(value, from[name], fieldOf(to, name))
    const kept = given.filter(isKept)
    const params = kept.length > 0 ? Object.fromEntries(kept) : undefined
    const dropped = given.filter((entry) => !isKept(entry)).map(([name]) => name)
    setLast({ origin, result: stateOf({ ...node, type, params }), dropped })
    edit(
      `Change the type of ${node.id}`,
      (tree) => {
        const target = tree.nodes.find(({ id }) => id === node.id)!
        target.type = type
        if (params) target.params = params
        else delete target.params
      },
      gesture,
    )
  }

  return (
    <Field path={['type']} label="Type" hint={summary?.description}>
      {(control) => (
        <>
          <select {...control} value={summary?.type ?? node.type} onChange={(event) => change(event.target.value)}>
            {!summary && <option value={node.type}>{node.type} (unknown)</option>}
            {Object.entries(GROUPS).map(([kind, title]) => (
              <optgroup key={kind} label={title}>
                {[...types.values()]
                  .filter((each) => each.kind === kind && (each === summary || count <= (each.children.max ?? count)))
                  .map(({ type }) => type)
                  .sort((a, b) => a.localeCompare(b))
                  .map((type) => (
                    <option key={type}>{type}</option>
                  ))}
              </optgroup>
            ))}
          </select>
          {run && run.dropped.length > 0 && (
            <p className="form-message form-warning" role="status">
              This type has no place for {listOf(run.dropped.map(quote))}. Undo brings back what was there.
            </p>
          )}
        </>
      )}
    </Field>
  )
}
