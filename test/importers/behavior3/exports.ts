import { importChecked, mainOf, outline } from '../../support/imports.ts'

/** `node(name, properties?, ...children)`. `fields` among the properties are the node's own, such as its title. */
export function node(name, ...rest) {
  const { fields, ...properties } = rest[0] && !rest[0].isNode ? rest.shift() : {}
  return { isNode: true, name, properties, fields, children: rest }
}

const DECORATORS = /^(Inverter|Limiter|MaxTime|Repeat)/

/** A tree as the editor exports it. Ids count from n0, in pre-order. */
export function treeOf(root, { loose = [], ...fields } = {}) {
  const nodes = {}
  function add({ name, properties, children, fields: own }) {
    const id = `n${Object.keys(nodes).length}`
    nodes[id] = { id, name, properties }
    const ids = children.map(add)
    Object.assign(nodes[id], DECORATORS.test(name) ? { child: ids[0] } : ids.length > 0 && { children: ids }, own)
    return id
  }
  const rootId = add(root)
  loose.forEach(add)
  return { title: 'Main', root: rootId, nodes, ...fields }
}

export const textOf = (json) => JSON.stringify(json, undefined, 2)
export const imported = (json) => importChecked(textOf(json), { fileName: 'export.json' })
export const outlineOf = (json) => outline(mainOf(imported(json)))
export const messagesOf = (json) => imported(json).warnings.map(({ message }) => message)
