import { type Path, isRecord, quote } from '../../engine/base/index.ts'
import type { Source } from '../../engine/format/index.ts'
import { checkNodeCount, refuse, type Warnings } from '../findings.ts'
import type { Place } from '../sketch.ts'
import {
  ATTRIBUTES,
  checkChildren,
  checkNumbers,
  checkType,
  COMPOSITES,
  DECORATORS,
  isAmong,
  NUMBER_FIELDS,
  Property,
  type Call,
  type Definition,
} from './definition.ts'

/** An object of the file, which knows the fields that nobody has asked for. */
class Fields {
  readonly place: Place
  private readonly record: Record<string, unknown>
  private readonly asked = new Set(['$schema'])

  constructor(
    raw: unknown,
    private readonly source: Source,
    private readonly path: Path,
  ) {
    this.place = { source, at: path }
    this.record = isRecord(raw) ? raw : refuse(this.place, `Expected an object, but found ${quote(raw)}.`)
  }

  placeOf(...parts: Path): Place {
    return { source: this.source, at: [...this.path, ...parts] }
  }

  inner(raw: unknown, ...parts: Path): Fields {
    return new Fields(raw, this.source, [...this.path, ...parts])
  }

  get(name: string): unknown {
    this.asked.add(name)
    return this.record[name] ?? undefined
  }

  name(field: string): string {
    const value = this.get(field)
    if (value === undefined) refuse(this.place, `${quote(field)} is missing.`)
    if (typeof value === 'string' && value !== '') return value
    return refuse(this.placeOf(field), `${quote(field)} must be a name in quotes, not ${quote(value)}.`)
  }

  list(field: string): unknown[] {
    const value = this.get(field) ?? []
    if (Array.isArray(value)) return value
    return refuse(this.placeOf(field), `${quote(field)} must be a list, not ${quote(value)}.`)
  }

  warnOfUnread(warnings: Warnings): void {
    for (const name of Object.keys(this.record).filter((each) => !this.asked.has(each)))
      warnings.add(this.placeOf(name), `${quote(name)} means nothing to Mistreevous here, and is left out.`)
  }
}

function readCall(fields: Fields): Call {
  const args = fields.list('args').map((arg, index) => {
    const isProperty = isRecord(arg) && '$' in arg && Object.keys(arg).length === 1
    return isProperty ? new Property(fields.inner(arg, 'args', index).name('$')) : arg
  })
  return { name: fields.name('call'), args, place: fields.place }
}

function readAttributes(owner: Fields, warnings: Warnings): Definition['attributes'] {
  const attributes: Definition['attributes'] = {}
  for (const name of ATTRIBUTES.filter((each) => owner.get(each) !== undefined)) {
    const fields = owner.inner(owner.get(name), name)
    const isGuard = name === 'while' || name === 'until'
    attributes[name] = { ...readCall(fields), succeeds: isGuard && Boolean(fields.get('succeedOnAbort')) }
    fields.warnOfUnread(warnings)
  }
  return attributes
}

function readRoot(top: Fields, warnings: Warnings): Definition {
  let nodeCount = 0

  function read(fields: Fields, depth: number): Definition {
    const { place } = fields
    const type = checkType(fields.name('type'), depth, place)
    if (type !== 'root' && depth === 0) refuse(place, `A tree begins with a root, not with ${quote(type)}.`)
    checkNodeCount(nodeCount++, top.place)

    const node: Definition = { type, numbers: [], attributes: readAttributes(fields, warnings), children: [], place }
    const numberField = NUMBER_FIELDS[type]
    if (numberField)
      node.numbers = checkNumbers(type, [fields.get(numberField) ?? []].flat(), fields.placeOf(numberField))
    if (type === 'action' || type === 'condition') node.call = readCall(fields)
    else if (type === 'branch') node.name = fields.name('ref')
    else if (type === 'root' && fields.get('id') !== undefined) node.name = fields.name('id')

    if (isAmong(COMPOSITES, type)) {
      node.children = fields.list('children').map((raw, index) => read(fields.inner(raw, 'children', index), depth + 1))
      checkChildren(node)
    } else if (isAmong(DECORATORS, type)) {
      const child = fields.get('child')
      node.children = child === undefined ? [] : [read(fields.inner(child, 'child'), depth + 1)]
      checkChildren(node)
    }
    fields.warnOfUnread(warnings)
    return node
  }

  return read(top, 0)
}

/** The file holds one root, or a list of them. */
export const readJsonRoots = (json: unknown, source: Source, warnings: Warnings): Definition[] =>
  Array.isArray(json)
    ? json.map((raw, index) => readRoot(new Fields(raw, source, [index]), warnings))
    : [readRoot(new Fields(json, source, []), warnings)]
