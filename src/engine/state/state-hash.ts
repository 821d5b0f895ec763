import { holdsDefault, isWorldColumn, type WorldValue } from '../runtime/blackboard/world-columns.ts'
import { isRecord } from '../base/json.ts'
import { LAST_TICK_COLUMN, SCHEDULE_COLUMNS, type Column } from '../program/columns.ts'
import { identityOf, keyOf } from '../runtime/identity.ts'
import type { Pool } from '../runtime/pool.ts'
import { runtimeOf, type Runtime } from '../runtime/runtime.ts'
import { documentsIn, type Compiled } from '../runtime/tree.ts'
import { Hash } from '../base/hash.ts'
import { hashRows } from './packed/hash-rows.ts'
import { StateList, type State, type StateOptions } from './state-list.ts'
import { isTypedArray } from './typed-array.ts'
import { hashVersions } from './versions.ts'

const RULES = new WeakMap<Compiled, number>()

const withSortedKeys = (_: string, value: unknown): unknown =>
  isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value

/**
 * A hash of everything in a tree that decides what it does. Labels, positions and the order of a file's fields do not
 * count.
 */
function rulesOf(compiled: Compiled): number {
  let rules = RULES.get(compiled)
  if (rules !== undefined) return rules
  const hash = new Hash().text(keyOf(identityOf(compiled)))
  const written = new Map(
    Array.from(documentsIn(compiled.sources), ([name, { nodes }]) => [
      name,
      new Map(nodes.map((node) => [String(node.id), node])),
    ]),
  )
  for (const { id, type, tree, depth } of compiled.tables.nodes.info)
    hash.text(JSON.stringify([type, depth, written.get(tree)?.get(id)?.params ?? {}], withSortedKeys))
  RULES.set(compiled, (rules = hash.value))
  return rules
}

/** For fewer rows, making a view of their bits costs more than it saves. */
const LEAST_BY_BITS = 256

const MEANINGS = new WeakMap<Column, number>()

function meaningOf(column: Column): number {
  if (!MEANINGS.has(column)) {
    const { node = -1, role, child = -1, part = 0, type, values } = column
    MEANINGS.set(column, new Hash().text(JSON.stringify([node, role, child, part, type, values])).value)
  }
  return MEANINGS.get(column)!
}

function hashPool({ compiled, tables, cells, owned, count }: Pool, { schedule, environment }: Runtime): number {
  const hashes: number[] = []
  for (const index of owned) {
    const { type, initial } = tables.columns[index]
    const isStale = index === LAST_TICK_COLUMN && !schedule.isKeepingTime
    if (type === 'object' || isStale) continue
    const { data } = cells[index]
    // The schedule's columns get rows on first use, so they must hash alike with none and with only initial values.
    const isByBits = count >= LEAST_BY_BITS && isTypedArray(data) && !SCHEDULE_COLUMNS.includes(index)
    hashes[index] = (
      isByBits ? hashRows(new Hash(), data.subarray(0, count)) : new Hash().rows(data, count, initial)
    ).value
  }
  const blank = new Hash().rows([], 0).value
  // A sum, since the order of the keys in a file must not matter.
  const sum = tables.columns.reduce((total, column, index) => {
    const { role, part = 0 } = column
    const { initial } = isWorldColumn(column) ? environment.worldColumns.find(role)!.columns[part] : column
    const hash = new Hash().word(meaningOf(column)).any(initial)
    return (total + hash.word(hashes[index] ?? blank).value) | 0
  }, 0)
  return new Hash().word(rulesOf(compiled)).word(count).word(sum).value
}

/** 0 for a value that holds only its default, since that may come from a tree in a future that was rolled back. */
function hashWorldValue(value: WorldValue): number {
  const [{ role, type }] = value.columns
  const hash = new Hash().text(role)
  const { value: blank } = hash
  for (let row = 0; type !== 'object' && row < value.arrays[0].length; row++)
    if (!holdsDefault(value, row)) for (const data of value.arrays) hash.word(row).any(data[row])
  return hash.value - blank
}

/** A sum, since values come in the order in which trees were first seen. */
export const hashWorldValues = ({ worldValues }: State): number =>
  worldValues.reduce((sum, value) => (sum + hashWorldValue(value)) | 0, 0)

/** A hash of all the state but its parts. */
export function hashAgents(state: State, runtime: Runtime): number {
  const hash = new Hash()
  for (const value of Object.values(state.counters)) hash.number(value as number)
  hashRows(hash, state.generations)
  if (runtime.environment.ids.versionBits) hash.word(hashVersions(runtime))
  for (const { pool } of state.order) hash.word(hashPool(pool, runtime))
  return hash.word(hashWorldValues(state)).value
}

/** A number that is the same for two worlds in the same state, on either back end. Objects in keys do not count. */
export function hashState(world: object, options: StateOptions = {}): number {
  const runtime = runtimeOf(world)
  const state = StateList.of('hashState', runtime, options).read('Hashing the state')
  // A sum, since the order of `include` must not matter.
  const parts = state.parts.reduce(
    (sum, { name, part }) => (sum + new Hash().text(name).word(part.hash()).value) | 0,
    0,
  )
  return new Hash().word(hashAgents(state, runtime)).word(parts).value
}
