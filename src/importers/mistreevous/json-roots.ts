import { isRecord, quote } from '../../engine/base/index.ts'
import type { Source } from '../../engine/format/index.ts'
import { Field } from '../field.ts'
import { checkNodeCount, refuse, type Warnings } from '../findings.ts'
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

function asObject(field: Field): Field {
  return isRecord(field.value) ? field : refuse(field, `Expected an object, but found ${quote(field.value)}.`)
}

function readName(owner: Field, name: string): string {
  const field = owner.get(name)
  if (!field.isGiven) refuse(owner, `${quote(name)} is missing.`)
  return typeof field.value === 'string' && field.value !== '' ? field.value : field.refuse('a name in quotes')
}

function warnOfUnread(owner: Field, warnings: Warnings): void {
  for (const field of owner.unread().filter(({ name }) => name !== '$schema'))
    warnings.add(field, `${quote(field.name)} means nothing to Mistreevous here, and is left out.`)
}

function readCall(owner: Field): Call {
  const args = owner
    .get('args')
    .items()
    .map((arg) => {
      const { value } = arg
      const isProperty = isRecord(value) && '$' in value && Object.keys(value).length === 1
      return isProperty ? new Property(readName(arg, '$')) : value
    })
  return { name: readName(owner, 'call'), args, place: owner }
}

function readAttributes(owner: Field, warnings: Warnings): Definition['attributes'] {
  const attributes: Definition['attributes'] = {}
  for (const name of ATTRIBUTES.filter((each) => owner.get(each).isGiven)) {
    const field = asObject(owner.get(name))
    const isGuard = name === 'while' || name === 'until'
    attributes[name] = { ...readCall(field), succeeds: isGuard && Boolean(field.get('succeedOnAbort').value) }
    warnOfUnread(field, warnings)
  }
  return attributes
}

function readRoot(top: Field, warnings: Warnings): Definition {
  let nodeCount = 0

  function read(field: Field, depth: number): Definition {
    const type = checkType(readName(asObject(field), 'type'), depth, field)
    if (type !== 'root' && depth === 0) refuse(field, `A tree begins with a root, not with ${quote(type)}.`)
    checkNodeCount(nodeCount++, top)

    const attributes = readAttributes(field, warnings)
    const node: Definition = { type, numbers: [], attributes, children: [], place: field }
    const numberField = NUMBER_FIELDS[type]
    if (numberField) {
      const numbers = field.get(numberField)
      node.numbers = checkNumbers(type, [numbers.value ?? []].flat(), numbers)
    }
    if (type === 'action' || type === 'condition') node.call = readCall(field)
    else if (type === 'branch') node.name = readName(field, 'ref')
    else if (type === 'root' && field.get('id').isGiven) node.name = readName(field, 'id')

    if (isAmong(COMPOSITES, type)) {
      node.children = field
        .get('children')
        .items()
        .map((child) => read(child, depth + 1))
      checkChildren(node)
    } else if (isAmong(DECORATORS, type)) {
      const child = field.get('child')
      node.children = child.isGiven ? [read(child, depth + 1)] : []
      checkChildren(node)
    }
    warnOfUnread(field, warnings)
    return node
  }

  return read(top, 0)
}

/** The file holds one root, or a list of them. */
export function readJsonRoots(json: unknown, source: Source, warnings: Warnings): Definition[] {
  const file = new Field(json, source)
  return (Array.isArray(json) ? file.items() : [file]).map((root) => readRoot(root, warnings))
}
