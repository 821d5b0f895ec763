import { blankValue, describeType, widthOf } from '../../base/value-types.ts'
import type { Column } from '../../program/columns.ts'
import type { Tables } from '../../program/tables.ts'
import { carryValues } from './carry-values.ts'
import { newArray, resized, type NumberArray } from './cell.ts'
import { copyRows } from './copy-rows.ts'
import { hasSameDefault } from './declarations.ts'
import { MAX_INDEX } from './entities.ts'

/** A key, a semaphore or a flag. Its default, in `columns`, is state too: it outlasts the tree that declared it. */
export interface WorldValue {
  columns: readonly Column[]
  /** For each column: a row for each group, or just one. */
  arrays: NumberArray[]
}

/** What decides whether a tree's declaration of a key changes values. */
export interface Occasion {
  /** Whether a key's current default is withdrawn, now that the tree that gave it gives none. */
  isWithdrawn: (live: Column) => boolean
  hasMembers: (group: number) => boolean
  /** In a load: the roles of the values that came from the save. */
  loaded: ReadonlySet<string> | undefined
}

export const isWorldColumn = ({ scope }: Column): boolean => scope === 'group' || scope === 'shared'

const typeOf = ({ scope, type = 'i32', values = [] }: Column): string => `${scope} ${describeType({ type, values })}`

const flag = (role: string, scope: Column['scope']): Column[] => [{ role, scope, storage: 'u8', initial: 0 }]

/**
 * A flag that is set where game code has written the blank value into a key with no default yet, so that a later
 * default does not replace it.
 */
const chosenFlag = ({ role, scope }: Column): Column[] => flag(`chosen ${scope} ${role}`, scope)

export function holdsDefault({ columns, arrays }: WorldValue, row: number): boolean {
  for (let part = 0; part < columns.length; part++) {
    const { initial, storage } = columns[part]
    if (!Object.is(arrays[part][row], storage === 'f32' ? Math.fround(initial as number) : initial)) return false
  }
  return true
}

const decidesDefault = (declared: Column, live: WorldValue, { isWithdrawn }: Occasion): boolean =>
  declared.defaultFrom !== undefined || isWithdrawn(live.columns[0])

function resetRow({ columns, arrays }: WorldValue, row: number): void {
  for (let part = 0; part < columns.length; part++) arrays[part][row] = columns[part].initial as number
}

function withoutDefault(columns: readonly Column[]): Column[] {
  const blank = blankValue(columns[0].type!)
  return columns.map((column, part) => ({ ...column, initial: blank[part], defaultFrom: undefined }))
}

/** The columns that all trees of a world have in common by name: shared keys, group keys and semaphores. */
export class WorldColumns {
  /** This list only grows, so a value keeps its index. */
  readonly values: WorldValue[] = []
  /** Called when arrays have been replaced. */
  onReplace = (): void => {}
  private groupCapacity = 16
  private readonly places = new Map<string, number>()
  /** Set for a group whose last member has gone, until its number is used again. */
  private readonly disbanded = this.valueFor(flag('disbanded', 'group'))

  find(role: string): WorldValue | undefined {
    return this.values[this.places.get(role) ?? -1]
  }

  /** The index in `values` of the value with these columns' role. The value is made if there is none. */
  placeFor(columns: readonly Column[]): number {
    const [{ role }] = columns
    if (!this.places.has(role)) this.places.set(role, this.values.push({ columns, arrays: this.arraysOf(columns) }) - 1)
    return this.places.get(role)!
  }

  /** The world's array for each of a tree's group and shared columns, if the world has it with the tree's type. */
  arraysFor({ columns }: Tables): [column: number, data: NumberArray][] {
    return columns.flatMap((column, index): [number, NumberArray][] => {
      const value = isWorldColumn(column) ? this.find(column.role) : undefined
      return value && typeOf(value.columns[0]) === typeOf(column) ? [[index, value.arrays[column.part ?? 0]]] : []
    })
  }

  /** Gives the keys the types and the defaults that they have in a tree. */
  declare(tables: Tables, occasion: Occasion): void {
    for (const [index, first] of tables.columns.entries()) {
      if (!isWorldColumn(first) || first.part) continue
      const columns = tables.columns.slice(index, index + (first.type ? widthOf(first.type) : 1))
      const value = this.valueFor(columns)
      const former = { ...value }
      const isRetyped = typeOf(former.columns[0]) !== typeOf(first)
      if (!isRetyped && !decidesDefault(first, former, occasion)) continue
      if (isRetyped) this.convert(value, columns)
      value.columns = columns
      if (isRetyped || !hasSameDefault(former.columns, columns)) this.spreadDefault(former, value, occasion)
    }
  }

  /** One row of a key as `declare` would leave it, in arrays of its own. */
  preview(columns: readonly Column[], row: number, occasion: Occasion): NumberArray[] {
    const [first] = columns
    const arrays = columns.map((column) => newArray(column, 1))
    const live = this.find(first.role)
    if (live?.columns[0].scope !== first.scope) return arrays
    const isRetyped = typeOf(live.columns[0]) !== typeOf(first)
    if ((isRetyped || decidesDefault(first, live, occasion)) && this.followsDefault(live, occasion)(row)) return arrays
    for (const [part, column] of live.columns.slice(0, columns.length).entries())
      carryValues(column, [live.arrays[part][row]], columns[part], arrays[part], 1)
    return arrays
  }

  /** Call this when game code has written a key. */
  noteWrite(role: string, row: number): void {
    const value = this.find(role)!
    if (value.columns[0].defaultFrom !== undefined) return
    const chosen = chosenFlag(value.columns[0])
    const isBlank = holdsDefault(value, row)
    if (isBlank || this.find(chosen[0].role)) this.valueFor(chosen).arrays[0][row] = Number(isBlank)
  }

  disband(group: number): void {
    this.disbanded.arrays[0][group] = 1
  }

  /**
   * Call this before a group's number is used. If the group had lost all its members, its values are reset to the
   * defaults.
   */
  reuse(group: number): void {
    if (!this.disbanded.arrays[0][group]) return
    for (const value of this.values) if (value.columns[0].scope === 'group') resetRow(value, group)
  }

  makeRoomFor(group: number): void {
    if (group < this.groupCapacity) return
    this.groupCapacity = Math.min(Math.max(group + 1, this.groupCapacity * 2), MAX_INDEX + 1)
    for (const value of this.values) {
      const { columns, arrays } = value
      if (columns[0].scope === 'group')
        value.arrays = arrays.map((data, part) => resized(data, columns[part], this.groupCapacity))
    }
    this.onReplace()
  }

  /** Restores earlier values, by index. A value that did not exist then becomes blank, and has no default. */
  putBack(earlier: readonly (WorldValue | undefined)[]): void {
    for (let place = 0; place < this.values.length; place++) {
      const value = this.values[place]
      const live = value.columns
      const columns = earlier[place]?.columns ?? (live[0].defaultFrom === undefined ? live : withoutDefault(live))
      if (columns[0] !== live[0] && typeOf(columns[0]) !== typeOf(live[0])) this.convert(value, columns)
      value.columns = columns
      for (let part = 0; part < columns.length; part++)
        copyRows(value.arrays[part], earlier[place]?.arrays[part], columns[part])
    }
  }

  private valueFor(columns: readonly Column[]): WorldValue {
    return this.values[this.placeFor(columns)]
  }

  private arraysOf(columns: readonly Column[]): NumberArray[] {
    return columns.map((column) => newArray(column, column.scope === 'group' ? this.groupCapacity : 1))
  }

  /** A key that had another type, before a reload or in a save, is carried over as far as it can be. */
  private convert(value: WorldValue, columns: readonly Column[]): void {
    const arrays = this.arraysOf(columns)
    for (const [part, column] of value.columns.slice(0, columns.length).entries()) {
      if (column.scope === columns[0].scope)
        carryValues(column, value.arrays[part], columns[part], arrays[part], arrays[part].length)
    }
    Object.assign(value, { columns, arrays })
    this.onReplace()
  }

  private spreadDefault(former: WorldValue, value: WorldValue, occasion: Occasion): void {
    if (former.columns[0].scope !== value.columns[0].scope) return
    const follows = this.followsDefault(former, occasion)
    for (let row = 0; row < value.arrays[0].length; row++) if (follows(row)) resetRow(value, row)
    this.chosenIn(former)?.fill(0)
  }

  /**
   * Tells which rows take a new default: those that still hold the former one. A group with members keeps its value, as
   * an agent does, unless there was no default, since it must not matter which tree came first. A load changes nothing
   * that was in use.
   */
  private followsDefault(former: WorldValue, { hasMembers, loaded }: Occasion): (row: number) => boolean {
    const [{ role, scope, defaultFrom }] = former.columns
    const isLoad = loaded?.has(role) ?? false
    const chosen = this.chosenIn(former)
    const isKept = (row: number): boolean =>
      scope === 'shared' ? isLoad : (isLoad || defaultFrom !== undefined) && hasMembers(row)
    return (row) => !chosen?.[row] && !isKept(row) && holdsDefault(former, row)
  }

  private chosenIn({ columns }: WorldValue): Uint8Array | undefined {
    return this.find(chosenFlag(columns[0])[0].role)?.arrays[0] as Uint8Array | undefined
  }
}
