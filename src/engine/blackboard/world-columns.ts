import { describeType, sameType } from '../format/read-key.ts'
import { quote } from '../format/wording.ts'
import type { Column, Meaning, Variable } from '../program/columns.ts'
import type { Tables } from '../program/tables.ts'
import { carryValues } from './carry-values.ts'
import { newArray, resized, type NumberArray } from './cell.ts'
import { checkGroup } from './entities.ts'

type Declarations = Map<string, { key: Variable; tree: string }>

function declare(tables: Tables, declarations: Declarations): Declarations {
  for (const key of tables.keys.values()) {
    if (key.scope === 'agent') continue
    const first = declarations.get(key.name) ?? { key, tree: tables.name }
    declarations.set(key.name, first)
    if (first.key.scope === key.scope && sameType(first.key, key)) continue
    const [here, there] = [key, first.key].map((each) => `${each.scope} ${describeType(each)}`)
    throw new TypeError(
      `The key ${quote(key.name)} is ${here} in the tree ${quote(tables.name)}, but ${there} in the tree ${quote(first.tree)}.`,
    )
  }
  return declarations
}

/** Throws if the trees cannot run in one world. */
export const agreedDeclarations = (trees: readonly Tables[]): Declarations =>
  trees.reduce((declarations, tables) => declare(tables, declarations), new Map() as Declarations)

const worldName = ({ role, part = 0 }: Meaning): string => `${part} ${role}`

const typeOf = ({ type = 'i32', values = [] }: Meaning): string => describeType({ type, values })

const worldColumnsOf = ({ columns }: Tables): [number, Column][] =>
  [...columns.entries()].filter(([, { scope }]) => scope === 'group' || scope === 'shared')

/** The columns that all trees of a world have in common by name: shared keys, group keys and semaphores. */
export class WorldColumns {
  /** By `worldName`. */
  readonly arrays = new Map<string, { column: Column; data: NumberArray }>()
  private declarations: Declarations = new Map()
  groupCapacity = 16

  /** The array for each of a tree's columns that is the world's. The first tree to bring one gives its default. */
  arraysFor(tables: Tables): [column: number, data: NumberArray][] {
    this.declarations = declare(tables, new Map(this.declarations))
    return worldColumnsOf(tables).map(([index, column]) => [index, this.arrayFor(column)])
  }

  /** Makes the keys those of these trees. */
  redeclare(trees: readonly Tables[]): void {
    this.declarations = agreedDeclarations(trees)
    for (const [, column] of trees.flatMap(worldColumnsOf)) this.arrayFor(column)
  }

  /** Takes a saved column in. If no tree has declared it yet, it is kept for one that will. */
  adopt(column: Column, values: NumberArray): void {
    const isDeclared = [...this.declarations.keys()].some((name) => column.role === `key ${name}`)
    if (!isDeclared) this.arrayFor(column)
    const entry = this.arrays.get(worldName(column))
    if (entry?.column.scope === column.scope) carryValues(column, values, entry.column, entry.data, values.length)
  }

  /** One that had another type, before a reload or in a save, is carried over if it can be. */
  private arrayFor(column: Column): NumberArray {
    const former = this.arrays.get(worldName(column))
    const isSameScope = former?.column.scope === column.scope
    if (isSameScope && typeOf(former.column) === typeOf(column)) return former.data
    const data = newArray(column, column.scope === 'group' ? this.groupCapacity : 1)
    if (isSameScope) carryValues(former.column, former.data, column, data, data.length)
    this.arrays.set(worldName(column), { column, data })
    return data
  }

  /** True if the arrays had to be replaced. */
  makeRoomFor(group: number): boolean {
    checkGroup(group)
    if (group < this.groupCapacity) return false
    this.groupCapacity = Math.max(group + 1, this.groupCapacity * 2)
    for (const entry of this.arrays.values()) {
      if (entry.column.scope === 'group') entry.data = resized(entry.data, entry.column, this.groupCapacity)
    }
    return true
  }
}
