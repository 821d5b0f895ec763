import type { ReactElement } from 'react'
import type { DocumentNode } from '../../../engine/index.ts'
import { setChildren } from '../../model/edits/links.ts'
import { outlineOf, titleOf } from '../../model/outline.ts'
import { rolesOf } from '../../model/roles.ts'
import { MoveTools } from './fields/tools.tsx'
import { NodeLink } from './node-link.tsx'
import { usePanel } from './panel.tsx'

export function ChildList({ node }: { node: DocumentNode }): ReactElement {
  const { document, types, edit } = usePanel()
  const { items } = outlineOf(document)
  const children = node.children ?? []
  const roles = rolesOf(node, types)

  function move(from: number, to: number): void {
    const order = children.with(to, children[from]).with(from, children[to])
    edit(`Move ${children[from]}`, (tree) => setChildren(tree, items.get(node.id)!.index, order, types))
  }

  return (
    <ol className="form-list" aria-label="Children">
      {children.map((id, index) => {
        const child = items.get(id)?.node
        return (
          <li key={children.indexOf(id) === index ? `id ${id}` : index}>
            <span className="form-number">{index + 1}</span>
            {index < roles.length && <span className="form-role">{roles[index]}</span>}
            {child ? <NodeLink node={child} /> : <span className="form-grow">{id} (missing)</span>}
            {children.length > 1 && (
              <MoveTools
                what={child ? titleOf(child) : id}
                index={index}
                count={children.length}
                onMove={(to) => move(index, to)}
              />
            )}
          </li>
        )
      })}
      {roles.slice(children.length).map((role, index) => (
        <li key={`role ${index}`}>
          <span className="form-number">{children.length + index + 1}</span>
          <span className="form-role">{role}</span>
          <small className="form-grow">none yet</small>
        </li>
      ))}
    </ol>
  )
}
