import type { KeyScope, KeyType } from '../../base/document.ts'
import { isRecord } from '../../base/json.ts'
import { fitsI32 } from '../../base/value-types.ts'
import { AXES, copyOf } from '../../base/vectors.ts'
import { quote, suggestion } from '../../base/wording.ts'
import type { Variable } from '../../program/columns.ts'
import type { Tables } from '../../program/tables.ts'
import { checkEntityId } from './entities.ts'
import type { EntityIds } from './entity-ids.ts'

// Checks on the names and values that game code gives for keys.

export function findKey({ name: tree, keys }: Tables, name: string, scope: KeyScope, type?: KeyType): Variable {
  const key = keys.get(name)
  if (!key) throw new Error(`The tree ${quote(tree)} has no key ${quote(name)}.${suggestion(name, keys.keys())}`)
  if (key.scope === scope && (type === undefined || key.type === type)) return key
  const fault =
    key.scope === scope ? `is ${key.type}, not ${type}` : `has the scope "${key.scope}". Use ${key.scope}Key`
  throw new TypeError(`The key ${quote(name)} of the tree ${quote(tree)} ${fault}.`)
}

export function indexInEnum({ name, values }: Variable, value: unknown): number {
  const index = values.indexOf(value as string)
  if (index >= 0) return index
  throw new RangeError(`${quote(name)} has no value ${quote(value)}.${suggestion(String(value), values)}`)
}

const isNumber = (value: unknown): value is number => typeof value === 'number' && !Number.isNaN(value)

function fits(key: Variable, value: unknown, ids: EntityIds): boolean {
  switch (key.type) {
    case 'f32':
    case 'f64':
      return isNumber(value)
    case 'i32':
      return isNumber(value) && fitsI32(value)
    case 'bool':
      return typeof value === 'boolean'
    case 'string':
      return typeof value === 'string'
    case 'enum':
      return indexInEnum(key, value) >= 0
    case 'entity':
      if (value !== undefined) checkEntityId(ids.indexOf(value as number))
      return true
    case 'object':
      return true
    default:
      return isRecord(value) && isNumber(value.x) && isNumber(value.y) && (key.width === 2 || isNumber(value.z))
  }
}

/** A value that can be stored in the key without fail, whichever agent is current by then. */
export function checkedValue(key: Variable, value: unknown, ids: EntityIds): unknown {
  if (fits(key, value, ids)) return copyOf(key, value)
  const shape = key.type.startsWith('vec') ? ` It takes { ${AXES.slice(0, key.width).join(', ')} }, each a number.` : ''
  throw new TypeError(`The key ${quote(key.name)} is ${key.type}, and cannot hold ${quote(value)}.${shape}`)
}
