import { useState, type CSSProperties, type ReactNode } from 'react'
import { nameOfRef } from '../../../debug/node-ref.ts'
import type { NodeRef } from '../../../debug/reports.ts'
import type { Focus } from '../../view/extension.ts'
import { useAnswer, useDebugging, usePart, useSteady } from './hooks.ts'
import { AgentLinks, NodeLink } from './links.tsx'
import { agentsText, costText, countText, nameOf, rateText, secondsText, selectedNode } from './wording.ts'

const MOST_LISTED = 60

const COLUMNS = [
  { field: 'node', title: 'Node', help: 'By name' },
  { field: 'agents', title: 'Now', help: 'Agents in it now' },
  { field: 'keepsAwake', title: 'Awake', help: 'Agents that it keeps from sleeping' },
  { field: 'entriesPerSecond', title: 'In/s', help: 'Entries a second' },
  { field: 'nanoseconds', title: 'Cost', help: 'One call of the leaf, sampled' },
] as const

function AgentsInNode({ focus, node }: { focus: Focus; node: NodeRef }): ReactNode {
  const { value, fault } = useAnswer(node, (game) => game.call('agentsIn', node, MOST_LISTED))
  return (
    <>
      <h3>
        {value ? agentsText(value.total) : 'Agents'} in “{nameOf(focus, node)}”
      </h3>
      {fault && <p className="debug-hint">{fault}</p>}
      {value && <AgentLinks list={value} at={node} detailOf={({ seconds }) => secondsText(seconds)} />}
    </>
  )
}

function NodeTable(focus: Focus): ReactNode {
  const figures = usePart(useDebugging().store, (state) => state.figures)
  const [{ field, isRising }, setOrder] = useState({
    field: 'agents' as (typeof COLUMNS)[number]['field'],
    isRising: false,
  })
  const labels = new Map(focus.document?.nodes.map(({ id, label }) => [id, label]))
  const sorted = [...figures.values()]
    .filter(({ tree }) => tree === focus.document?.name)
    .sort((a, b) => {
      const rise =
        field === 'node'
          ? (labels.get(a.node) ?? a.node).localeCompare(labels.get(b.node) ?? b.node)
          : (a[field] ?? -1) - (b[field] ?? -1)
      return isRising ? rise : -rise
    })
  const [order, hold] = useSteady(sorted)
  const rows = order.map((row) => figures.get(nameOfRef(row)) ?? row)
  return (
    <table className="debug-table">
      <thead>
        <tr>
          {COLUMNS.map((column) => {
            const isSorted = column.field === field
            const wanted = { field: column.field, isRising: isSorted ? !isRising : column.field === 'node' }
            return (
              <th key={column.field} aria-sort={isSorted ? (isRising ? 'ascending' : 'descending') : undefined}>
                <button className="debug-quiet" title={column.help} onClick={() => setOrder(wanted)}>
                  {column.title}
                </button>
              </th>
            )
          })}
        </tr>
      </thead>
      <tbody {...hold}>
        {rows.map((row) => (
          <tr key={row.node} data-selected={focus.selected.includes(row.node)}>
            <td style={{ '--heat': row.share } as CSSProperties}>
              <NodeLink focus={focus} node={row} />
            </td>
            <td>{countText(row.agents)}</td>
            <td>{row.keepsAwake > 0 && countText(row.keepsAwake)}</td>
            <td>{rateText(row.entriesPerSecond)}</td>
            <td>{row.nanoseconds !== undefined && costText(row.nanoseconds)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  )
}

export function CrowdNodes(focus: Focus): ReactNode {
  const node = selectedNode(focus)
  return (
    <>
      <section className="debug-in-node" aria-label="Agents in the node">
        {node ? (
          <AgentsInNode focus={focus} node={node} />
        ) : (
          <p className="debug-hint">Select a node to list its agents.</p>
        )}
      </section>
      <NodeTable key={focus.document?.name} {...focus} />
    </>
  )
}
