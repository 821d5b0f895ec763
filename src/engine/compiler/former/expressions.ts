import { MAX_EXPRESSION_LENGTH } from '../../format/limits.ts'
import type { Reporter } from '../../format/reporter.ts'
import type { Catalog } from '../catalog.ts'
import { migrateArguments } from './arguments.ts'

// Parsed syntax has no positions, and all but the calls must stay as it was written.
const TOKEN = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[\w$.\u0080-\uffff]+(?:\s*\()?|./gs

interface OpenCall {
  /** The name, if there is one, and the parenthesis. */
  opening: string
  args: string[]
}

function closeCall({ opening, args }: OpenCall, catalog: Catalog, report: Reporter): string {
  const name = opening.slice(0, -1).trimEnd()
  const successor = catalog.successorOf(name)
  const definition = successor === undefined ? undefined : catalog.findRegistered(successor)
  if (definition?.kind !== 'condition' && definition?.kind !== 'service') return `${opening}${args.join(',')})`
  const given = args.join('').trim() === '' ? [] : args.map((text) => text.trim())
  return `${successor}(${migrateArguments(name, given, definition, report)?.join(', ') ?? args.join(',')})`
}

/** An expression with today's names in its calls. A malformed one comes back as it is, for the compiler to refuse. */
export function migrateExpression(text: string, catalog: Catalog, report: Reporter): string {
  if (text.length > MAX_EXPRESSION_LENGTH) return text
  const open: OpenCall[] = [{ opening: '', args: [''] }]
  for (const [token] of text.matchAll(TOKEN)) {
    if (token.endsWith('(')) open.push({ opening: token, args: [''] })
    else if (token === ',') open.at(-1)!.args.push('')
    else {
      const written = token === ')' && open.length > 1 ? closeCall(open.pop()!, catalog, report) : token
      const { args } = open.at(-1)!
      args[args.length - 1] += written
    }
  }
  return open.length === 1 ? open[0].args.join(',') : text
}

/** A service can be named without parentheses. */
export function migrateServiceCall(text: string, catalog: Catalog, report: Reporter): string {
  return catalog.successorOf(text.trim()) ?? migrateExpression(text, catalog, report)
}
