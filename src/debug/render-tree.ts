import { isSubtreeUse, MAX_TREE_DEPTH, currentDocument } from '../engine/format/index.ts'
import { referencedKey } from '../engine/compiler/index.ts'
import {
  isRecord,
  type AnyDocument,
  type Document,
  type DocumentNode,
  checkOptions,
  countOf,
  quote,
} from '../engine/base/index.ts'
import { COMPILED, compiledOf, type Tree } from '../engine/runtime/index.ts'
import { nameOfRef } from './node-ref.ts'
import type { AgentReport, CrowdReport, NodeCrowd, NodeState, TickRecord } from './reports.ts'

export interface RenderOptions {
  /** Marks the nodes that this agent is running. */
  agent?: AgentReport
  /** Marks how each node stood after this tick of a timeline. */
  tick?: TickRecord
  /** Adds each node's agents, entries per second and cost. */
  crowd?: CrowdReport
}

/** The main one first. */
function documentsOf(given: Tree<never> | AnyDocument): Document[] {
  if (COMPILED in Object(given)) {
    const { sources } = compiledOf(given as Tree<never>)
    return Array.from(sources.values(), (text) => JSON.parse(text) as Document)
  }
  const document = currentDocument(given as AnyDocument)
  if (isRecord(document) && Array.isArray(document.nodes)) return [document]
  throw new TypeError(`Expected a tree or a document, but got ${quote(given)}.`)
}

export const showFields = (fields: object): string =>
  Object.entries(fields)
    .flatMap(([name, value]) => (value === undefined ? [] : `${name}: ${showParam(value)}`))
    .join(', ')

/** A key is shown by its bare name. */
function showParam(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(showParam).join(', ')}]`
  return referencedKey(value) ?? (isRecord(value) ? `{ ${showFields(value)} }` : JSON.stringify(value))
}

function describe({ id, type, label, params = {} }: DocumentNode): string {
  const given = showFields(params)
  const words = `${id === type ? '' : `${id}: `}${type}${given && `(${given})`}`
  // A line for each node, whatever its id holds.
  return `${words.replace(/[\n\r]/g, ' ')}${label ? ` ${JSON.stringify(label)}` : ''}`
}

function describeCrowd({ agents, entriesPerSecond, nanoseconds }: NodeCrowd): string[] {
  const rate = entriesPerSecond < 10 ? Number(entriesPerSecond.toFixed(1)) : Math.round(entriesPerSecond)
  return [
    agents > 0 ? countOf(agents, 'agent') : '',
    rate > 0 ? `${rate}/s` : '',
    nanoseconds === undefined ? '' : `${Math.round(nanoseconds)} ns`,
  ]
}

/** A tree as indented text, a line for each node that the root reaches. A compiled tree shows its subtrees in place. */
export function renderTree(given: Tree<never> | AnyDocument, options: RenderOptions = {}): string {
  checkOptions('renderTree', options, ['agent', 'tick', 'crowd'])
  const { agent, tick, crowd } = options
  const documents = documentsOf(given).map(({ name, root, nodes }) => ({
    name,
    root,
    nodes: new Map(nodes.map((node) => [node.id, node])),
  }))
  const states = tick?.nodes ?? agent?.running.map((ref): NodeState => ({ ...ref, status: 'running' })) ?? []
  const statuses = new Map(states.map((state) => [nameOfRef(state), state.status]))
  const crowds = new Map(crowd?.nodes.map((row) => [nameOfRef(row), row]))
  const lines: string[] = []

  /** `seen` is for one use of a document, which may be unfinished, with a loop in it. */
  function draw(
    document: (typeof documents)[number],
    id: string,
    lead: string,
    isReached: boolean,
    seen: Set<string>,
  ): void {
    const node = document.nodes.get(id)
    if (!node || seen.has(id) || lead.length > 3 * MAX_TREE_DEPTH)
      return void lines.push(`${lead}${quote(id)} (${!node ? 'missing' : seen.has(id) ? 'again' : 'too deep'})`)
    seen.add(id)
    const name = nameOfRef({ tree: document.name, node: id })
    // Reports do not tell a subtree's uses apart, but their parents do.
    const status = isReached ? statuses.get(name) : undefined
    const notes = [status, ...(crowds.has(name) ? describeCrowd(crowds.get(name)!) : [])].filter(Boolean)
    lines.push(`${lead}${describe(node)}${notes.length > 0 ? `  [${notes.join(', ')}]` : ''}`)

    const indent = lead.replace(/├─ $/, '│  ').replace(/└─ $/, '   ')
    const used = isSubtreeUse(node) && documents.slice(1).find((each) => each.name === node.params?.tree)
    if (used) draw(used, used.root, `${indent}└─ `, status !== undefined, new Set())
    for (const [place, child] of (node.children ?? []).entries())
      draw(
        document,
        child,
        `${indent}${place === node.children!.length - 1 ? '└─' : '├─'} `,
        status !== undefined,
        seen,
      )
  }
  draw(documents[0], documents[0].root, '', true, new Set())
  return lines.join('\n')
}
