import type { NodeDefinition } from '../../program/definitions/definition.ts'
import { parseSyntax } from '../expressions/syntax.ts'
import type { Reporter } from '../../format/reporter.ts'
import { countOf, quote } from '../../base/wording.ts'
import { referencedKey } from '../key-scope.ts'
import { migrateParams } from './params.ts'

/** An argument as a file would write it in `params`. Undefined for one that is computed. */
function asParam(text: string): unknown {
  if (text !== '' && Number.isFinite(Number(text))) return Number(text)
  try {
    const syntax = parseSyntax(text)
    return syntax.type === 'Literal' ? syntax.value : syntax.type === 'Identifier' ? { key: syntax.name } : undefined
  } catch {
    return undefined
  }
}

const asArgument = (value: unknown): string | undefined =>
  referencedKey(value) ?? (typeof value === 'object' ? undefined : JSON.stringify(value))

/** The arguments of a call by a former name, as today's node takes them. Undefined if they need no change. */
export function migrateArguments(
  name: string,
  args: readonly string[],
  definition: NodeDefinition<never>,
  report: Reporter,
): string[] | undefined {
  const { formerArguments, formerParams, params } = definition
  const refuse = (fault: string): undefined => report.error(`The call of ${name}() cannot be converted: ${fault}`)
  const isConverted = (param: string): boolean =>
    Object.hasOwn(formerParams, param) && typeof formerParams[param] === 'function'
  if (!Object.hasOwn(formerArguments, name)) {
    if (args.length === 0 || !Object.keys(formerParams).some(isConverted)) return undefined
    return refuse('its params have changed, so the node must say in "formerArguments" what the arguments were.')
  }
  const order = formerArguments[name].slice(0, args.length)
  if (args.length > order.length) return refuse(`it took ${countOf(order.length, 'argument')}.`)
  const computed = args.find((text, index) => isConverted(order[index]) && asParam(text) === undefined)
  if (computed !== undefined) return refuse(`${quote(computed)} is computed. Rewrite the call for today's params.`)

  // A computed argument travels as a key of that name, which is written back as it was.
  const given = Object.fromEntries(args.map((text, index) => [order[index], asParam(text) ?? { key: text }]))
  const current = migrateParams(given, definition, report)?.params ?? given
  const declared = Object.entries(params)
  const count = declared.findLastIndex(([param]) => Object.hasOwn(current, param)) + 1
  const written = declared
    .slice(0, count)
    .map(([param, description]) => asArgument(current[param] ?? Reflect.get(description, 'default')))
  const gap = written.indexOf(undefined)
  return gap < 0
    ? (written as string[])
    : refuse(`it has no value for ${quote(declared[gap][0])} that a call can hold.`)
}
