import { declareKey, setParam } from '../../model/keys/edit-keys.ts'
import type { Change } from './fields/slot.ts'
import { usePanel } from './panel.tsx'

export type SetParam = (name: string, value: unknown, change?: Change) => void

/** Sets a param of all these nodes, in one command. */
export function useSetParam(ids: readonly string[]): SetParam {
  const { edit } = usePanel()
  return (name, value, { gesture, newKey } = {}) =>
    edit(
      `${value === undefined ? 'Clear' : 'Set'} ${name}`,
      (tree) => {
        if (newKey) declareKey(...newKey, tree)
        for (const node of tree.nodes) if (ids.includes(node.id)) setParam(node, name, value)
      },
      gesture,
    )
}
