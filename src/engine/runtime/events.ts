import { checkGroup } from '../blackboard/entities.ts'
import { GROUP_COLUMN } from '../program/columns.ts'
import { runtimeOf } from './runtime.ts'

/**
 * Makes an event pending for exactly one pass of the agent: the first that begins after this call.
 * Returns false if the entity runs no tree, or one that never mentions the event.
 */
export function sendEvent(world: object, eid: number, name: string): boolean {
  const { roster } = runtimeOf(world)
  const store = roster.storeOf(eid)
  const column = store?.tables.named.sentEvent.get(name)
  if (!store || column === undefined) return false
  store.cells[column].data[roster.slotOf(eid)] = 1
  return true
}

/** Sends an event to each agent that is in the group now, and returns how many have trees that mention it. */
export function sendGroupEvent(world: object, group: number, name: string): number {
  checkGroup(group)
  let count = 0
  for (const { tables, cells, entities, count: slots } of runtimeOf(world).roster.stores) {
    const column = tables.named.sentEvent.get(name)
    if (column === undefined) continue
    const groups = cells[GROUP_COLUMN].data
    for (let slot = 0; slot < slots; slot++) {
      if (groups[slot] !== group || entities[slot] < 0) continue
      cells[column].data[slot] = 1
      count++
    }
  }
  return count
}
