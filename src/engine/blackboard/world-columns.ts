import { describeType, sameType } from '../format/read-key.ts'
import { quote } from '../format/wording.ts'
import type { Column, Variable } from '../program/columns.ts'
import type { Tables } from '../program/tables.ts'
import { newArray, resized, type NumberArray } from './cell.ts'
import { checkGroup } from './entities.ts'

/** The columns that all trees of a world have in common by name: shared keys, group keys and semaphores. */
export class WorldColumns {
  private readonly arrays = new Map<string, { column: Column; data: NumberArray }>()
  private readonly declarations = new Map<string, { key: Variable; tree: string }>()
  private groupCapacity = 16

  /** The array for each of a tree's columns that is the world's. The first tree to bring one gives its default. */
  arraysFor(tables: Tables): [column: number, data: NumberArray][] {
    const keys = [...tables.keys.values()].filter((key) => key.scope !== 'agent')
    for (const key of keys) this.checkAgreement(key, tables.name)
    const names = Array.from(tables.named.semaphore, ([name, column]): [string, number] => [
      `semaphore ${name}`,
      column,
    ])
    for (const key of keys) {
      if (!this.declarations.has(key.name)) this.declarations.set(key.name, { key, tree: tables.name })
      for (let part = 0; part < key.width; part++) names.push([`key ${part} ${key.name}`, key.column + part])
    }
    return names.map(([name, index]) => {
      const column = tables.columns[index]
      if (!this.arrays.has(name)) {
        this.arrays.set(name, { column, data: newArray(column, column.scope === 'group' ? this.groupCapacity : 1) })
      }
      return [index, this.arrays.get(name)!.data]
    })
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

  private checkAgreement(key: Variable, tree: string): void {
    const first = this.declarations.get(key.name)
    if (!first || (first.key.scope === key.scope && sameType(first.key, key))) return
    const [here, there] = [key, first.key].map((each) => `${each.scope} ${describeType(each)}`)
    throw new TypeError(
      `The key ${quote(key.name)} is ${here} in the tree ${quote(tree)}, but ${there} in the tree ${quote(first.tree)}.`,
    )
  }
}
