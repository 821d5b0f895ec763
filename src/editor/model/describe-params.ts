import { isRecord } from '../../engine/base/index.ts'
import { findWord } from '../../engine/format/index.ts'
import type { DocumentNode } from '../../engine/index.ts'

/** These read well without their names, and say most, so they come first. */
const BARE = ['tree', 'when', 'run', 'name', 'message', 'key', 'target', 'seconds']

const isPoint = (value: unknown): boolean =>
  Array.isArray(value) && [2, 3].includes(value.length) && value.every((part) => typeof part === 'number')

function show(value: unknown): string {
  // A box has room for hardly more than one point of a route.
  if (Array.isArray(value) && value.length > 1 && value.every(isPoint)) return `[${value.length} points]`
  if (Array.isArray(value)) return `[${value.map(show).join(', ')}]`
  if (!isRecord(value)) return String(value)
  if (typeof value.key === 'string') return value.key
  const fields = Object.values(value).map(show)
  return fields.length === 1 ? fields[0] : `(${fields.join(', ')})`
}

/** A node's params on one line. */
export function describeParams({ type, own, params = {} }: DocumentNode): string {
  const given = new Map(Object.entries(params).filter(([, value]) => value != null))
  if (!own && findWord(type, ['set']) && given.has('key') && given.has('value'))
    return `${show(params.key)} = ${show(params.value)}`
  const bare = BARE.filter((name) => given.has(name)).map(
    (name) => show(params[name]) + (name === 'seconds' ? ' s' : ''),
  )
  const others = [...given]
    .filter(([name]) => !BARE.includes(name))
    .map(([name, value]) => (show(value) === name ? name : `${name} ${show(value)}`))
  return [...bare, ...others].join(' · ')
}
