import { isRecord } from '../../base/json.ts'
import { readText, refuse } from '../scalars.ts'
import { quote } from '../../base/wording.ts'
import type { Field } from './field.ts'

export type Parameters = Map<string, Field>

type Pair = [name: Field, value: Field]

const EXPECTED = 'an object, or a list of { "key": …, "value": … }'

function pairsInList(list: Field): Pair[] {
  return list.items(EXPECTED).flatMap((item): Pair[] => {
    const pair: Pair = [item.find('key', 'name'), item.find('value')]
    if (pair[1].value === undefined) return refuse(item.value, 'a pair with "key" and "value"', item.report) ?? []
    for (const other of item.othersThan(...pair)) other.leaveOver()
    return [pair]
  })
}

function pairsInColumns(keys: Field, values: Field): Pair[] {
  const [names, given] = [keys.items('a list'), values.items('a list')]
  if (names.length === given.length) return names.map((name, index) => [name, given[index]])
  return values.report.error(`${quote(keys.name)} and ${quote(values.name)} must be equally long.`) ?? []
}

function byName(pairs: readonly Pair[]): Parameters {
  const parameters: Parameters = new Map()
  for (const [key, value] of pairs) {
    const name = readText(key.value, key.report)
    if (name === undefined) continue
    if (parameters.has(name)) key.report.error(`${quote(name)} is given twice. Remove one.`)
    parameters.set(name, value)
  }
  return parameters
}

/** JsonUtility cannot write a dictionary, so projects also use a list of pairs, or a list of keys beside one of values. */
export function readParameters(field: Field): Parameters {
  if (field.value == null) return new Map()
  if (field.isList || !isRecord(field.value)) return byName(pairsInList(field))
  const entries = field.entries()
  const [keys, values] = [/^(m?_)?keys$/i, /^(m?_)?values$/i].map((pattern) =>
    entries.find((entry) => pattern.test(entry.name) && entry.isList),
  )
  if (keys && values && entries.length === 2) return byName(pairsInColumns(keys, values))
  return new Map(entries.map((entry) => [entry.name, entry]))
}
