import { quote } from '../base/wording.ts'
import type { TypedArray } from './parts.ts'

/** Stands for an entry that was never set. Saves hold it, so never change it. Any array but a Float64Array reads it as 0. */
export const UNSET = 1.0823e-300

/** A plain array of numbers, as a typed one. Returns `copy` if that is of the right length. */
export function packList(
  list: readonly unknown[],
  copy: Float64Array | undefined,
  path: readonly string[],
): Float64Array {
  const packed = copy?.length === list.length ? copy : new Float64Array(list.length)
  for (let row = 0; row < list.length; row++) {
    const value = list[row]
    if (typeof value === 'number') packed[row] = value
    else if (value === undefined) packed[row] = UNSET
    else
      throw new TypeError(`Only numbers can be included, but ${quote(`${path.join('.')}[${row}]`)} is ${quote(value)}.`)
  }
  return packed
}

export function unpackList(list: unknown[], packed: TypedArray): void {
  list.length = packed.length
  for (let row = 0; row < packed.length; row++) {
    if (packed[row] !== UNSET) list[row] = packed[row]
    // A hole stays one, so that V8 keeps the array's floats unboxed.
    else if (list[row] !== undefined) Reflect.deleteProperty(list, row)
  }
}
