import { Flag, FLAGS_COLUMN, GROUP_COLUMN } from '../engine/program/index.ts'
import type { Pool } from '../engine/runtime/index.ts'
import { keyReports } from './blackboard.ts'
import type { AgentReport } from './reports.ts'
import { shapeOf } from './shape.ts'

export function idlenessOf({ cells }: Pool, slot: number): AgentReport['idle'] {
  const flags = cells[FLAGS_COLUMN].data[slot]
  return flags & Flag.Paused ? 'paused' : flags & Flag.Finished ? 'finished' : undefined
}

export function agentReport(pool: Pool, slot: number): AgentReport {
  const shape = shapeOf(pool.compiled)
  const idle = idlenessOf(pool, slot)
  const running = new Set(shape.running(pool, slot).map((node) => shape.firstUse[node]))
  return {
    entity: pool.environment.ids.idOf(pool.entities[slot]),
    tree: pool.tables.name,
    group: pool.cells[GROUP_COLUMN].data[slot],
    ...(idle && { idle }),
    running: Array.from(running, (node) => ({ ...shape.refs[node] })),
    keys: pool.visit(slot, () => keyReports(pool)),
  }
}
