import type { Document, DocumentNode, Path } from '../base/document.ts'
import { DOCUMENT_FIELDS, KEY_FIELDS, NODE_FIELDS } from './read-document.ts'
import { partName, readComments } from './comments.ts'
import type { Source } from './source.ts'
import { Spellings } from './spellings.ts'
import { originOf, type Origin } from './origin.ts'
import { checkOptions } from '../base/options.ts'
import { quote } from '../base/wording.ts'

export interface StringifyOptions {
  /** For releases: one line, without comments, positions, labels, descriptions or `$schema`. */
  compact?: boolean
  /** Comments travel with the objects that `parseTree` made. After a deep copy, pass the original here to keep them. */
  original?: Document
}

const EDITOR_FIELDS = ['$schema', 'description', 'label', 'position']

/** The params that say most about a node, so a reader wants them first. */
export const LEADING_PARAMS = ['tree', 'when', 'run', 'key', 'name', 'target', 'scores', 'seconds']

/** The known fields in their usual order, and then the others sorted, so that equal data gives equal text. */
export function orderedEntries(record: object, known: readonly string[]): [string, unknown][] {
  const rank = (name: string): number => (known.includes(name) ? known.indexOf(name) : known.length)
  return Object.entries(record)
    .filter(([, value]) => value !== undefined)
    .sort(([a], [b]) => rank(a) - rank(b) || (a < b ? -1 : 1))
}

const originOfNode = (node: DocumentNode): Origin | undefined =>
  originOf(node) ?? originOf(node.params) ?? originOf(node.children)

/** What a file says that plain data cannot hold. */
interface Remarks {
  comments: Map<string, string[]>
  spellings: Spellings
}

/** Where a value is: from the top of a document, or from the node that `id` names. */
interface Place extends Partial<Origin> {
  path: Path
}

const within = (place: Place, step: Path[number]): Place => ({ ...place, path: [...place.path, step] })

class Writer {
  private readonly remarks = new Map<Source, Remarks>()
  private readonly space: string

  constructor(
    private readonly source: Source | undefined,
    private readonly compact: boolean,
  ) {
    this.space = compact ? '' : ' '
  }

  document(document: Document): string {
    const fields = this.kept(document, DOCUMENT_FIELDS).map(([name, value]) => {
      const text =
        name === 'nodes'
          ? this.nodes(document)
          : name === 'blackboard'
            ? this.keys(document)
            : this.value(value, { source: this.source, path: [name] })
      return this.line(this.commentsOn(partName.field(name)), this.field(name, text), '  ')
    })
    const body = this.line(this.commentsOn(partName.header), this.block('{', fields, '}', ''), '')
    // The reader drops a blackboard that is null.
    const orphans = document.blackboard ? [] : this.commentsOn(partName.field('blackboard'))
    return this.compact ? body : [body, ...orphans, ...this.commentsOn(partName.footer), ''].join('\n')
  }

  private nodes({ nodes }: Document): string {
    const lines = nodes.map((node) => {
      const { source = this.source, id = node.id } = originOfNode(node) ?? {}
      const text = this.record(this.kept(node, NODE_FIELDS), { source, id, path: [] })
      return this.line(this.commentsOn(partName.node(id), source), text, '    ')
    })
    return this.block('[', lines, ']', '  ')
  }

  private keys({ blackboard }: Document): string {
    const lines = orderedEntries(blackboard!, []).map(([name, key]) => {
      const place = { source: this.source, path: ['blackboard', name] }
      const text = this.record(this.kept(key as object, KEY_FIELDS), place)
      return this.line(this.commentsOn(partName.key(name)), this.field(name, text), '    ')
    })
    return this.block('{', lines, '}', '  ')
  }

  private value(value: unknown, place: Place): string {
    if (Array.isArray(value))
      return `[${value.map((item, index) => this.value(item, within(place, index))).join(`,${this.space}`)}]`
    if (typeof value === 'object' && value !== null) return this.record(orderedEntries(value, LEADING_PARAMS), place)
    const { source, path, id } = place
    const spelling =
      typeof value === 'number' ? source && this.remarksIn(source).spellings.find(value, path, id) : undefined
    const isJson = value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)
    if (spelling === undefined && !isJson) throw new TypeError(`A tree file cannot hold ${quote(value)}.`)
    return spelling ?? JSON.stringify(value)
  }

  private record(entries: readonly [string, unknown][], place: Place): string {
    const fields = entries.map(([name, value]) => this.field(name, this.value(value, within(place, name))))
    return fields.length === 0 ? '{}' : `{${this.space}${fields.join(`,${this.space}`)}${this.space}}`
  }

  private field(name: string, text: string): string {
    return `${JSON.stringify(name)}:${this.space}${text}`
  }

  private line(comments: readonly string[], text: string, indent: string): string {
    return this.compact ? text : [...comments, text].map((line) => indent + line).join('\n')
  }

  private block(open: string, lines: readonly string[], close: string, indent: string): string {
    return this.compact || lines.length === 0
      ? open + lines.join(',') + close
      : `${open}\n${lines.join(',\n')}\n${indent}${close}`
  }

  private kept(record: object, known: readonly string[]): [string, unknown][] {
    return orderedEntries(record, known).filter(
      ([name]) => !(this.compact && known.includes(name) && EDITOR_FIELDS.includes(name)),
    )
  }

  private commentsOn(part: string, source = this.source): string[] {
    return (source && this.remarksIn(source).comments.get(part)) ?? []
  }

  private remarksIn(source: Source): Remarks {
    if (!this.remarks.has(source))
      this.remarks.set(source, { comments: readComments(source), spellings: new Spellings(source) })
    return this.remarks.get(source)!
  }
}

/** Writes a document in its one canonical form: a line for each node and each key, with its comments above it. */
export function stringifyTree(document: Document, options: StringifyOptions = {}): string {
  checkOptions('stringifyTree', options, ['compact', 'original'])
  const { compact = false, original } = options
  // A shallow copy has lost the document's own origin, but its nodes still know it.
  const origins = [...[original, document, document.blackboard].map(originOf), ...document.nodes.map(originOfNode)]
  return new Writer(origins.find(Boolean)?.source, compact).document(document)
}
