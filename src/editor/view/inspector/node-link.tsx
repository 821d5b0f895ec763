import type { ReactElement } from 'react'
import type { DocumentNode } from '../../../engine/index.ts'
import { titleOf } from '../../model/outline.ts'
import { usePanel } from './panel.tsx'

interface NodeLinkProps {
  node: DocumentNode
  /** The open one by default. */
  tree?: string
  note?: string
}

export function NodeLink({ node, tree, note = node.type }: NodeLinkProps): ReactElement {
  const { document, reveal } = usePanel()
  const isHere = tree === undefined || tree === document.name
  return (
    <button type="button" className="form-link" onClick={() => reveal(tree ?? document.name, node.id)}>
      {isHere ? '' : `${tree} › `}
      {titleOf(node)} <small>{note}</small>
    </button>
  )
}
