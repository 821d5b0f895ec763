import type { FunctionName } from '../expressions/functions.ts'
import type { KeyScope, KeyType } from '../../base/document.ts'
import type { Vec2, Vec3 } from '../../base/vectors.ts'

// The types that make a wrong param or key a compile error. `Keys` is a blackboard's declarations, and `Callable` the
// names of the game's conditions and services.

export type Declarations = Readonly<
  Record<
    string,
    {
      type: KeyType
      scope?: KeyScope
      default?: unknown
      values?: readonly string[]
      description?: string
      sync?: boolean
    }
  >
>

type KeyOfType<Keys, Type> = { [Name in keyof Keys]: Keys[Name] extends { type: Type } ? Name : never }[keyof Keys]

interface Forms {
  number: { literal: number; keys: 'f32' | 'f64' | 'i32' }
  integer: { literal: number; keys: 'i32' }
  boolean: { literal: boolean; keys: 'bool' }
  enum: { literal: never; keys: 'enum' }
  string: { literal: string; keys: 'string' | 'enum' }
  vec2: { literal: Vec2 | readonly [number, number]; keys: 'vec2' }
  vec3: { literal: Vec3 | readonly [number, number, number]; keys: 'vec3' }
  point: { literal: Forms['vec2' | 'vec3']['literal']; keys: 'vec2' | 'vec3' }
  entity: { literal: never; keys: 'entity' }
  object: { literal: never; keys: 'object' }
  asset: { literal: string; keys: never }
  call: { literal: string; keys: never }
  scalar: { literal: string | number | boolean; keys: never }
  expression: { literal: string | number | boolean; keys: KeyType }
}

type Words<P> = P extends { values: readonly (infer Word)[] } | { or: readonly (infer Word)[] } ? Word : never

type Input<P, Keys> = P extends { type: 'list'; of: infer Item }
  ? readonly Input<Item, Keys>[]
  : P extends { type: 'record'; fields: infer Fields }
    ? Inputs<Fields, Keys>
    : P extends { type: infer Type extends keyof Forms }
      ? | (P extends { write: true } ? never : Forms[Type]['literal'] | Words<P>)
        | (P extends { literal: true } ? never : { key: KeyOfType<Keys, Forms[Type]['keys']> })
      : keyof Keys

type Omittable = { optional: true } | { default: unknown }

/** The params that a document may give a node. */
export type Inputs<P, Keys> = {
  [Name in keyof P as P[Name] extends Omittable ? never : Name]: Input<P[Name], Keys>
} & {
  [Name in keyof P as P[Name] extends Omittable ? Name : never]?: Input<P[Name], Keys>
}

type Separator = ' ' | '\n' | '(' | ')' | ',' | '+' | '-' | '*' | '/' | '%' | '<' | '>' | '=' | '!' | '&' | '|'
type Quote = "'" | '"'

type Unknown<Word, Known> = Word extends Known | '' | `${number}${string}`
  ? never
  : Word extends `${infer Key}.${string}`
    ? Unknown<Key, Known>
    : Word

/** The names in an expression that are not known, a character at a time. */
type UnknownNames<Text, Known, Word extends string = '', Found = never> = Text extends `${infer Next}${infer Rest}`
  ? Next extends Quote
    ? UnknownNames<Rest extends `${string}${Next}${infer After}` ? After : '', Known, '', Found>
    : Next extends Separator
      ? UnknownNames<Rest, Known, '', Found | Unknown<Word, Known>>
      : UnknownNames<Rest, Known, `${Word}${Next}`, Found>
  : Found | Unknown<Word, Known>

type CheckedText<Text, Known> = [UnknownNames<Text, Known>] extends [never]
  ? Text
  : `unknown name: ${UnknownNames<Text, Known> & string}`

type CheckedValue<Given, P, Known> = P extends { type: 'expression' | 'call' }
  ? CheckedText<Given, Known>
  : P extends { type: 'list'; of: infer Item }
    ? { [Index in keyof Given]: CheckedValue<Given[Index], Item, Known> }
    : P extends { type: 'record'; fields: infer Fields }
      ? { [Name in keyof Given]: Name extends keyof Fields ? Given[Name] : never }
      : Given

/** The same as `Given`, unless it has a param that does not exist or an expression with an unknown name. */
export type Checked<Given, P, Keys, Callable> = {
  [Name in keyof Given]: Name extends keyof P
    ? CheckedValue<Given[Name], P[Name], keyof Keys | Callable | FunctionName | 'true' | 'false'>
    : `unknown param: ${Name & string}`
}
