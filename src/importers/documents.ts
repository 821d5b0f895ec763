import { builtInNamed } from '../engine/compiler/index.ts'
import { FORMAT_VERSION, type Document, type DocumentNode, type KeyDeclaration, quote } from '../engine/base/index.ts'
import { checkDepth, refuse } from './findings.ts'
import type { KeySketch, NodeSketch, Place, TreeSketch } from './sketch.ts'

export interface Drawn {
  document: Document
  place: Place
  /** By node id. */
  places: Map<string, Place>
}

const withoutUndefined = <Value extends object>(record: Value): Value =>
  Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined)) as Value

const declarationOf = (key: KeySketch): KeyDeclaration =>
  withoutUndefined({ type: key.cell.type, default: key.default, description: key.description })

/** A node of the user's hides the built-in one of its exact name, which then needs another of its spellings. */
function spellBuiltIn({ type, place }: NodeSketch, ownNames: ReadonlySet<string>): string {
  const spellings = [type, type[0].toUpperCase() + type.slice(1), type.toUpperCase()]
  const free = spellings.find((spelling) => !ownNames.has(spelling))
  return free ?? refuse(place, `The file's own nodes take every spelling of ${quote(type)}. Rename one.`)
}

/** Flattens a sketch, in pre-order. */
export function drawTree(tree: TreeSketch, ownNames: ReadonlySet<string>): Drawn {
  const nodes: DocumentNode[] = []
  const places = new Map<string, Place>()
  const lastNumbers = new Map<string, number>()

  function freeId(wanted: string): string {
    let id = wanted
    let number = lastNumbers.get(wanted) ?? 1
    while (places.has(id)) id = `${wanted}-${++number}`
    lastNumbers.set(wanted, number)
    return id
  }

  function draw(sketch: NodeSketch, depth: number): string {
    const { type, isOwn, label, description, children = [], position, place } = sketch
    checkDepth(depth, place)
    const id = freeId(sketch.id ?? type)
    places.set(id, place)
    const params = withoutUndefined(typeof sketch.params === 'function' ? sketch.params() : (sketch.params ?? {}))
    const node: DocumentNode = withoutUndefined({
      id,
      type: isOwn ? type : spellBuiltIn(sketch, ownNames),
      own: isOwn && builtInNamed(type) ? true : undefined,
      label: label || undefined,
      description: description || undefined,
      params: Object.keys(params).length > 0 ? params : undefined,
      position,
    })
    nodes.push(node)
    if (children.length > 0) node.children = children.map((child) => draw(child, depth + 1))
    return id
  }

  const root = draw(tree.root, 1)
  for (const branch of tree.loose ?? []) draw(branch, 1)
  const keys = Array.from(tree.keys ?? [], (key) => [key.name, declarationOf(key)] as const)
  const document = withoutUndefined({
    version: FORMAT_VERSION,
    name: tree.name,
    description: tree.description || undefined,
    root,
    blackboard: keys.length > 0 ? Object.fromEntries(keys) : undefined,
    nodes,
  })
  return { document, place: tree.place, places }
}
