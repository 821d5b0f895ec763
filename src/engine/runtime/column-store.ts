import { accessTo, type Access } from '../blackboard/access.ts'
import { arraysOf } from '../blackboard/bindings.ts'
import { Cell, Cursor, type NumberArray } from '../blackboard/cell.ts'
import { quote } from '../format/wording.ts'
import { ARRAY_TYPES, ENTITY_COLUMN, type Variable } from '../program/columns.ts'
import type { Tables } from '../program/tables.ts'
import type { Environment } from './environment.ts'

const FIRST_CAPACITY = 64

/** The running state of some agents of one tree: a row of every column for each, in dense slots. */
export class ColumnStore {
  /** The current agent's slot and id. */
  readonly slot = new Cursor()
  readonly entity = new Cursor()
  readonly cells: readonly Cell[]
  count = 0
  capacity = FIRST_CAPACITY
  /** The columns that have a row for each slot: not the shared ones, nor those bound to the game's arrays. */
  private owned: number[] = []
  private boundKeys: Variable[] = []
  private readonly accesses = new Map<Variable, Access>()

  constructor(
    readonly tables: Tables,
    readonly environment: Environment,
  ) {
    const onlyRow = new Cursor()
    this.cells = tables.columns.map(({ storage, scope }) =>
      scope === 'agent'
        ? new Cell(new ARRAY_TYPES[storage](this.capacity), this.slot)
        : new Cell(new ARRAY_TYPES[storage](1), onlyRow),
    )
    for (const key of tables.keys.values()) {
      if (key.scope === 'shared') this.replaceArrays(key, environment.sharedKeys.arraysOf(key, tables), onlyRow)
    }
    this.applyBindings()
  }

  get entities(): NumberArray {
    return this.cells[ENTITY_COLUMN].data
  }

  applyBindings(): void {
    const { bindings } = this.environment
    this.boundKeys = [...this.tables.keys.values()].filter((key) => bindings.has(key.name))
    for (const key of this.boundKeys) this.replaceArrays(key, arraysOf(bindings.get(key.name)!, key), this.entity)
    this.owned = [...this.cells.keys()].filter((column) => this.cells[column].cursor === this.slot)
  }

  /** Past its end a typed array reads as undefined and ignores writes, which would only show as odd behaviour. */
  checkBoundArraysReach(eid: number): void {
    for (const { name, column } of this.boundKeys) {
      const { data } = this.cells[column]
      if (eid < data.length || Array.isArray(data)) continue
      throw new RangeError(
        `The array bound to ${quote(name)} has ${data.length} entries, too few for entity ${eid}. Grow it and call bindKeys.`,
      )
    }
  }

  accessTo(variable: Variable): Access {
    let access = this.accesses.get(variable)
    if (!access) this.accesses.set(variable, (access = accessTo(variable, this.cells, this.environment.generations)))
    return access
  }

  /** The current agent's started step in a lane, or -1. */
  startedIn(lane: number): number {
    const { lanes } = this.tables
    const mark = this.cells[lanes.started[lane]].data[this.slot.index]
    return mark === 0 ? -1 : lanes.firstStep[lane] + mark - 1
  }

  /** Returns the new slot, which holds each column's initial value. */
  addRow(): number {
    if (this.count === this.capacity) this.grow()
    for (const column of this.owned) this.cells[column].data[this.count] = this.tables.columns[column].initial
    return this.count++
  }

  copyRow(from: ColumnStore, fromSlot: number, slot: number): void {
    for (const column of this.owned) this.cells[column].data[slot] = from.cells[column].data[fromSlot]
  }

  private grow(): void {
    this.capacity *= 2
    for (const column of this.owned) {
      const cell = this.cells[column]
      const grown = new ARRAY_TYPES[this.tables.columns[column].storage](this.capacity)
      grown.set(cell.data)
      cell.data = grown
    }
  }

  private replaceArrays(key: Variable, arrays: readonly NumberArray[], cursor: Cursor): void {
    for (const [part, data] of arrays.entries()) Object.assign(this.cells[key.column + part], { data, cursor })
  }
}
