import type { ReactElement } from 'react'
import type { Document } from '../../../engine/index.ts'
import type { KeyUse } from '../../model/keys/key-uses.ts'
import { NodeLink } from '../inspector/node-link.tsx'

/** With a document where it is a subtree node of another tree. */
export interface Use extends KeyUse {
  document?: Document
}

export const UseList = ({ name, uses }: { name: string; uses: readonly Use[] }): ReactElement => (
  <ul className="form-list" aria-label={`Uses of ${name}`}>
    {uses.map(({ document, node, param }, index) => (
      <li key={index}>
        <NodeLink tree={document?.name} node={node} note={document ? 'sets it' : param} />
      </li>
    ))}
  </ul>
)
