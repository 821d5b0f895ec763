import { checkGroup } from './blackboard/entities.ts'
import { NO_ENTITY } from '../base/value-types.ts'
import { runtimeOf } from './runtime.ts'

/**
 * Makes an event pending for exactly one pass of the agent: the first that begins after this call.
 * Returns false if the entity runs no tree, or one that never mentions the event.
 */
export function sendEvent(world: object, eid: number, name: string): boolean {
  const { roster, environment } = runtimeOf(world)
  const index = environment.ids.indexOf(eid)
  const store = roster.storeOf(index)
  const column = store?.tables.named.sentEvent.get(name)
  if (!store || column === undefined) return false
  store.cells[column].data[roster.slotOf(index)] = 1
  roster.wake(index)
  return true
}

/** Sends an event to each agent that is in the group now, and returns how many have trees that mention it. */
export function sendGroupEvent(world: object, group: number, name: string): number {
  checkGroup(group)
  const { roster, environment } = runtimeOf(world)
  const groups = roster.linkedGroups()
  let count = 0
  for (let eid = groups.firstIn(group); eid !== NO_ENTITY; eid = groups.after(eid))
    if (sendEvent(world, environment.ids.idOf(eid), name)) count++
  return count
}
