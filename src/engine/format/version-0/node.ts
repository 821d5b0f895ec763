import type { Path } from '../../base/document.ts'
import { isRecord } from '../../base/json.ts'
import { LEFTOVERS, type Migrated } from '../migration.ts'
import { readId, readNumber, refuse } from '../scalars.ts'
import { quote } from '../../base/wording.ts'
import { findBuiltIn, take, type BuiltIn, type Converted } from './built-ins.ts'
import { Field, isAmong, type Leftovers } from './field.ts'
import { locateLeftover, otherFields } from './other-fields.ts'
import { readParameters, type Parameters } from './parameters.ts'

const VERSION_1 = { reserved: ['id', 'type', 'params', 'children', 'position'], texts: ['label'] }

/** `ActionNode:PlayAnimation`, or just `Action`, which leaves the name to a parameter. */
const KIND_AND_NAME = /^(action|condition|decorator|composite)(?:node)?\s*(?::(.*))?$/i

function readName({ value, report }: Field, example: string): string {
  const name = typeof value === 'string' ? value.trim() : ''
  return name || (refuse(value, `a name such as ${quote(example)}`, report) ?? '')
}

function readType(nodeType: Field, parameters: Parameters): BuiltIn & { from: Field } {
  const written = readName(nodeType, 'Selector')
  const [, kind, suffix]: (string | undefined)[] = KIND_AND_NAME.exec(written) ?? []
  if (!kind) return { type: written, ...findBuiltIn(written), from: nodeType }
  const parameter = `${kind[0].toUpperCase()}${kind.slice(1).toLowerCase()}Name`
  const from = suffix?.trim() ? nodeType : take(parameters, parameter)
  if (!from) nodeType.report.error(`${quote(written)} needs the parameter ${quote(parameter)}, to say which it is.`)
  const type = suffix?.trim() || (from ? readName(from, 'PlayAnimation') : '')
  // A leaf that is named this way is the game's own, even if it is called Wait.
  const builtIn = isAmong(kind, ['action', 'condition']) ? undefined : findBuiltIn(type)
  return { type, ...builtIn, from: from ?? nodeType }
}

function readPosition(position: Field): { x: unknown; y: unknown } | undefined {
  if (position.value == null) return undefined
  if (!isRecord(position.value)) return refuse(position.value, '{ "x": 0, "y": 0 }', position.report)
  const axes = [position.find('x'), position.find('y')]
  for (const other of position.othersThan(...axes)) other.leaveOver()
  // Serializers can be set to leave zeros out.
  const [x, y] = axes.map(({ value, report }) => readNumber(value ?? 0, {}, report))
  return { x, y }
}

function convertParams({ convert }: BuiltIn, parameters: Parameters): Map<string, Converted> {
  const params = new Map<string, Converted>()
  for (const [name, converted] of Object.entries(convert?.(parameters) ?? {}))
    if (converted) params.set(name, converted)
  for (const [name, from] of parameters) {
    if (params.has(name)) from.report.error(`${quote(name)} is also set by another parameter. Remove one.`)
    params.set(name, { from, value: from.plain() })
  }
  return params
}

/** Converts an entry of `allNodeDataList`. The paths of its `locate` begin at the node. */
export function convertNode(entry: Field): Migrated | undefined {
  if (!isRecord(entry.value)) return refuse(entry.value, 'a node with "guid" and "nodeType"', entry.report)
  const guid = entry.find('guid')
  const id = readId(guid.value, guid.report)
  if (id === undefined) return undefined
  const leftovers: Leftovers = new Map()
  const node = new Field(entry.value, [], entry.report.aboutNode(id), leftovers)
  const known = ['nodeType', 'parameters', 'childrenGuids', 'editorPosition'].map((name) => node.find(name))
  const [nodeType, parameters, childrenGuids, editorPosition] = known

  const given = readParameters(parameters)
  const kind = readType(nodeType, given)
  const params = convertParams(kind, given)
  const children = childrenGuids.value == null ? [] : childrenGuids.items('a list of guids')
  const position = readPosition(editorPosition)
  const document = {
    id,
    type: (children.length === 0 && kind.leafType) || kind.type,
    ...(params.size > 0 && { params: Object.fromEntries(Array.from(params, ([name, { value }]) => [name, value])) }),
    ...(children.length > 0 && { children: children.map(({ value, report }) => readId(value, report)) }),
    ...(position && { position }),
    ...otherFields(node.othersThan(guid, ...known), VERSION_1, leftovers),
  }

  function locate(path: Path): Path {
    const [field, member, ...rest] = path
    if (field === 'id') return [guid.name]
    if (field === 'type') return kind.from.path
    if (field === 'children') return (children[member as number] ?? childrenGuids).path
    if (field === LEFTOVERS) return locateLeftover(leftovers, path.slice(1))
    if (field !== 'params') return path
    const from = params.get(member as string)?.from
    return from ? from.locate(rest) : parameters.path
  }
  return { document, locate }
}
