import { isRecord } from '../../engine/base/index.ts'
import { findWord } from '../../engine/format/index.ts'
import type { DocumentNode } from '../../engine/index.ts'

/** These read well without their names, and say most, so they come first. */
const BARE = ['tree', 'when', 'run', 'name', 'message', 'key', 'target', 'seconds']

function show(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(show).join(', ')}]`
  if (!isRecord(value)) return String(value)
  return typeof value.key === 'string' ? value.key : `(${Object.values(value).map(show).join(', ')})`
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
