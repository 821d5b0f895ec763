import { accessTo, type Access } from './blackboard/access.ts'
import { arraysOf, checkReach } from './blackboard/bindings.ts'
import { Cell, Cursor, newArray, resized, type NumberArray } from './blackboard/cell.ts'
import { i32LimitsOf, limitsOf } from './blackboard/limits.ts'
import { checkedValue } from './blackboard/values.ts'
import { copyOf, type Vec3 } from '../base/vectors.ts'
import { NO_ENTITY } from '../base/value-types.ts'
import { ENTITY_COLUMN, GROUP_COLUMN, SCHEDULE_COLUMNS, STATUS_COLUMN, type Variable } from '../program/columns.ts'
import type { Tables } from '../program/tables.ts'
import type { Environment } from './environment.ts'
import { Sleepers } from './sleep/sleepers.ts'

const FIRST_CAPACITY = 64

/** The running state of some agents of one tree: a row of every column for each, in dense slots. */
export class ColumnStore {
  /** The current agent's slot, id and group. */
  readonly slot = new Cursor()
  readonly entity = new Cursor()
  readonly group = new Cursor()
  readonly cells: readonly Cell[]
  readonly sleepers = new Sleepers()
  count = 0
  capacity = FIRST_CAPACITY
  hasScheduleColumns = false
  /** The columns that have a row for each slot: not the world's, nor those bound to the game's arrays. */
  owned: number[] = []
  /** The capacity for which the back end was started. Setting it to 0 restarts the back end. */
  protected runnerCapacity = 0
  private boundKeys: Variable[] = []
  private readonly accesses = new Map<Variable, Access>()

  constructor(
    readonly tables: Tables,
    readonly environment: Environment,
  ) {
    const onlyRow = new Cursor()
    const cursors = { agent: this.slot, group: this.group, shared: onlyRow, scratch: onlyRow }
    this.cells = tables.columns.map((column, index) => {
      const rows = SCHEDULE_COLUMNS.includes(index) ? 0 : column.scope === 'agent' ? this.capacity : 1
      return new Cell(newArray(column, rows), cursors[column.scope])
    })
    this.applyWorldColumns()
    this.applyBindings()
  }

  get entities(): NumberArray {
    return this.cells[ENTITY_COLUMN].data
  }

  /** A reference counts as 8 bytes, without what it points at. */
  get bytesPerSlot(): number {
    const sizes = this.owned.map((column) => (this.cells[column].data as Partial<Uint8Array>).BYTES_PER_ELEMENT ?? 8)
    return sizes.reduce((sum, size) => sum + size)
  }

  applyWorldColumns(): void {
    this.sleepers.wakeAll()
    for (const [column, data] of this.environment.worldColumns.arraysFor(this.tables)) {
      // Generated code holds a shared key's array as a constant.
      if (this.cells[column].data !== data && this.cells[column].cursor !== this.group) this.runnerCapacity = 0
      this.cells[column].data = data
    }
  }

  applyBindings(): void {
    this.sleepers.wakeAll()
    const { given } = this.environment.bindings
    this.environment.bindings.noteUsed(this.tables)
    this.boundKeys = [...this.tables.keys.values()].filter((key) => given.get(key.name))
    for (const key of this.boundKeys) {
      for (const [part, data] of arraysOf(given.get(key.name)!, key).entries()) {
        const cell = Object.assign(this.cells[key.column + part], { data, name: key.name, cursor: this.entity })
        cell.limitTo(key.type === 'i32' ? i32LimitsOf(data) : limitsOf(data))
      }
    }
    this.findOwned()
    this.fillUnsetEntries(0, this.count)
  }

  /** Where a bound plain array has no entry for the agent in one of these slots, gives it the key's default. */
  fillUnsetEntries(first: number, end: number): void {
    for (const key of this.boundKeys) {
      for (let column = key.column; column < key.column + key.width; column++) {
        const { data } = this.cells[column]
        const { initial } = this.tables.columns[column]
        if (!Array.isArray(data) || initial === undefined) continue
        for (let slot = first; slot < end; slot++)
          if (this.entities[slot] !== NO_ENTITY) data[this.entities[slot]] ??= initial
      }
    }
  }

  addScheduleColumns(): void {
    this.hasScheduleColumns = true
    for (const column of SCHEDULE_COLUMNS)
      this.cells[column].data = newArray(this.tables.columns[column], this.capacity)
    this.findOwned()
  }

  checkBoundArraysReach(eid: number): void {
    for (const { name, column, width } of this.boundKeys) {
      for (let part = 0; part < width; part++) checkReach(name, this.cells[column + part].data, eid)
    }
  }

  /** Checks that the key can store a value from game code, in whatever array it is bound to, and returns the value. */
  checkedValue(key: Variable, given: unknown): unknown {
    const value = checkedValue(key, given, this.environment.ids)
    if (typeof value === 'number' && key.type !== 'entity' && key.type !== 'object') this.cells[key.column].check(value)
    if (key.type === 'vec2' || key.type === 'vec3') {
      this.cells[key.column].check((value as Vec3).x)
      this.cells[key.column + 1].check((value as Vec3).y)
      if (key.type === 'vec3') this.cells[key.column + 2].check((value as Vec3).z)
    }
    return value
  }

  /** -1 without agents. */
  get highestEntity(): number {
    let highest = -1
    for (let slot = 0; slot < this.count; slot++) highest = Math.max(highest, this.entities[slot])
    return highest
  }

  accessTo(variable: Variable): Access {
    let access = this.accesses.get(variable)
    if (!access) this.accesses.set(variable, (access = accessTo(variable, this.cells, this.environment)))
    return access
  }

  turnTo(slot: number): void {
    this.slot.index = slot
    this.entity.index = this.entities[slot]
    this.group.index = this.cells[GROUP_COLUMN].data[slot]
  }

  /**
   * Makes an agent current while `work` runs. A leaf may be the caller, so its own agent is made current again
   * afterwards.
   */
  visit<Result>(slot: number, work: () => Result): Result {
    const outerSlot = this.slot.index
    const outerEntity = this.entity.index
    const outerGroup = this.group.index
    this.turnTo(slot)
    try {
      return work()
    } finally {
      this.slot.index = outerSlot
      this.entity.index = outerEntity
      this.group.index = outerGroup
    }
  }

  /** A copy of the current agent's value. */
  read(key: Variable): unknown {
    return copyOf(key, this.accessTo(key).value)
  }

  /**
   * Halts any agent, even in the middle of another's pass or halt. In a plain store no agent has begun to run, so this
   * does nothing.
   */
  halt(_slot: number): void {}

  /** The current agent's started step in a lane, or -1. */
  startedIn(lane: number): number {
    const { lanes } = this.tables
    const mark = this.cells[lanes.started[lane]].data[this.slot.index]
    return mark === 0 ? -1 : lanes.firstStep[lane] + mark - 1
  }

  /** Returns the new slot, which holds each column's initial value. */
  addRow(): number {
    this.reserve(this.count + 1)
    for (const column of this.owned) this.clear(column, this.count)
    return this.count++
  }

  /** Makes an empty store hold this many rows of initial values. */
  addRows(count: number): void {
    this.reserve(count)
    for (const column of this.owned)
      (this.cells[column].data as unknown[]).fill(this.tables.columns[column].initial, 0, count)
    this.count = count
  }

  /** Clears what an agent's nodes remember, and its status. Its keys stay. */
  forgetRun(slot: number): void {
    const { keyColumns } = this.tables
    for (const column of this.owned) if (column >= STATUS_COLUMN && !keyColumns.has(column)) this.clear(column, slot)
  }

  copyRow(from: ColumnStore, fromSlot: number, slot: number): void {
    this.sleepers.wake(slot)
    for (const column of this.owned) this.cells[column].data[slot] = from.cells[column].data[fromSlot]
  }

  /** Drops the rows from `count` on, and lets go of the strings and objects in them. */
  truncate(count: number): void {
    if (count === 0) this.sleepers.wakeAll()
    else for (let slot = count; slot < this.count; slot++) this.sleepers.wake(slot)
    for (const column of this.owned) {
      const { data } = this.cells[column]
      if (Array.isArray(data)) data.fill(undefined, count, this.count)
    }
    this.count = count
  }

  private findOwned(): void {
    this.owned = [...this.cells.keys()].filter(
      (column) =>
        this.cells[column].cursor === this.slot && (this.hasScheduleColumns || !SCHEDULE_COLUMNS.includes(column)),
    )
  }

  private clear(column: number, slot: number): void {
    this.cells[column].data[slot] = this.tables.columns[column].initial as number
  }

  private reserve(count: number): void {
    if (count <= this.capacity) return
    while (this.capacity < count) this.capacity *= 2
    for (const column of this.owned) {
      this.cells[column].data = resized(this.cells[column].data, this.tables.columns[column], this.capacity)
    }
  }
}
