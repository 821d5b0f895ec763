import { isRecord, type Vec2, quote, suggestion } from '../../engine/base/index.ts'
import { checkNodeCount, refuse, type Warnings } from '../findings.ts'
import { Spelled } from '../own/literals.ts'
import type { Field } from '../field.ts'

/** A node as behavior3's editor has it. */
export interface Block {
  id: string
  name: string
  title: string
  description: string
  /** Only later editors write it on each node. */
  category: string
  properties: Map<string, Field>
  children: Block[]
  position?: Vec2
  place: Field
}

export interface Blocks {
  all: Block[]
  root?: Block
  /** Those that are nobody's child. */
  tops: Block[]
}

export function numberIn({ value }: Field): number | undefined {
  const meant = typeof value === 'string' ? new Spelled(value).value : value
  return typeof meant === 'number' && Number.isFinite(meant) ? meant : undefined
}

export const categoryOf = (node: Field): string => node.get('category').text().trim().toLowerCase()

export function nameOf(node: Field): string {
  if (!isRecord(node.value)) node.refuse('a node, with a "name"')
  return node.get('name').text().trim() || node.get('name').refuse('the name of a kind of node')
}

/** Version 0.1 gave a node its `parameters`, and later ones its `properties`. Many files have both. */
export function propertiesOf(owner: Field, warnings: Warnings): Map<string, Field> {
  const properties = new Map<string, Field>()
  for (const field of [...owner.get('parameters').members(), ...owner.get('properties').members()]) {
    if (!field.isGiven) continue
    const older = properties.get(field.name)
    if (older && JSON.stringify(numberIn(older) ?? older.value) !== JSON.stringify(numberIn(field) ?? field.value))
      warnings.add(older, `"properties" has another value for ${quote(field.name)}, which is the one that is kept.`)
    properties.set(field.name, field)
  }
  return properties
}

function readBlock(node: Field, warnings: Warnings): Block {
  const name = nameOf(node)
  const [x, y] = ['x', 'y'].map((axis) => numberIn(node.get('display').get(axis)))
  const isListed = typeof node.at.at(-1) === 'number'
  return {
    id: isListed ? node.get('id').text() || node.get('id').refuse('text') : node.name,
    name,
    title: node.get('title').text(),
    description: node.get('description').text(),
    category: categoryOf(node),
    properties: propertiesOf(node, warnings),
    children: [],
    position: x === undefined || y === undefined ? undefined : { x, y },
    place: node,
  }
}

const isLink = (field: Field): boolean => field.isGiven && field.value !== ''

function linksOf(node: Field): Field[] {
  const links = node.get('children').members().filter(isLink)
  const child = node.get('child')
  if (!isLink(child) || links.some((link) => link.text() === child.text())) return links
  return links.length === 0 ? [child] : refuse(child, 'This node has both "child" and "children". Remove one.')
}

/** Follows the ids. The links may still form a cycle, or lead to one block twice. */
export function readBlocks(tree: Field, warnings: Warnings): Blocks {
  const nodes = tree.get('nodes').members()
  checkNodeCount(nodes.length, tree)
  const all = nodes.map((node) => readBlock(node, warnings))
  const byId = new Map<string, Block>()
  for (const block of all) {
    if (byId.has(block.id)) refuse(block.place, `Two nodes have the id ${quote(block.id)}. Rename one.`)
    byId.set(block.id, block)
  }
  const follow = (link: Field): Block =>
    byId.get(link.text()) ??
    refuse(link, `No node has the id ${quote(link.text())}.${suggestion(link.text(), byId.keys())}`)

  for (const block of all) block.children = linksOf(block.place).map(follow)
  const children = new Set(all.flatMap((block) => block.children))
  return {
    all,
    root: all.length > 0 && isLink(tree.get('root')) ? follow(tree.get('root')) : undefined,
    tops: all.filter((block) => !children.has(block)),
  }
}
