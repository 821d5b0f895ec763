export const FORMAT_VERSION = 1

export const KEY_TYPES = ['f32', 'f64', 'i32', 'bool', 'enum', 'entity', 'vec2', 'vec3', 'string', 'object'] as const
export const KEY_SCOPES = ['agent', 'group', 'shared'] as const

export type KeyType = (typeof KEY_TYPES)[number]
export type KeyScope = (typeof KEY_SCOPES)[number]

// Types are `string` and `number` rather than literals, so that an imported JSON file fits without a cast.

export interface KeyDeclaration {
  /** f32, f64, i32, bool, enum, entity, vec2, vec3, string or object. */
  type: string
  /** agent (the default), group or shared. */
  scope?: string
  default?: unknown
  /** The names that an enum can hold. */
  values?: readonly string[]
  description?: string
  /** Whether replication sends it to clients. False by default. */
  sync?: boolean
}

export interface DocumentNode {
  id: string
  type: string
  /** True if `type` names one of the game's nodes, although a built-in node has that name too. */
  own?: boolean
  label?: string
  params?: Record<string, unknown>
  children?: readonly string[]
  position?: { x: number; y: number }
}

/** A tree as plain data: configuration only, never running state. */
export interface Document {
  $schema?: string
  version: number
  name: string
  description?: string
  root: string
  blackboard?: Record<string, KeyDeclaration>
  nodes: readonly DocumentNode[]
}

/** What a load takes: a document, or an imported file of version 0. */
export type AnyDocument = Document | { allNodeDataList: unknown } | { AllNodeDataList: unknown }

/** Property names and list indices, from the top of a document down to a value. */
export type Path = readonly (string | number)[]
