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

export const worldName = ({ role, part = 0 }: Meaning): string => `${part} ${role}`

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
    return worldColumnsOf(tables).map(([index, column]) => {
      const name = worldName(column)
      if (!this.arrays.has(name)) {
        this.arrays.set(name, { column, data: newArray(column, column.scope === 'group' ? this.groupCapacity : 1) })
      }
      return [index, this.arrays.get(name)!.data]
    })
  }

  /** Makes the keys those of these trees. A value whose type has changed is carried over if it can be. */
  redeclare(trees: readonly Tables[]): void {
    this.declarations = agreedDeclarations(trees)
    for (const [, column] of trees.flatMap(worldColumnsOf)) {
      const former = this.arrays.get(worldName(column))
      if (!former || (former.column.scope === column.scope && typeOf(former.column) === typeOf(column))) continue
      const data = newArray(column, column.scope === 'group' ? this.groupCapacity : 1)
      if (former.column.scope === column.scope) carryValues(former.column, former.data, column, data, data.length)
      this.arrays.set(worldName(column), { column, data })
    }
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
