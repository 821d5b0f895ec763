import type { KeyType } from '../format/document.ts'
import { blankValue, type Key, type ValueType } from '../format/read-key.ts'

export const ARRAY_TYPES = { u8: Uint8Array, i32: Int32Array, f32: Float32Array, f64: Float64Array }

export type Storage = keyof typeof ARRAY_TYPES

/** `shared` and `scratch` columns have one row. Scratch holds a value only within one step, so it is not state. */
export type ColumnScope = 'agent' | 'shared' | 'scratch'

export interface Column {
  storage: Storage
  scope: ColumnScope
  initial: number
}

// Every tree's first columns.
export const ENTITY_COLUMN = 0
export const STATUS_COLUMN = 1
export const RANDOM_COLUMN = 2

/** A typed value that lives in neighbouring columns: a blackboard key, or a field of a node's state. */
export class Variable implements ValueType {
  constructor(
    readonly name: string,
    readonly type: KeyType,
    readonly values: readonly string[],
    readonly scope: ColumnScope,
    readonly column: number,
  ) {}

  get width(): number {
    return blankValue(this.type).length
  }
}

function storageOf({ type, values }: ValueType): Storage {
  if (type === 'f32' || type === 'f64') return type
  if (type === 'vec2' || type === 'vec3') return 'f32'
  if (type === 'bool') return 'u8'
  return type === 'enum' ? storageForCount(values.length - 1) : 'i32'
}

export const storageForCount = (most: number): Storage => (most <= 0xff ? 'u8' : 'i32')

/** Hands out the columns of one tree. */
export class ColumnList {
  readonly all: Column[] = []

  constructor() {
    this.add('i32')
    this.add('u8')
    this.add('i32')
  }

  add(storage: Storage, initial = 0, scope: ColumnScope = 'agent'): number {
    return this.all.push({ storage, scope, initial }) - 1
  }

  addVariable(name: string, key: Omit<Key, 'scope'>, scope: ColumnScope): Variable {
    const variable = new Variable(name, key.type, key.values, scope, this.all.length)
    for (const initial of key.initial) this.add(storageOf(key), initial, scope)
    return variable
  }
}
