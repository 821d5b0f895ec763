import type { Document, DocumentNode, NodeSummary } from '../../engine/index.ts'
import { withFirstValues } from './first-values.ts'
import { lookOf, mostChildren, possibleSubtrees, typedAs, typeOf, type Look, type NodeTypes } from './node-types.ts'

export interface Choice {
  name: string
  description: string
  look: Look
}

export interface PaletteEntry extends Choice {
  group: string
  template: DocumentNode
  takesChildren: boolean
}

export const GROUPS: Record<Look, string> = {
  composite: 'Composites',
  decorator: 'Decorators',
  action: 'Actions',
  condition: 'Conditions',
  service: 'Services',
  subtree: 'Subtrees',
  unknown: 'Used in these trees',
}

/** The types that can be added to a tree, by kind, the game's own first. */
export function paletteFor(
  open: Document,
  documents: readonly Document[],
  types: NodeTypes,
  isGameKnown: boolean,
): PaletteEntry[] {
  const entry = (name: string, description: string, look: Look, template: DocumentNode): PaletteEntry => ({
    name,
    description,
    look,
    group: GROUPS[look],
    template,
    takesChildren: mostChildren(types, template) > 0,
  })
  function ofType(summary: Pick<NodeSummary, 'type' | 'isBuiltIn' | 'description'>): PaletteEntry {
    const template = withFirstValues({ id: summary.type, ...typedAs(summary, documents) }, open, documents, types)
    return entry(summary.type, summary.description, lookOf(types, template), template)
  }
  const subtrees = possibleSubtrees(open, documents, types).map(({ name, description }) =>
    entry(name, description ?? 'Runs this tree.', 'subtree', { id: name, type: 'subtree', params: { tree: name } }),
  )
  const strangers = isGameKnown ? [] : documents.flatMap(({ nodes }) => nodes.filter((node) => !typeOf(types, node)))
  const unknown = Array.from(new Set(strangers.map(({ type }) => type)), (type) =>
    ofType({ type, isBuiltIn: false, description: "Not built in, so it must be the game's." }),
  )
  const usual = (each: PaletteEntry): number => Number(!['sequence', 'selector'].includes(each.name))
  const order = Object.values(GROUPS)
  return [...subtrees, ...[...types.values()].map(ofType), ...unknown].sort(
    (a, b) => order.indexOf(a.group) - order.indexOf(b.group) || usual(a) - usual(b),
  )
}

/** Those that hold every word, the best match of the name first. */
export function search<Each extends Choice>(choices: readonly Each[], query: string): Each[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean)
  const whole = words.join('')
  const rank = ({ name }: Each): number => {
    const folded = name.toLowerCase().replace(/\s+/g, '')
    return whole === '' || folded === whole ? 0 : folded.startsWith(whole) ? 1 : folded.includes(whole) ? 2 : 3
  }
  return choices
    .filter(({ name, description }) => words.every((word) => `${name} ${description}`.toLowerCase().includes(word)))
    .sort((a, b) => rank(a) - rank(b))
}
