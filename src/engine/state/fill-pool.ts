import { carryValues, keepsValues } from '../runtime/blackboard/carry-values.ts'
import { newArray, type NumberArray } from '../runtime/blackboard/cell.ts'
import { isWithin } from '../runtime/blackboard/limits.ts'
import { quote } from '../base/wording.ts'
import type { Meaning } from '../program/columns.ts'
import { StepOp } from '../program/flow.ts'
import { NOT_SAVED, objectColumnsOf } from '../runtime/object-state.ts'
import type { Pool } from '../runtime/pool.ts'
import { Match, NONE } from './match.ts'
import type { SavedPool } from './saved.ts'
import { Transfer, type RunningNode } from './transfer.ts'

/** What a load reports, and the game's arrays that it has filled from the save. */
export interface Landing {
  dropped: RunningNode[]
  lost: string[]
  loadedArrays: ReadonlySet<unknown>
}

const isKey = ({ role }: Meaning): boolean => role.startsWith('key ')

/** Moves a save's agents into an empty pool, and accounts for each value that does not arrive. */
export class PoolFiller {
  private readonly transfer: Transfer

  constructor(
    private readonly saved: SavedPool,
    private readonly pool: Pool,
    private readonly landing: Landing,
  ) {
    this.transfer = new Transfer(new Match(saved.blueprint, pool.tables))
  }

  fill(): void {
    const { saved, pool, transfer } = this
    const { from, columns, isIdentity } = transfer.match
    const source = saved.columns.map((data, old) => (data && from.columns[old].type !== 'object' ? data : undefined))
    const fates = Array.from({ length: isIdentity ? 0 : saved.count }, (_, slot) => transfer.fateOf(source, slot))
    transfer.fill(pool, source, saved.count, fates)
    for (const [slot, { lost }] of fates.entries())
      for (const node of lost) this.landing.dropped.push(transfer.describe(pool, slot, node))
    this.markRestarts()

    const successors = new Map(columns.map((old, column) => [old, column]))
    for (const [old, meaning] of from.columns.entries())
      if (meaning.type && !this.arrives(old, successors.get(old) ?? NONE))
        this.landing.lost.push(this.describe(meaning))
  }

  /**
   * A running node whose `start` made objects is started again. The objects' flags are cleared, so that they are not
   * reported as lost.
   */
  private markRestarts(): void {
    const { pool, saved, transfer } = this
    const { steps, lanes, calls, nodes } = pool.tables
    for (const [step, op] of steps.op.entries()) {
      if (op !== StepOp.Call || !pool.calls[steps.call[step]].start) continue
      const objects = objectColumnsOf(calls[steps.call[step]])
      const flags = objects.map((column) => saved.columns[transfer.match.columns[column]])
      const marks = pool.cells[lanes.started[steps.lane[step]]].data
      const mark = step - lanes.firstStep[steps.lane[step]] + 1
      const { tree, id } = nodes.info[steps.node[step]]
      for (let slot = 0; objects.length > 0 && slot < pool.count; slot++) {
        if (marks[slot] !== mark || flags.every((had) => had?.[slot] === 0)) continue
        for (const column of objects) (pool.cells[column].data as unknown[])[slot] = NOT_SAVED
        for (const had of flags) if (had) had[slot] = 0
        this.landing.dropped.push({ entity: pool.environment.ids.idOf(pool.entities[slot]), tree, node: id })
      }
    }
  }

  /** Whether the agents have the values that an old column held. The state of a removed node does not count as lost. */
  private arrives(old: number, column: number): boolean {
    const { pool, saved } = this
    const meaning = saved.blueprint.columns[old]
    const values = saved.columns[old]
    if (meaning.type === 'object') return !(values as Uint8Array | null)?.includes(1)
    if (!isKey(meaning)) return true
    if (column === NONE) return !values
    const { scope } = pool.tables.columns[column]
    if (scope !== 'agent') return !values
    if (pool.cells[column].cursor === pool.entity)
      return values ? this.bind(meaning, values, column) : this.reword(meaning, column)
    return values !== null && keepsValues(meaning, values, pool.tables.columns[column], pool.count)
  }

  /** The key has been bound since the save. */
  private bind(meaning: Meaning, values: NumberArray, column: number): boolean {
    const { pool } = this
    const { data, limits } = pool.cells[column]
    const to = pool.tables.columns[column]
    if (this.landing.loadedArrays.has(data)) return false
    const carried = newArray(to, pool.count)
    carryValues(meaning, values, to, carried, pool.count)
    let isWhole = keepsValues(meaning, values, to, pool.count)
    for (let slot = 0; slot < pool.count; slot++) {
      if (to.type === 'string' || isWithin(limits, carried[slot])) data[pool.entities[slot]] = carried[slot]
      else isWhole = false
    }
    return isWhole
  }

  /** The key was bound and still is. Its array numbers an enum's words, which may have moved. */
  private reword(meaning: Meaning, column: number): boolean {
    const { pool } = this
    const { data } = pool.cells[column]
    const { values: words, initial } = pool.tables.columns[column]
    const places = meaning.values?.map((word) => words!.indexOf(word)) ?? []
    if (places.every((place, former) => place === former)) return true
    if (!this.landing.loadedArrays.has(data)) return false
    let isWhole = true
    for (let slot = 0; slot < pool.count; slot++) {
      const place = places[data[pool.entities[slot]]]
      isWhole &&= place >= 0
      data[pool.entities[slot]] = place >= 0 ? place : (initial as number)
    }
    return isWhole
  }

  private describe(meaning: Meaning): string {
    const { name, nodes } = this.saved.blueprint
    if (isKey(meaning)) return `the key ${quote(meaning.role.slice('key '.length))} of the tree ${quote(name)}`
    const { id, tree } = nodes[meaning.node!]
    return `an object in the state of the node ${quote(id)} of the tree ${quote(tree)}`
  }
}
