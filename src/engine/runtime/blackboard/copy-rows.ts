import type { NumberArray } from './cell.ts'

// Whole arrays are copied, spare rows and all, since a view of the rows in use would allocate.

/** Returns the copy, which is the old one if that is of the right kind and size. */
export function copyInto<Data extends NumberArray>(copy: NumberArray | undefined, data: Data): Data {
  if (copy?.length !== data.length || copy.constructor !== data.constructor) {
    // The `slice` of Node's Buffer copies nothing.
    return (Array.isArray(data) ? data.slice() : Uint8Array.prototype.slice.call(data)) as NumberArray as Data
  }
  copyRows(copy, data)
  return copy as Data
}

const ZEROS = { initial: 0 }

/** Rows that the source lacks get the column's initial value, which is read only then, since V8 boxes it. */
export function copyRows(
  target: NumberArray,
  source: NumberArray | undefined,
  column: { initial: unknown } = ZEROS,
): void {
  if (Array.isArray(source)) for (let row = 0; row < source.length; row++) target[row] = source[row] as number
  else if (source) (target as Float64Array).set(source)
  if (source?.length !== target.length) (target as unknown[]).fill(column.initial, source?.length ?? 0)
}
