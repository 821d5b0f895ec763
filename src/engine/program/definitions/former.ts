import { isRecord } from '../../base/json.ts'
import { quote, suggestion } from '../../base/wording.ts'
import type { Params } from './params.ts'

type WrittenParams = Readonly<Record<string, unknown>>

/** The names that old files use for a node and its params. */
export interface Former {
  formerNames?: readonly string[]
  /**
   * For each param that is gone: its new name, or a function from its value in the file to the params that replace it.
   * No current param may have one of these names, so a file is never converted twice.
   */
  formerParams?: Readonly<Record<string, string | ((value: unknown, params: WrittenParams) => WrittenParams)>>
  /** For a former name that expressions call: the params that its arguments stood for, in order. */
  formerArguments?: Readonly<Record<string, readonly string[]>>
}

const isNameList = (names: unknown): boolean =>
  Array.isArray(names) && names.every((name) => typeof name === 'string' && name !== '')

export function checkFormer(former: Former, params: Params): Required<Former> {
  const { formerNames = [], formerParams = {}, formerArguments = {} } = former
  if (!isNameList(formerNames)) throw new TypeError('"formerNames" must be a list of names.')
  if (!isRecord(formerParams) || !isRecord(formerArguments))
    throw new TypeError('"formerParams" and "formerArguments" must be objects.')
  for (const [name, successor] of Object.entries(formerParams)) {
    const what = `The former param ${quote(name)}`
    if (Object.hasOwn(params, name))
      throw new TypeError(`${what} is still a param. One that changes its meaning needs a new name.`)
    if (typeof successor === 'function' || Object.hasOwn(params, successor)) continue
    const mend = suggestion(String(successor), Object.keys(params))
    throw new TypeError(`${what} needs a function or a param's name, not ${quote(successor)}.${mend}`)
  }
  for (const [name, order] of Object.entries(formerArguments)) {
    const isKnown = (param: string): boolean => Object.hasOwn(params, param) || Object.hasOwn(formerParams, param)
    if (formerNames.includes(name) && isNameList(order) && order.every(isKnown)) continue
    throw new TypeError(`In "formerArguments", ${quote(name)} must be a former name, and list params or former params.`)
  }
  return { formerNames, formerParams, formerArguments }
}
