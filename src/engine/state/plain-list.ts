import { quote } from '../base/wording.ts'
import { CompactArray, type Kept } from './packed/compact-array.ts'

/** Stands for an entry that was never set. Saves hold it, so never change it. Any array but a Float64Array reads it as 0. */
export const UNSET = 1.0823e-300

const BUFFERS = new WeakMap<readonly unknown[], Float64Array>()

/** One for each list, which all snapshots share. */
function bufferFor(list: readonly unknown[], length: number): Float64Array {
  let buffer = BUFFERS.get(list)
  if (buffer?.length !== length) BUFFERS.set(list, (buffer = new Float64Array(length)))
  return buffer
}

/** A plain array of numbers, as a typed one. The result is valid until the list is next packed or unpacked. */
export function packList(list: readonly unknown[], path: readonly string[]): Float64Array {
  const packed = bufferFor(list, list.length)
  for (let row = 0; row < list.length; row++) {
    const value = list[row]
    if (typeof value === 'number') packed[row] = value
    else if (value === undefined) packed[row] = UNSET
    else
      throw new TypeError(`Only numbers can be included, but ${quote(`${path.join('.')}[${row}]`)} is ${quote(value)}.`)
  }
  return packed
}

export function unpackList(list: unknown[], kept: Kept): void {
  const packed = kept instanceof CompactArray ? kept.unpackInto(bufferFor(list, kept.length)) : kept
  list.length = packed.length
  for (let row = 0; row < packed.length; row++) {
    if (packed[row] !== UNSET) list[row] = packed[row]
    // A hole stays a hole, so that V8 keeps the array's floats unboxed.
    else if (list[row] !== undefined) Reflect.deleteProperty(list, row)
  }
}
