import { isRecord } from '../format/json.ts'
import { AXES } from '../format/scalars.ts'
import { quote } from '../format/wording.ts'
import type { Variable } from '../program/columns.ts'
import { isNumberArray, type NumberArray } from './cell.ts'

/** The game's own storage for a key, indexed by entity id: an array, or for a vector an array for each axis. */
export type Binding = NumberArray | unknown[] | { x: NumberArray; y: NumberArray; z?: NumberArray }

export type Bindings = Readonly<Record<string, Binding>>

/** The arrays that stand in for a key's columns. */
export function arraysOf(binding: Binding, key: Variable): NumberArray[] {
  const refuse = (reason: string): never => {
    throw new TypeError(`The key ${quote(key.name)} cannot be bound: ${reason}.`)
  }
  if (key.scope !== 'agent') refuse(`its scope is "${key.scope}", and a bound array has a value for each entity`)
  if (key.type === 'entity') refuse('an array of ids cannot tell when a target is gone')
  if ((key.type === 'string' || key.type === 'object') && !Array.isArray(binding)) refuse('it needs a plain array')
  if (key.width === 1) {
    return isNumberArray(binding) ? [binding] : refuse(`it needs an array of numbers, not ${quote(binding)}`)
  }
  const axes = AXES.slice(0, key.width)
  const arrays = axes.map((axis): unknown => (isRecord(binding) ? binding[axis] : undefined))
  return arrays.every(isNumberArray) ? arrays : refuse(`a ${key.type} needs { ${axes.join(', ')} }, each an array`)
}

/** Past its end a typed array reads as undefined and ignores writes, which would only show as odd behaviour. */
export function checkReach(name: string, data: NumberArray, eid: number): void {
  if (eid < data.length || Array.isArray(data)) return
  throw new RangeError(
    `The array bound to ${quote(name)} has ${data.length} entries, too few for entity ${eid}. Bind a longer one.`,
  )
}
