import type { Param } from '../definitions/params.ts'
import { quote } from '../format/wording.ts'
import { set } from '../nodes/index.ts'
import type { Call } from '../program/tables.ts'
import type { NodeOrigin } from './lower.ts'
import { isWritten, takesAnyParams } from './read-params.ts'

function writtenBy(param: Param, value: unknown): unknown[] {
  if (value === undefined) return []
  if (param.type === 'list') return (value as unknown[]).flatMap((item) => writtenBy(param.of, item))
  if (param.type === 'record')
    return Object.entries(param.fields).flatMap(([name, field]) => writtenBy(field, (value as Call['params'])[name]))
  return isWritten(param) ? [value] : []
}

/** Game code cannot reach a subtree's private key, so one that no node writes either stays blank for ever. */
export function warnOfUnsuppliedKeys(origins: readonly NodeOrigin[], calls: readonly Call[]): void {
  const unsupplied = [...new Set(origins.map(({ keys }) => keys))].flatMap((keys) => keys.unsupplied())
  // A stand-in does not tell what the real node writes.
  if (unsupplied.length === 0 || calls.some(({ definition }) => takesAnyParams(definition.params))) return
  const written = new Set([
    ...calls.flatMap(({ definition, params }) => writtenBy({ type: 'record', fields: definition.params }, params)),
    ...origins.filter(({ definition }) => definition === set).map(({ params }) => params?.key),
  ])
  for (const { key, report } of unsupplied) {
    if (written.has(key)) continue
    report.warning(
      `The subtree reads its key ${quote(key.name)}, but nothing gives that a value. ` +
        `Pass one in, as with ${quote(key.name)}: { "key": ${quote(key.name)} }.`,
    )
  }
}
