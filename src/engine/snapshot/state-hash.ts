import { LAST_TICK_COLUMN } from '../program/columns.ts'
import { runtimeOf } from '../runtime/runtime.ts'
import { Counters } from './counters.ts'
import { Hash } from './hash.ts'
import { includedIn, partsOf, type StateOptions } from './parts.ts'

/** A number that is the same for two worlds in the same state, on either back end. Objects in keys do not count. */
export function hashState(world: object, options: StateOptions = {}): number {
  const runtime = runtimeOf(world)
  runtime.checkIdle('Hashing the state')
  const { generations, worldColumns } = runtime.environment
  const hash = new Hash()
  for (const value of Object.values(new Counters().takeFrom(runtime))) hash.number(value as number)
  hash.rows(generations.counts, generations.counts.length)

  for (const { tables, cells, count } of runtime.roster.pools) {
    hash.text(tables.name)
    for (const [index, { scope, type, initial }] of tables.columns.entries()) {
      const { data, cursor } = cells[index]
      const isOwn = scope === 'agent' && type !== 'object' && cursor === cells[0].cursor
      const isStale = index === LAST_TICK_COLUMN && !runtime.schedule.isKeepingTime
      hash.rows(data, isOwn && !isStale ? Math.min(count, data.length) : 0, initial)
    }
  }

  // A sum, since these come in the order in which trees were first seen, even those of a future that was undone.
  let shared = 0
  for (const [name, { column, data }] of worldColumns.arrays) {
    const ofRows = (count: number): number => new Hash().text(name).rows(data, count, column.initial).value
    if (column.type !== 'object') shared = (shared + ofRows(data.length) - ofRows(0)) | 0
  }
  hash.word(shared)

  for (const [, part] of partsOf(world, includedIn('hashState', options))) {
    const { arrays, extra } = part.gather()
    for (const array of arrays) hash.rows(array, array.length)
    hash.text(JSON.stringify(extra ?? null))
  }
  return hash.value
}
