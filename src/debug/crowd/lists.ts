import { TIME_TOLERANCE } from '../../engine/program/index.ts'
import { nameOfRef } from '../node-ref.ts'
import type { AgentInNode, AgentList, FlippingAgent, FlippingGroup, NodeRef, StuckGroup } from '../reports.ts'
import type { PoolWatch } from '../watch/pool-watch.ts'

const firstOf = <Row extends { entity: number }>(
  rows: Row[],
  limit: number,
  weight: (row: Row) => number,
): AgentList<Row> => ({
  total: rows.length,
  agents: rows.sort((a, b) => weight(b) - weight(a) || a.entity - b.entity).slice(0, limit),
})

/** The agents that have had a node started for `least` seconds or more, in any of its uses. */
function rowsOf(watches: readonly PoolWatch[], { tree, node: id }: NodeRef, least: number): AgentInNode[] {
  const rows: AgentInNode[] = []
  for (const { pool, shape, tally } of watches) {
    const uses = shape.usesOf({ tree, node: id })
    for (let slot = 0; uses.length > 0 && slot < pool.count; slot++) {
      const eid = pool.entities[slot]
      let seconds = -1
      for (const node of uses)
        if (shape.isRunning(pool, slot, node)) seconds = Math.max(seconds, tally?.secondsIn(eid, node) ?? 0)
      if (seconds >= least - TIME_TOLERANCE)
        rows.push({ tree, node: id, entity: pool.environment.ids.idOf(eid), seconds })
    }
  }
  return rows
}

export const agentsIn = (watches: readonly PoolWatch[], ref: NodeRef, limit: number): AgentList<AgentInNode> =>
  firstOf(rowsOf(watches, ref, 0), limit, ({ seconds }) => seconds)

/** The largest group first. */
export function stuck(watches: readonly PoolWatch[], least: number, limit: number): StuckGroup[] {
  const refs = new Map<string, NodeRef>()
  for (const { pool, shape, tally } of watches) {
    const actions = new Set<number>()
    let slot = 0
    function check(node: number): void {
      if (shape.isAction[node] && tally!.secondsIn(pool.entities[slot], node) >= least - TIME_TOLERANCE)
        actions.add(node)
    }
    for (; slot < pool.count; slot++) shape.visitRunning(pool, slot, check)
    for (const node of actions) refs.set(nameOfRef(shape.refs[node]), shape.refs[node])
  }
  return Array.from(refs.values(), (ref) => ({
    ...ref,
    ...firstOf(rowsOf(watches, ref, least), limit, ({ seconds }) => seconds),
  })).sort((a, b) => b.total - a.total)
}

/** The largest group first. */
export function flipping(watches: readonly PoolWatch[], least: number, limit: number): FlippingGroup[] {
  const groups = new Map<string, { between: NodeRef[]; rows: FlippingAgent[] }>()
  for (const { pool, shape, tally } of watches) {
    for (let slot = 0; slot < pool.count; slot++) {
      const eid = pool.entities[slot]
      const flipsPerSecond = tally!.flips.perSecond(eid)
      if (flipsPerSecond === 0 || flipsPerSecond < least - TIME_TOLERANCE) continue
      const nodes = new Set(tally!.flips.actionsOf(eid).map((node) => shape.firstUse[node]))
      const between = Array.from(nodes, (node) => ({ ...shape.refs[node] }))
      const name = between.map(nameOfRef).join()
      if (!groups.has(name)) groups.set(name, { between, rows: [] })
      groups.get(name)!.rows.push({ entity: pool.environment.ids.idOf(eid), flipsPerSecond })
    }
  }
  return Array.from(groups.values(), ({ between, rows }) => ({
    between,
    ...firstOf(rows, limit, ({ flipsPerSecond }) => flipsPerSecond),
  })).sort((a, b) => b.total - a.total)
}
