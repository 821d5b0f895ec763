import type { NodeKind } from '../../engine/program/index.ts'
import type { TypeCell } from '../type-cell.ts'
import type { Element } from './xml.ts'

export interface PortModel {
  direction: 'input' | 'output' | 'inout'
  /** As C++ spells it. */
  type?: string
  default?: string
  description?: string
}

/** What a `TreeNodesModel` says of a node or a subtree. */
export interface Model {
  kind?: NodeKind
  description?: string
  ports: Map<string, PortModel>
}

/** The tags that give a node's kind, and leave its type to `ID`. */
export const KINDS = new Map<string, NodeKind>([
  ['Action', 'action'],
  ['Condition', 'condition'],
  ['Decorator', 'decorator'],
  ['Control', 'composite'],
])

export const typeOf = ({ tag, attributes }: Element): string => (KINDS.has(tag) && attributes.get('ID')) || tag

export const isSubtreeTag = (tag: string): boolean => /^subtree(plus)?$/i.test(tag)

const DIRECTIONS = new Map<string, PortModel['direction']>([
  ['input_port', 'input'],
  ['output_port', 'output'],
  ['inout_port', 'inout'],
  ['bidirectional_port', 'inout'],
  // Early Groot's, which has a "label" for a name.
  ['Parameter', 'input'],
])

function readModel({ tag, attributes, children }: Element): Model {
  const model: Model = { kind: KINDS.get(tag), description: attributes.get('description'), ports: new Map() }
  for (const child of children) {
    const [name, direction] = [child.attributes.get('name') ?? child.attributes.get('label'), DIRECTIONS.get(child.tag)]
    if (name && direction) {
      const [type, fallback, description] = ['type', 'default', 'description'].map((each) => child.attributes.get(each))
      model.ports.set(name, { direction, type, default: fallback || undefined, description: child.text || description })
    }
    if (child.tag === 'description') model.description = child.text
    for (const field of child.children) model.description ??= field.attributes.get('description')
  }
  return model
}

export class Models {
  readonly nodes = new Map<string, Model>()
  readonly subtrees = new Map<string, Model>()

  /** Groot repeats a project's models in each of its files, so the first counts. */
  add(list: Element): void {
    for (const element of list.children) {
      const id = element.attributes.get('ID')
      const models = isSubtreeTag(element.tag) ? this.subtrees : this.nodes
      if (id && !models.has(id)) models.set(id, readModel(element))
    }
  }
}

export const isTextType = (type = ''): boolean => /^(std::)?(__cxx11::)?(basic_)?string\b/i.test(type)

/** Editors and bindings give these to a port that takes anything. */
export const isUntyped = (type = ''): boolean => /^(BT::)?(Any\w*|void|)$/.test(type)

/** False if the type is neither a number nor a boolean. */
export function requireType(cell: TypeCell, cppType = ''): boolean {
  const type = cppType.replaceAll('std::', '').trim().toLowerCase()
  if (/^bool(ean)?$/.test(type)) return cell.require('bool')
  if (/^(float(32|64)?|(long )?double)$/.test(type)) return cell.require('f64') && cell.allowFractions()
  if (/^((unsigned )?(short|int)|unsigned|integer|u?int(8|16)(_t)?|int32(_t)?)$/.test(type)) return cell.require('i32')
  return (
    /^(u?int(32|64)(_t)?|size_t|(unsigned )?long( long)?( int)?|chrono::\w+seconds)$/.test(type) && cell.require('f64')
  )
}
