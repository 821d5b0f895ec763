import type { ReactElement } from 'react'
import { outlineOf } from '../../model/outline.ts'
import type { PanelProps } from '../panel-props.ts'
import { NodeForm } from './node-form.tsx'
import { PanelFrame } from './panel.tsx'
import { SelectionForm } from './selection-form.tsx'
import { TreeForm } from './tree-form.tsx'

/** Edits what is selected: a node, several, or else the tree. */
export function Inspector(props: PanelProps): ReactElement {
  const { document, documents, selected } = props
  const items = selected.flatMap((id) => outlineOf(document).items.get(id) ?? [])
  // Places, unlike names, outlast a renaming, so the focus stays where it is.
  const key = [documents.indexOf(document), ...items.map(({ index }) => index)].join()
  return (
    <PanelFrame {...props}>
      {items.length === 0 && <TreeForm key={key} />}
      {items.length === 1 && <NodeForm key={key} node={items[0].node} />}
      {items.length > 1 && <SelectionForm key={key} nodes={items.map(({ node }) => node)} />}
    </PanelFrame>
  )
}
