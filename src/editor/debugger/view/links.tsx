import type { ReactNode } from 'react'
import type { AgentList, NodeRef } from '../../../debug/reports.ts'
import type { Focus } from '../../view/extension.ts'
import { useDebugging, useSteady } from './hooks.ts'
import { countText, nameOf } from './wording.ts'

/** Leads to the node, and names its tree if that is not the open one. */
export function NodeLink({ focus, node }: { focus: Focus; node: NodeRef }): ReactNode {
  return (
    <button className="debug-link" title={node.node} onClick={() => focus.reveal(node.tree, node.node)}>
      {nameOf(focus, node)}
      {node.tree !== focus.document?.name && <small> in {node.tree}</small>}
    </button>
  )
}

interface AgentLinksProps<Row> {
  list: AgentList<Row>
  at: NodeRef
  detailOf: (row: Row) => string
}

/** Each picks its agent, and shows the node at which it was found. */
export function AgentLinks<Row extends { entity: number }>({
  list: latest,
  at,
  detailOf,
}: AgentLinksProps<Row>): ReactNode {
  const debugging = useDebugging()
  const [list, hold] = useSteady(latest)
  const more = list.total - list.agents.length
  return (
    <div className="debug-agents" {...hold}>
      {list.agents.map((row) => (
        <button
          key={row.entity}
          aria-label={`Agent ${row.entity}`}
          onClick={() => void debugging.attempt(debugging.pick(row.entity, at))}
        >
          #{row.entity} <small>{detailOf(row)}</small>
        </button>
      ))}
      {more > 0 && <small>and {countText(more)} more</small>}
    </div>
  )
}
