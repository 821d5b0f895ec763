import type { KeyType } from '../../base/document.ts'
import type { Vec2, Vec3 } from '../../base/vectors.ts'

interface ParamOptions {
  description?: string
  /** The file may leave it out, and the node then gets undefined. A param with a default may always be left out. */
  optional?: boolean
}

interface KeyableOptions extends ParamOptions {
  /** The file must name a blackboard key, and the node may assign to it. */
  write?: boolean
  /** The file must give a literal, not a key. */
  literal?: boolean
}

export interface NumberParam extends KeyableOptions {
  type: 'number' | 'integer'
  default?: number | string
  /** Limits on a literal. A key's value is not checked. */
  min?: number
  max?: number
  /** Words that may stand in place of a number. */
  or?: readonly string[]
}

/** The declaration of one of a node's params. Plain data, so that tools can show it. */
export type Param =
  | NumberParam
  | (KeyableOptions & { type: 'boolean'; default?: boolean })
  | (KeyableOptions & { type: 'enum'; values: readonly string[]; default?: string })
  | (KeyableOptions & { type: 'vec2'; default?: Vec2 })
  | (KeyableOptions & { type: 'vec3'; default?: Vec3 })
  | (KeyableOptions & { type: 'point'; default?: Vec2 | Vec3 })
  | (KeyableOptions & { type: 'string'; default?: string })
  | (ParamOptions & { type: 'entity' | 'object'; write?: boolean })
  | (ParamOptions & { type: 'asset'; kind?: string; default?: string })
  | (ParamOptions & { type: 'list'; of: Param; default?: readonly unknown[] })
  | (ParamOptions & { type: 'record'; fields: Params })

export type Params = Readonly<Record<string, Param>>

export const isVector = ({ type }: { type: string }): boolean => type === 'vec2' || type === 'vec3' || type === 'point'

interface Vectors {
  vec2: Vec2
  vec3: Vec3
  /** Its `z` is NaN if the literal or the key has only two axes. */
  point: Vec3
}

type ValueOf<P> = P extends { type: 'number' | 'integer' }
  ? number | (P extends { or: readonly (infer Word)[] } ? Word : never)
  : P extends { type: 'boolean' }
    ? boolean
    : P extends { type: 'enum'; values: readonly (infer Word)[] }
      ? Word
      : P extends { type: 'string' }
        ? string
        : P extends { type: keyof Vectors; write: true }
          ? Vectors[P['type']]
          : P extends { type: keyof Vectors }
            ? Readonly<Vectors[P['type']]>
            : P extends { type: 'entity' }
              ? number | undefined
              : P extends { type: 'list'; of: infer Item }
                ? readonly ValueOf<Item>[]
                : P extends { type: 'record'; fields: infer Fields }
                  ? ParamValues<Fields>
                  : unknown

type Given<P> = ValueOf<P> | (P extends { default: unknown } ? never : P extends { optional: true } ? undefined : never)

/** The `params` that a node's functions get. */
export type ParamValues<P> = {
  readonly [Name in keyof P as P[Name] extends { write: true } ? never : Name]: Given<P[Name]>
} & { -readonly [Name in keyof P as P[Name] extends { write: true } ? Name : never]: Given<P[Name]> }

/** What each type of key holds in game code. An entity reads as undefined when it is empty or its target is gone. */
export interface KeyValues {
  f32: number
  f64: number
  i32: number
  bool: boolean
  enum: string
  entity: number | undefined
  vec2: Vec2
  vec3: Vec3
  string: string
  object: unknown
}

/**
 * A node's per-agent fields. They start at zero or empty, and last for the agent's life, so reset any that should not
 * in `start`. A `child` is the index of one of the node's children, and follows that child when a reload moves it.
 */
export type State = Readonly<Record<string, Exclude<KeyType, 'enum'> | 'child'>>

export type StateValues<S extends State> = { -readonly [Name in keyof S]: (KeyValues & { child: number })[S[Name]] }
