import type { Document, DocumentNode, Path } from '../base/document.ts'
import { fieldsOf, leadingFieldsAt, scalarText } from './canonical.ts'
import { partName, readComments } from './comments.ts'
import type { Source } from './source.ts'
import { Spellings } from './spellings.ts'
import { originOf, type Origin } from './origin.ts'
import { checkOptions } from '../base/options.ts'

export interface StringifyOptions {
  /** For releases: one line, without comments, positions, labels, descriptions or `$schema`. */
  compact?: boolean
  /** Comments travel with the objects that `parseTree` made. After a deep copy, pass the original here to keep them. */
  original?: Document
}

const EDITOR_FIELDS = ['$schema', 'description', 'label', 'position']

const originOfNode = (node: DocumentNode): Origin | undefined =>
  originOf(node) ?? originOf(node.params) ?? originOf(node.children)

/** What a file says that plain data cannot hold. */
interface Remarks {
  comments: Map<string, string[]>
  spellings: Spellings
}

/** Where a value is in the document, and which file and node it came from. */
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
    const fields = this.kept(document, []).map(([name, value]) => {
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
    const lines = nodes.map((node, index) => {
      const { source = this.source, id = node.id } = originOfNode(node) ?? {}
      const text = this.value(node, { source, id, path: ['nodes', index] })
      return this.line(this.commentsOn(partName.node(id), source), text, '    ')
    })
    return this.block('[', lines, ']', '  ')
  }

  private keys({ blackboard }: Document): string {
    const lines = fieldsOf(blackboard!, ['blackboard']).map(([name, key]) => {
      const text = this.value(key, { source: this.source, path: ['blackboard', name] })
      return this.line(this.commentsOn(partName.key(name)), this.field(name, text), '    ')
    })
    return this.block('{', lines, '}', '  ')
  }

  private value(value: unknown, place: Place): string {
    if (Array.isArray(value))
      return `[${value.map((item, index) => this.value(item, within(place, index))).join(`,${this.space}`)}]`
    if (typeof value === 'object' && value !== null) return this.record(value, place)
    const { source, path, id } = place
    const spelling =
      typeof value === 'number' ? source && this.remarksIn(source).spellings.find(value, path, id) : undefined
    return spelling ?? scalarText(value)
  }

  private record(record: object, place: Place): string {
    const fields = this.kept(record, place.path).map(([name, value]) =>
      this.field(name, this.value(value, within(place, name))),
    )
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

  private kept(record: object, path: Path): [string, unknown][] {
    return fieldsOf(record, path).filter(
      ([name]) => !(this.compact && EDITOR_FIELDS.includes(name) && leadingFieldsAt(path).includes(name)),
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
