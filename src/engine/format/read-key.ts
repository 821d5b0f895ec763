import { blankValue, I32_RANGE, type Key, type Stored, type ValueType } from '../base/value-types.ts'
import { KEY_SCOPES, KEY_TYPES } from '../base/document.ts'
import { isRecord } from '../base/json.ts'
import type { Reporter } from './reporter.ts'
import { readBoolean, readNumber, readText, readVector, readWord, refuse } from './scalars.ts'
import { quote } from '../base/wording.ts'

/** A literal from a file, as what a key's columns hold. */
export function readKeyValue(raw: unknown, { type, values }: ValueType, report: Reporter): Stored[] | undefined {
  const one = (value: number | boolean | undefined): number[] | undefined =>
    value === undefined ? undefined : [Number(value)]
  switch (type) {
    case 'f32':
    case 'f64':
      return one(readNumber(raw, {}, report))
    case 'i32':
      return one(readNumber(raw, I32_RANGE, report))
    case 'bool':
      return one(readBoolean(raw, report))
    case 'enum': {
      const word = readWord(raw, values, report)
      return word === undefined ? undefined : [values.indexOf(word)]
    }
    case 'vec2':
      return readVector(raw, [2], report)
    case 'vec3':
      return readVector(raw, [3], report)
    case 'string': {
      const text = readText(raw, report)
      return text === undefined ? undefined : [text]
    }
    case 'object':
      return report.error('An object key starts empty. Set it from game code.')
    case 'entity':
      return report.error('An entity key starts empty, since ids differ from run to run. Set it from game code.')
  }
}

function readEnumValues(raw: unknown, report: Reporter): string[] | undefined {
  if (!Array.isArray(raw) || raw.length === 0 || !raw.every((value) => typeof value === 'string')) {
    return report.error(`An enum needs "values": a list of one or more names, such as ["calm", "angry"].`)
  }
  return new Set(raw).size === raw.length ? raw : report.error(`${quote(report.name)} holds a name twice.`)
}

export function readKey(raw: unknown, report: Reporter): Key | undefined {
  if (!isRecord(raw)) return refuse(raw, 'a declaration such as { "type": "f32" }', report)
  const type = readWord(raw.type, KEY_TYPES, report.at('type'))
  const scope = readWord(raw.scope ?? 'agent', KEY_SCOPES, report.at('scope')) ?? 'agent'
  const values = type === 'enum' ? readEnumValues(raw.values, report.at('values')) : []
  if (type === undefined || values === undefined) return undefined
  const given = raw.default == null ? undefined : readKeyValue(raw.default, { type, values }, report.at('default'))
  const sync = readBoolean(raw.sync ?? false, report.at('sync'))
  if (sync && type === 'object')
    report.at('sync').error('An object key cannot be synced. Put what clients need in keys of other types.')
  return { type, values, scope, initial: given ?? blankValue(type), sync }
}
