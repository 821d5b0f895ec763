import { acceptsKey, isWritten, KEY_TYPES_FOR, type BuiltInParam } from '../../../../engine/compiler/index.ts'
import { KEY_TYPES, type KeyType, sameType, type ValueType } from '../../../../engine/base/index.ts'
import type { KeyDeclaration } from '../../../../engine/index.ts'
import { partsOf } from './value-shape.ts'

/** Which keys can stand somewhere, and what a new one would be. */
export interface KeyFit {
  types: readonly KeyType[]
  /** For a new enum key. */
  values?: readonly string[]
  takes?: (key: ValueType) => boolean
}

/** A param, with what the editor knows of it beyond its description. */
export type Spec = BuiltInParam & {
  keys?: KeyFit
  placeholder?: string
  /** For a list with an entry for each child. */
  itemLabels?: readonly string[]
  /** For a list whose entries must differ: one that it lacks, if there is any. */
  nextItem?: (items: readonly unknown[]) => unknown
  /** The words to offer in an expression that gives an enum's value. */
  words?: readonly string[]
  /** Values to offer. Others can be typed too. */
  suggestions?: readonly string[]
  /** A vector that is no place in the level, so a click in the game cannot give it. */
  isRelative?: boolean
}

export interface FieldChange {
  gesture?: string
  /** A key to declare in the same command. */
  newKey?: readonly [name: string, key: KeyDeclaration]
}

/** An undefined value is left out of the file. */
export type OnChange = (value: unknown, change?: FieldChange) => void

export const defaultOf = (spec: Spec): unknown => ('default' in spec ? spec.default : undefined)

export const needsKey = (spec: Spec): boolean => isWritten(spec) || ['key', 'entity', 'object'].includes(spec.type)

/** Undefined if only a literal will do. The first type suits the `literal` that a new key would replace. */
export function keyFitOf(spec: Spec, literal?: unknown): KeyFit | undefined {
  if (spec.type === 'key') return spec.keys ?? { types: KEY_TYPES }
  if (!acceptsKey(spec)) return undefined
  if (spec.type === 'point' && partsOf(literal, [2])) return { types: ['vec2', 'vec3'] }
  if (spec.keys || spec.type !== 'enum') return spec.keys ?? { types: KEY_TYPES_FOR[spec.type]! }
  const takes = ({ values }: ValueType): boolean =>
    values.every((word) => spec.values.includes(word)) && (!isWritten(spec) || values.length === spec.values.length)
  return { types: ['enum'], values: spec.values, takes }
}

const PARAM_TYPES = { f32: 'number', f64: 'number', i32: 'integer', bool: 'boolean' } as const

/** The param that takes a key's values, or a key of just that type. */
export function specFor(held: ValueType, fields: object = {}): Spec {
  const { type, values } = held
  const keys: KeyFit = { types: [type], values, takes: (key) => sameType(key, held) }
  const paramType = type in PARAM_TYPES ? PARAM_TYPES[type as keyof typeof PARAM_TYPES] : type
  return { type: paramType, values, keys, ...fields } as Spec
}

/** The simplest literal, as for a list's new entry. An empty name stands for a key that is yet to be chosen. */
export function blankOf(spec: Spec): unknown {
  if (needsKey(spec)) return spec.type === 'key' ? '' : { key: '' }
  if (defaultOf(spec) !== undefined) return defaultOf(spec)
  switch (spec.type) {
    case 'number':
    case 'integer':
      return Math.min(spec.max ?? Infinity, Math.max(spec.min ?? 0, 0))
    case 'boolean':
      return false
    case 'enum':
      return spec.values[0] ?? ''
    case 'vec2':
    case 'point':
      return [0, 0]
    case 'vec3':
      return [0, 0, 0]
    case 'list':
      return []
    case 'record':
      return Object.fromEntries(
        Object.entries(spec.fields).flatMap(([name, field]) =>
          field.optional || defaultOf(field) !== undefined ? [] : [[name, blankOf(field)]],
        ),
      )
    case 'expression':
      return spec.result === 'number' ? 1 : ''
    default:
      return ''
  }
}
