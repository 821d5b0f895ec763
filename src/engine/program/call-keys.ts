import type { Param } from './definitions/params.ts'
import { Variable } from './columns.ts'
import type { Call } from './tables.ts'

interface KeyUse {
  key: Variable
  param: Param
}

function usesIn(value: unknown, param: Param): KeyUse[] {
  if (value instanceof Variable) return [{ key: value, param }]
  if (value === undefined) return []
  if (param.type === 'list') return (value as unknown[]).flatMap((item) => usesIn(item, param.of))
  if (param.type !== 'record') return []
  return Object.entries(param.fields).flatMap(([name, field]) => usesIn((value as Call['params'])[name], field))
}

/** The keys that supply a call's params, at any depth. It does not look into assets, which are the game's objects. */
export const keyUsesOf = ({ definition, params }: Call): KeyUse[] =>
  usesIn(params, { type: 'record', fields: definition.params })
