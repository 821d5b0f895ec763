import type { NodeDefinition } from '../../program/definitions/definition.ts'
import { isRecord } from '../../base/json.ts'
import type { Reporter } from '../../format/reporter.ts'
import { messageOf, quote } from '../../base/wording.ts'

type Written = Readonly<Record<string, unknown>>

export interface CurrentParams {
  params: Written
  /** For each param, the param in the file that it came from. */
  origins: ReadonlyMap<string, string>
}

function isJson(value: unknown): boolean {
  if (typeof value === 'object') return value === null || Object.values(value).every(isJson)
  return typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)
}

function successorsOf(name: string, given: Written, definition: NodeDefinition<never>, report: Reporter): Written {
  const successor = definition.formerParams[name]
  if (typeof successor === 'string') return { [successor]: given[name] }
  const refuse = (fault: string): Written =>
    report.error(`The former param ${quote(name)} cannot be converted: ${fault}`) ?? {}
  let result: unknown
  try {
    // A copy, since the document may be the game's own object, and is read again on a reload.
    const copy = structuredClone(given)
    result = successor(copy[name], copy)
  } catch (error) {
    return refuse(messageOf(error))
  }
  if (!isRecord(result) || result instanceof Promise)
    return refuse(`its function must return an object of params, not ${quote(result)}.`)
  for (const [param, value] of Object.entries(result)) {
    if (!Object.hasOwn(definition.params, param)) return refuse(`its function gave ${quote(param)}, which is no param.`)
    if (value !== undefined && !isJson(value)) return refuse(`its function gave ${quote(value)} for ${quote(param)}.`)
  }
  return result
}

/** Replaces a node's former params by today's. Undefined if it has none. */
export function migrateParams(
  given: Written,
  definition: NodeDefinition<never>,
  report: Reporter,
): CurrentParams | undefined {
  const isFormer = (name: string): boolean => Object.hasOwn(definition.formerParams, name)
  if (!Object.keys(given).some(isFormer)) return undefined
  const params = new Map<string, unknown>()
  const origins = new Map<string, string>()
  for (const [name, value] of Object.entries(given)) {
    if (value == null) continue
    const successors = isFormer(name) ? successorsOf(name, given, definition, report.at(name)) : { [name]: value }
    for (const [param, current] of Object.entries(successors)) {
      if (current === undefined) continue
      if (origins.has(param))
        report.at(name).error(`${quote(origins.get(param))} and ${quote(name)} both set ${quote(param)}. Remove one.`)
      params.set(param, current)
      origins.set(param, name)
    }
  }
  return { params: Object.fromEntries(params), origins }
}
