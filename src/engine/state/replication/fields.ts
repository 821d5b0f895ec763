import { MAX_INDEX } from '../../runtime/blackboard/entities.ts'
import { NO_ENTITY, type ValueType } from '../../base/value-types.ts'
import { unzigzag, zigzag, type ByteReader, type ByteWriter } from './bytes.ts'
import { refuseMalformed } from './replication-error.ts'

export type Value = number | string

/** What a client knows of an agent, of a group or of the world: a value for each field. */
export type Row = Value[]

/** One value on the wire. A vector has a field for each axis, so an axis that stays the same costs nothing. */
export interface Field<Held extends Value = Value> {
  blank: Held
  write(writer: ByteWriter, value: Held): void
  read(reader: ByteReader): Held
}

const F32: Field<number> = { blank: 0, write: (writer, value) => writer.f32(value), read: (reader) => reader.f32() }
const F64: Field<number> = { blank: 0, write: (writer, value) => writer.f64(value), read: (reader) => reader.f64() }
const TEXT: Field<string> = { blank: '', write: (writer, value) => writer.text(value), read: (reader) => reader.text() }

const I32: Field<number> = {
  blank: 0,
  write: (writer, value) => writer.uint(zigzag(value)),
  read: (reader) => unzigzag(reader.uint()),
}

const range = (least: number, most: number): Field<number> => ({
  blank: least,
  write: (writer, value) => writer.uint(value - least),
  read: (reader) => reader.uint(most - least) + least,
})

/** Any id but -1, which stands for none. One with a version may be below 0. */
const ENTITY: Field<number> = {
  blank: NO_ENTITY,
  write: (writer, value) => writer.uint((value + 1) >>> 0),
  read: (reader) => (reader.uint() - 1) | 0,
}

export const groupField = (): Field => range(0, MAX_INDEX)

/** A path is its tips: the active nodes with no active child. Each is a code unit, so that paths compare as strings. */
export const pathField = (nodeCount: number): Field<string> => ({
  ...TEXT,
  read(reader) {
    const tips = reader.text()
    for (let index = 0; index < tips.length; index++)
      if (tips.charCodeAt(index) >= nodeCount) refuseMalformed('a path in it leads to no node')
    return tips
  },
})

export function fieldsOf({ type, values }: ValueType): Field[] {
  switch (type) {
    case 'f32':
      return [F32]
    case 'vec2':
      return [F32, F32]
    case 'vec3':
      return [F32, F32, F32]
    case 'f64':
      return [F64]
    case 'i32':
      return [I32]
    case 'bool':
      return [range(0, 1)]
    case 'enum':
      // One past the last stands for anything else that a bound array may hold.
      return [range(0, values.length)]
    case 'entity':
      return [ENTITY]
    default:
      return [TEXT]
  }
}

/** A key's value as game code sees it, from its fields, which begin at `at`. */
export function valueIn(row: Readonly<Row>, at: number, { type, values }: ValueType): unknown {
  switch (type) {
    case 'vec2':
      return { x: row[at], y: row[at + 1] }
    case 'vec3':
      return { x: row[at], y: row[at + 1], z: row[at + 2] }
    case 'bool':
      return row[at] === 1
    case 'enum':
      return values[row[at] as number]
    case 'entity':
      return row[at] === NO_ENTITY ? undefined : row[at]
    default:
      return row[at]
  }
}

export const blankRow = (fields: readonly Field[]): Row => fields.map((field) => field.blank)

export function hasChanges(known: Readonly<Row>, now: Readonly<Row>): boolean {
  for (let index = 0; index < known.length; index++) if (!Object.is(known[index], now[index])) return true
  return false
}

/** For each eight fields, a byte that marks the changed ones, and then their values. Brings `known` up to date. */
export function writeChanges(writer: ByteWriter, fields: readonly Field[], known: Row, now: Readonly<Row>): void {
  for (let index = 0, maskAt = 0; index < fields.length; index++) {
    if (index % 8 === 0) {
      maskAt = writer.length
      writer.byte(0)
    }
    if (Object.is(known[index], now[index])) continue
    writer.bytes[maskAt] |= 1 << (index % 8)
    fields[index].write(writer, (known[index] = now[index]))
  }
}

/** Returns a new row, since the rest of the message may yet be refused. */
export function readChanges(reader: ByteReader, fields: readonly Field[], known: Readonly<Row> | undefined): Row {
  let mask = 0
  const row = fields.map((field, index) => {
    if (index % 8 === 0) mask = reader.byte()
    const isChanged = mask & 1
    mask >>= 1
    return isChanged ? field.read(reader) : (known?.[index] ?? field.blank)
  })
  return mask === 0 ? row : refuseMalformed('it changes a key that its tree does not have')
}
