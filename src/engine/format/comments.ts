import { visit } from 'jsonc-parser'
import { LEFTOVERS } from './migration.ts'
import { DOCUMENT_FIELDS } from './read-document.ts'
import type { Source } from './source.ts'
import { endOf, nameOf, type Syntax } from './syntax.ts'
import { DATA_VERSION } from './version-0/document.ts'

export const partName = {
  header: 'header',
  footer: 'footer',
  field: (name: string): string => `field ${name}`,
  key: (name: string): string => `key ${name}`,
  node: (id: string): string => `node ${id}`,
}

/** The member of a list or an object that something at this offset belongs to: the one around it, beside it or below it. */
function memberAt(container: Syntax, offset: number, text: string, hints: Map<Syntax, number>): Syntax | undefined {
  const members = container.children ?? []
  // Offsets come in order, so the search goes on from where it last ended.
  let next = hints.get(container) ?? 0
  while (next < members.length && endOf(members[next]) <= offset) next++
  hints.set(container, next)
  const [before, after] = [members[next - 1], members[next]] as (Syntax | undefined)[]
  if (after && after.offset <= offset) return after
  const isTrailing = before && !/[\r\n]/.test(text.slice(endOf(before), offset))
  return isTrailing ? before : (after ?? before)
}

/** What a top-level field of the text is called in the document, which may have been migrated. */
const currentName = (written: string, { locate }: Source): string =>
  [written, ...DOCUMENT_FIELDS, DATA_VERSION].find((name) => locate([name])[0] === written) ?? LEFTOVERS

/** Sorts a file's comments by the node, key or top-level field that they belong to. */
export function readComments(source: Source): Map<string, string[]> {
  const { text, syntax } = source
  const nodeList = source.syntaxAt(['nodes'])
  const nodeIndices = new Map(nodeList?.children?.map((node, index) => [node, index]))
  const hints = new Map<Syntax, number>()
  function partAt(offset: number): string {
    if (offset < syntax!.offset) return partName.header
    if (offset >= endOf(syntax!)) return partName.footer
    const field = memberAt(syntax!, offset, text, hints)!
    const name = currentName(nameOf(field), source)
    const value = name === 'nodes' ? nodeList! : field.children![1]
    const member = offset > value.offset && offset < endOf(value) ? memberAt(value, offset, text, hints) : undefined
    if (member && name === 'blackboard') return partName.key(nameOf(member))
    const id = member && name === 'nodes' ? source.syntaxAt(['nodes', nodeIndices.get(member)!, 'id']) : undefined
    return id ? partName.node(String(id.value)) : partName.field(name)
  }

  const comments = new Map<string, string[]>()
  function onComment(offset: number, length: number): void {
    const part = partAt(offset)
    if (!comments.has(part)) comments.set(part, [])
    const comment = text.slice(offset, offset + length)
    comments.get(part)!.push(comment.replace(/\r\n?/g, '\n').trimEnd())
  }
  visit(text, { onComment }, { allowTrailingComma: true })
  return comments
}
