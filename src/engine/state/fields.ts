import { copyRows } from '../runtime/blackboard/copy-rows.ts'
import { isRecord } from '../base/json.ts'
import { quote } from '../base/wording.ts'
import { isTypedArray, type TypedArray } from './typed-array.ts'
import { CompactArray, unpacked, type Kept } from './packed/compact-array.ts'
import { packList, unpackList, UNSET } from './plain-list.ts'

/** A `record` is a field only while it is empty. */
export type FieldKind = 'number' | 'typed' | 'list' | 'record'

/** The location of some numbers in one of the game's objects. Saves hold these. */
export interface Field {
  path: readonly string[]
  kind: FieldKind
}

export type Owner = Record<string, unknown>

const DEEPEST = 9
const NOTHING = new Float64Array(0)

export const isOwner = (value: unknown): value is Owner => isRecord(value) && !ArrayBuffer.isView(value)

export function countKeys(owner: Owner): number {
  let count = 0
  for (const key in owner) if (Object.hasOwn(owner, key)) count++
  return count
}

/** Undefined for an object that holds fields, and for what cannot be included. */
export function kindOf(value: unknown): FieldKind | undefined {
  if (typeof value === 'number') return 'number'
  if (isTypedArray(value)) return 'typed'
  if (Array.isArray(value)) return 'list'
  const isPlain = isOwner(value) && (Object.getPrototypeOf(value) ?? Object.prototype) === Object.prototype
  return isPlain && countKeys(value) === 0 ? 'record' : undefined
}

/** The value at the first `length` keys of a path. */
export function valueAt(root: object, path: readonly string[], length = path.length): unknown {
  let value: unknown = root
  for (let depth = 0; depth < length; depth++)
    value = isOwner(value) && Object.hasOwn(value, path[depth]) ? value[path[depth]] : undefined
  return value
}

/** The numbers and arrays of numbers at a path and below it. `visit` is called for each object on the way. */
export function fieldsAt(root: object, path: readonly string[], visit?: (path: readonly string[]) => void): Field[] {
  const value = valueAt(root, path)
  const kind = kindOf(value)
  if (kind) return [{ path, kind }]
  if (!isOwner(value) || countKeys(value) === 0 || path.length > DEEPEST)
    throw new TypeError(
      `Only numbers and arrays of them can be included, but ${quote(path.join('.'))} is ${quote(value)}.`,
    )
  visit?.(path)
  return Object.keys(value).flatMap((key) => fieldsAt(root, [...path, key], visit))
}

/** A field as a typed array. `buffer` is the last call's result, for reuse. */
export function readField(root: object, { path, kind }: Field, buffer: TypedArray | undefined): TypedArray {
  const value = valueAt(root, path)
  if (kind === 'number') return (buffer ?? new Float64Array(1)).fill(value as number)
  if (kind === 'list') return packList(value as unknown[], path)
  return kind === 'typed' ? (value as TypedArray) : NOTHING
}

/** The first row that `target` cannot hold, or -1. A float may be rounded to a narrower one, as it would be in play. */
export function firstMisfit(values: ArrayLike<number>, target: TypedArray): number {
  const probe = new (target.constructor as Float64ArrayConstructor)(new ArrayBuffer(target.BYTES_PER_ELEMENT))
  for (let row = 0; row < values.length; row++) {
    const value = (probe[0] = values[row] === UNSET ? 0 : values[row])
    const kept =
      target instanceof Float32Array ? Number.isFinite(probe[0]) === Number.isFinite(value) : probe[0] === value
    if (!kept && !(target instanceof Float64Array)) return row
  }
  return -1
}

/** Throws if the values would not be the same once they are in that array. */
export function checkNumbersFit(kept: Kept, target: TypedArray, path: readonly string[]): void {
  if (kept instanceof CompactArray && kept.type === target[Symbol.toStringTag]) return
  const values = unpacked(kept)
  const row = values[Symbol.toStringTag] === target[Symbol.toStringTag] ? -1 : firstMisfit(values, target)
  if (row < 0) return
  throw new RangeError(
    `${quote(path.join('.'))} is of the type ${target[Symbol.toStringTag]}, which cannot hold the ${values[row]} ` +
      `that was saved at index ${row}.`,
  )
}

function newValue(kind: FieldKind, values: Kept): unknown {
  if (kind === 'typed') return unpacked(values).slice()
  return kind === 'list' ? [] : {}
}

/**
 * Creates the field if it is missing or of another kind. An existing array is written in place, since others may hold
 * it.
 */
export function writeField(root: object, { path, kind }: Field, values: Kept): void {
  let owner = root as Owner
  for (let depth = 0; depth < path.length - 1; depth++) {
    if (!Object.hasOwn(owner, path[depth]) || !isOwner(owner[path[depth]])) define(owner, path[depth], {})
    owner = owner[path[depth]] as Owner
  }
  const key = path[path.length - 1]
  const isThere = Object.hasOwn(owner, key)
  if (kind === 'number') {
    // A getter without a setter is derived from other fields, and is skipped.
    if (isThere) Reflect.set(owner, key, unpacked(values)[0])
    else define(owner, key, unpacked(values)[0])
    return
  }
  const fits = kind === 'record' ? isOwner(owner[key]) : Array.isArray(owner[key]) || isTypedArray(owner[key])
  if (!isThere || !fits) define(owner, key, newValue(kind, values))
  const target = owner[key]
  if (Array.isArray(target)) unpackList(target, values)
  else if (isTypedArray(target)) writeRows(target, kind === 'list' ? unpacked(values).map(withoutUnset) : values)
}

/** Rows that the values lack become 0. */
export function writeRows(target: TypedArray, values: Kept): void {
  if (!(values instanceof CompactArray)) return copyRows(target, values)
  values.unpackInto(target)
  if (target.length > values.length) target.fill(0, values.length)
}

const withoutUnset = (value: number): number => (value === UNSET ? 0 : value)

/** Not an assignment, since a key in a save may be `__proto__`. */
function define(owner: Owner, key: string, value: unknown): void {
  Object.defineProperty(owner, key, { value, writable: true, enumerable: true, configurable: true })
}
