import { referencedKey } from '../../../../engine/compiler/index.ts'
import { isRecord, AXES } from '../../../../engine/base/index.ts'
import { AXIS_COUNTS } from '../../../../engine/format/index.ts'
import type { Spec } from './spec.ts'

export type Amount = number | string | undefined

/** The parts of `[1, 2]` or `{ "x": 1, "y": 2 }`, if it is a vector of one of those sizes. */
export function partsOf(value: unknown, sizes: readonly number[]): Amount[] | undefined {
  if (typeof value !== 'object' || value === null) return undefined
  const size = Object.keys(value).length
  if (!sizes.includes(size)) return undefined
  const parts = AXES.slice(0, size).map((axis, at): unknown => Reflect.get(value, Array.isArray(value) ? at : axis))
  return parts.every((part) => typeof part === 'number' || typeof part === 'string') ? parts : undefined
}

/** Whether the spec's own control can show this value. Any other is shown as JSON, so that it is never lost. */
export function hasShape(spec: Spec, value: unknown): boolean {
  if (value === undefined) return true
  switch (spec.type) {
    case 'number':
    case 'integer':
      return typeof value === 'number' || typeof value === 'string'
    case 'boolean':
      return typeof value === 'boolean' || typeof value === 'string'
    case 'vec2':
    case 'vec3':
    case 'point':
      return partsOf(value, AXIS_COUNTS[spec.type]) !== undefined
    case 'expression':
    case 'call':
      return typeof value !== 'object' || referencedKey(value) !== undefined
    case 'list':
      return Array.isArray(value)
    case 'record':
      return isRecord(value)
    default:
      return typeof value === 'string' && spec.type !== 'scalar'
  }
}
