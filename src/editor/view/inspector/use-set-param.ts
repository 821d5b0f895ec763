import { useRef } from 'react'
import type { DocumentNode } from '../../../engine/index.ts'
import { casesForKey } from '../../model/edits/cases.ts'
import { isEqual } from '../../model/is-equal.ts'
import { declareKey, setParam } from '../../model/keys/edit-keys.ts'
import { builtInName } from '../../model/node-types.ts'
import { fieldOf } from '../../model/records.ts'
import type { FieldChange } from './fields/spec.ts'
import { usePanel } from './panel.tsx'

/** Sets a param of all these nodes, in one command. */
export function useSetParam(
  nodes: readonly DocumentNode[],
): (name: string, value: unknown, change?: FieldChange) => void {
  const { edit, types } = usePanel()
  const visit = useRef<{ gesture: string | undefined; before: unknown[] }>(undefined)
  return (name, value, { gesture, newKey } = {}) => {
    if (gesture === undefined || gesture !== visit.current?.gesture)
      visit.current = { gesture, before: nodes.map((node) => fieldOf(node.params, name)) }
    const { before } = visit.current
    // A field for values that differ starts empty, so going back to empty gives each node its own again.
    const isBack = gesture !== undefined && value === undefined && before.some((each) => !isEqual(each, before[0]))
    const values = new Map(nodes.map(({ id }, index) => [id, isBack ? before[index] : value]))
    edit(
      `Set ${name}`,
      (tree) => {
        if (newKey) declareKey(...newKey, tree)
        for (const node of tree.nodes.filter(({ id }) => values.has(id))) {
          setParam(node, name, values.get(node.id))
          const cases = name === 'key' && builtInName(types, node) === 'switch' && casesForKey(node, tree)
          if (cases) setParam(node, 'cases', cases)
        }
      },
      gesture,
    )
  }
}
