import { useId, useState, type ReactElement } from 'react'
import type { Document, DocumentNode } from '../../../engine/index.ts'
import { setType } from '../../model/edits/set-type.ts'
import { withFirstValues } from '../../model/first-values.ts'
import { typedAs, typeOf } from '../../model/node-types.ts'
import { GROUPS } from '../../model/palette.ts'
import { fieldOf } from '../../model/records.ts'
import { edit } from '../../model/session/history.ts'
import { openTree } from '../../model/session/state.ts'
import { useShell } from '../shell.ts'
import { Dropped, Field } from './fields/field.tsx'
import { usePanel } from './panel.tsx'
import { fits } from './retype.ts'
import { specsOf } from './specs.ts'

const KINDS = ['composite', 'decorator', 'condition', 'action', 'service'] as const

export function TypeField({ node }: { node: DocumentNode }): ReactElement {
  const panel = usePanel()
  const { types, document, documents } = panel
  const { session } = useShell()
  const gesture = useId()
  // The arrow keys pass through every type on the way, so each change in a row starts from the same node.
  const [last, setLast] = useState<{ origin: DocumentNode; tree: Document; result: string; dropped: string[] }>()
  const stateOf = ({ id, type, own, params }: DocumentNode): string => JSON.stringify([id, type, own, params])
  const run = last?.result === stateOf(node) ? last : undefined
  const summary = typeOf(types, node)
  // The list may have another type of the same name: a built-in one for the game's own, or the other way round.
  const isListed = summary !== undefined && types.get(summary.type)?.isBuiltIn === summary.isBuiltIn
  const count = node.children?.length ?? 0

  function change(picked: string): void {
    const origin = run?.origin ?? node
    const chosen = types.get(picked)!
    const { type, own } = typedAs(chosen, documents)
    const was = typeOf(types, origin)
    const [from, to] = [specsOf(origin, panel), specsOf({ ...origin, type, own }, panel)]
    const given = Object.entries(origin.params ?? {})
    const isSameType = was?.type === chosen.type && was.isBuiltIn === chosen.isBuiltIn
    // A param that no description covers is not the editor's to judge.
    const isKept = ([name, value]: [string, unknown]): boolean =>
      isSameType || !Object.hasOwn(from, name) || fits(value, from[name], fieldOf(to, name))
    const first = isSameType
      ? undefined
      : withFirstValues({ id: node.id, type, own }, document, documents, types).params
    // One that is dropped stays empty, as the note about it says.
    const added = Object.entries(first ?? {}).filter(([name]) => fieldOf(origin.params, name) === undefined)
    const entries = [...given.filter(isKept), ...added]
    const params = entries.length > 0 ? Object.fromEntries(entries) : undefined
    const dropped = given.filter((entry) => !isKept(entry)).map(([name]) => name)
    // Any other edit ends the gesture, and may have changed the children.
    const tree = run && session.state.gesture === gesture ? run.tree : document
    session.apply(edit(`Change the type of ${node.id}`, setType(node.id, { type, own, params }, tree), gesture))
    const result = openTree(session.state)!.nodes.find(({ id }) => id === node.id)!
    setLast({ origin, tree, result: stateOf(result), dropped })
  }

  return (
    <Field path={['type']} label="Type" hint={summary?.description}>
      {(control) => (
        <>
          <select {...control} value={isListed ? summary.type : ''} onChange={(event) => change(event.target.value)}>
            {!isListed && (
              <option value="">{`${node.type} (${summary ? 'built in' : node.own ? "the game's" : 'unknown'})`}</option>
            )}
            {KINDS.map((kind) => (
              <optgroup key={kind} label={GROUPS[kind]}>
                {[...types.values()]
                  .filter(
                    (each) =>
                      each.kind === kind && (each.type === summary?.type || count <= (each.children.max ?? count)),
                  )
                  .map(({ type }) => type)
                  .sort((a, b) => a.localeCompare(b))
                  .map((type) => (
                    <option key={type}>{type}</option>
                  ))}
              </optgroup>
            ))}
          </select>
          <Dropped names={run?.dropped ?? []} />
        </>
      )}
    </Field>
  )
}
