import { quote } from '../base/wording.ts'
import { set } from './nodes/index.ts'
import { keyUsesOf } from '../program/call-keys.ts'
import type { Call } from '../program/tables.ts'
import type { NodeOrigin } from './lower.ts'
import { isWritten, takesAnyParams } from './read-params.ts'

/** Game code cannot reach a subtree's private key, so if no node writes it either, it stays blank for ever. */
export function warnOfUnsuppliedKeys(origins: readonly NodeOrigin[], calls: readonly Call[]): void {
  const unsupplied = [...new Set(origins.map(({ keys }) => keys))].flatMap((keys) => keys.unsupplied())
  // A stand-in does not tell what the real node writes.
  if (unsupplied.length === 0 || calls.some(({ definition }) => takesAnyParams(definition.params))) return
  const written = new Set([
    ...calls.flatMap(keyUsesOf).flatMap(({ key, param }) => (isWritten(param) ? key : [])),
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
