import { FORMAT_VERSION, type Document, type DocumentNode } from '../base/document.ts'
import { isRecord, setField } from '../base/json.ts'
import { MAX_NODES } from './limits.ts'
import type { Migration } from './migration.ts'
import { readKey } from './read-key.ts'
import type { Key } from '../base/value-types.ts'
import { Reporter, type ProblemList } from './reporter.ts'
import { readBoolean, readId, readText, readVector, refuse } from './scalars.ts'
import { toVector } from '../base/vectors.ts'
import type { Source } from './source.ts'
import { originOf } from './origin.ts'
import { treeNameIn, upgrade } from './versions.ts'
import { nearestName, quote } from '../base/wording.ts'

export interface CheckedNode {
  node: DocumentNode
  report: Reporter
}

/** What could be read of a document. Faulty parts are left out, so that later checks can go on with the rest. */
export interface CheckedDocument {
  document: Document
  nodes: CheckedNode[]
  /** A key whose declaration is faulty maps to undefined, so that its uses are not reported as well. */
  keys: Map<string, Key | undefined>
  report: Reporter
  source: Source | undefined
  isMigrated: boolean
}

export const DOCUMENT_FIELDS = ['$schema', 'version', 'name', 'description', 'root', 'blackboard', 'nodes']
export const NODE_FIELDS = ['id', 'type', 'own', 'label', 'params', 'children', 'position']
export const KEY_FIELDS = ['type', 'scope', 'values', 'default', 'description', 'sync']

/** Unknown fields are kept for other tools and later versions, but one that is nearly a known one is likely a slip. */
function warnOfMisspeltFields(record: object, known: readonly string[], report: Reporter): void {
  for (const field of Object.keys(record)) {
    const isDefault = field === 'value' && known.includes('default') && !Array.isArray(Reflect.get(record, field))
    const meant = known.includes(field) ? undefined : isDefault ? 'default' : nearestName(field, known)
    if (meant !== undefined && !Object.hasOwn(record, meant)) {
      report.at(field).warning(`The field ${quote(field)} has no effect. Did you mean ${quote(meant)}?`)
    }
  }
}

function readChildren(raw: unknown, report: Reporter): string[] {
  if (!Array.isArray(raw)) return refuse(raw, 'a list of node ids', report) ?? []
  return raw.map((id, index) => readId(id, report.at(index))).filter((id) => id !== undefined)
}

function readNode(raw: unknown, listReport: Reporter): CheckedNode | undefined {
  if (!isRecord(raw)) return refuse(raw, 'a node such as { "id": "idle", "type": "succeed" }', listReport)
  const id = readId(raw.id, listReport.at('id'))
  if (id === undefined) return undefined
  const report = listReport.aboutNode(id)
  warnOfMisspeltFields(raw, NODE_FIELDS, report)

  const { own, label, params, children, position } = raw
  const node: DocumentNode = { id, type: readText(raw.type, report.at('type')) ?? '' }
  for (const field of Object.keys(raw)) if (!NODE_FIELDS.includes(field)) setField(node, field, raw[field])
  if (raw.type === '') report.at('type').error('"type" is empty. It must name a kind of node.')
  if (own != null) node.own = readBoolean(own, report.at('own'))
  if (label != null) node.label = readText(label, report.at('label'))
  if (params != null) node.params = isRecord(params) ? params : refuse(params, 'an object', report.at('params'))
  if (children != null) node.children = readChildren(children, report.at('children'))
  if (position != null) node.position = toVector(readVector(position, [2], report.at('position')) ?? [0, 0])
  return { node, report }
}

function readKeys(raw: unknown, report: Reporter): CheckedDocument['keys'] {
  const keys: CheckedDocument['keys'] = new Map()
  if (!isRecord(raw)) return refuse(raw, 'an object that maps names to declarations', report) ?? keys
  for (const [name, declaration] of Object.entries(raw)) {
    if (isRecord(declaration)) warnOfMisspeltFields(declaration, KEY_FIELDS, report.at(name))
    keys.set(name, readKey(declaration, report.at(name)))
  }
  return keys
}

/** Migrates a document and checks its shape. What its nodes mean, and how they link up, is the compiler's to check. */
export function readDocument(
  given: unknown,
  problems: ProblemList,
  options: { source?: Source; last?: Migration } = {},
): CheckedDocument | undefined {
  const upgraded = upgrade(given, problems, options.source ?? originOf(given)?.source, options.last)
  if (!upgraded) return undefined
  const { value: raw, source } = upgraded
  const report = new Reporter(problems, { source, tree: treeNameIn(raw) })
  if (!isRecord(raw)) {
    const hint = typeof raw === 'string' ? " Pass a file's text through parseTree first." : ''
    return report.error(
      `A tree must be an object with "version", "name", "root" and "nodes", not ${quote(raw)}.${hint}`,
    )
  }

  warnOfMisspeltFields(raw, DOCUMENT_FIELDS, report)
  const name = readText(raw.name, report.at('name')) ?? ''
  const root = readId(raw.root, report.at('root'))
  const { blackboard, ...rest } = raw
  const keys = readKeys(blackboard ?? {}, report.at('blackboard'))
  if (!Array.isArray(raw.nodes)) return refuse(raw.nodes, 'a list of nodes', report.at('nodes'))
  if (raw.nodes.length > MAX_NODES) {
    return report.error(`The tree has ${raw.nodes.length} nodes, over the limit of ${MAX_NODES}.`)
  }
  const nodes = raw.nodes
    .map((node, index) => readNode(node, report.at('nodes', index)))
    .filter((node) => node !== undefined)
  if (root === undefined) return undefined

  const document: Document = { ...rest, version: FORMAT_VERSION, name, root, nodes: nodes.map(({ node }) => node) }
  if (isRecord(blackboard)) document.blackboard = blackboard as Document['blackboard']
  return { document, nodes, keys, report, source, isMigrated: raw !== given }
}
