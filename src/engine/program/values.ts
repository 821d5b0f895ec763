/** `kind` is what the node's param declares, such as "sound". */
export type ResolveAsset = (id: string, kind: string | undefined) => unknown

export const assetKey = (id: string, kind: string | undefined): string => JSON.stringify([id, kind])

/** A param's value or a column's initial value, in a form that JSON keeps. Null stands for undefined. */
export type PlainValue =
  | null
  | boolean
  | number
  | string
  /** NaN, an infinity or -0. */
  | readonly ['number', string]
  /** An index into the program's variables. */
  | readonly ['variable', number]
  | readonly ['asset', readonly [id: string, kind?: string]]
  | readonly ['vector' | 'list', readonly PlainValue[]]
  | readonly ['record', readonly (readonly [string, PlainValue])[]]
