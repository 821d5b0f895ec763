import { describeType, sameType } from '../format/read-key.ts'
import { quote } from '../format/wording.ts'
import { ARRAY_TYPES, type Variable } from '../program/columns.ts'
import type { Tables } from '../program/tables.ts'
import type { NumberArray } from './cell.ts'

/** A world's shared keys. Trees that declare the same name share it, and the first to be used gives the default. */
export class SharedKeys {
  private readonly byName = new Map<string, { key: Variable; tree: string; arrays: NumberArray[] }>()

  arraysOf(key: Variable, tables: Tables): NumberArray[] {
    let entry = this.byName.get(key.name)
    if (!entry) {
      const columns = tables.columns.slice(key.column, key.column + key.width)
      entry = {
        key,
        tree: tables.name,
        arrays: columns.map(({ storage, initial }) => ARRAY_TYPES[storage].of(initial)),
      }
      this.byName.set(key.name, entry)
    }
    if (sameType(entry.key, key)) return entry.arrays
    throw new TypeError(
      `The shared key ${quote(key.name)} is ${describeType(key)} in the tree ${quote(tables.name)}, ` +
        `but ${describeType(entry.key)} in the tree ${quote(entry.tree)}.`,
    )
  }
}
