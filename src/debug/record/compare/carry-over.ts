import { recountSemaphores, type Runtime } from '../../../engine/runtime/index.ts'

// An edit may have changed an agent without changing what it does yet, as with a longer cooldown. When the edited run
// has to take over the recorded state, such differences are carried across.

/** By entity id. `kind` tells that it is the same agent, in the same tree. */
export type Rows = Map<number, { kind: string; values: unknown[] }>

export function rowsOf({ roster, environment }: Runtime): Rows {
  const rows: Rows = new Map()
  for (const { pool } of roster.order) {
    const { tables, compiled, cells, owned, entities } = pool
    const tree = JSON.stringify([tables.name, compiled.kit.variant, tables.columns.length, owned.length])
    for (let slot = 0; slot < pool.count; slot++) {
      const kind = `${environment.generations.of(entities[slot])} ${tree}`
      rows.set(entities[slot], { kind, values: owned.map((column) => cells[column].data[slot]) })
    }
  }
  return rows
}

/** Wherever the world still has what `base` had, it gets what `edited` had. */
export function carryOver(runtime: Runtime, base: Rows, edited: Rows): void {
  const { roster } = runtime
  for (const [eid, now] of rowsOf(runtime)) {
    const [old, changed] = [base.get(eid), edited.get(eid)]
    if (old?.kind !== now.kind || changed?.kind !== now.kind) continue
    const { cells, owned } = roster.storeOf(eid)!
    for (const [at, column] of owned.entries())
      if (Object.is(now.values[at], old.values[at]))
        cells[column].data[roster.slotOf(eid)] = changed.values[at] as number
    roster.wake(eid)
  }
  recountSemaphores(runtime)
  runtime.schedule.recount()
}
