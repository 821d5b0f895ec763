import { isInexact, memberOf, nameOf, textOf, type Syntax } from '../../../engine/format/index.ts'
import type { Document } from '../../../engine/index.ts'
import { readBase } from './base.ts'
import { remarksOf, withRemarks, type Remarks } from './remarks.ts'
import { commentsOf, readContainer } from './container.ts'

/** Most files have neither a comment nor a long number, and need no second reading. */
const MAY_HAVE_REMARKS = /\/[/*]|[\d.]{16}|\de[+-]?\d/i

function longNumbersIn(text: string, syntax: Syntax, path: (string | number)[] = []): [string, string][] {
  if (isInexact(text, syntax)) return [[JSON.stringify(path), textOf(text, syntax)]]
  return (syntax.children ?? []).flatMap((member, index) =>
    member.type === 'property'
      ? longNumbersIn(text, member.children![1], [...path, nameOf(member)])
      : longNumbersIn(text, member, [...path, index]),
  )
}

/** By node id and by key name. */
function readRemarks(original: string): Record<'nodes' | 'blackboard', Map<string, Remarks>> {
  const { text, top, document } = readBase(original)
  function read(field: string): Map<string, Remarks> {
    const syntax = memberOf(top, field)
    const members = syntax?.children ? readContainer(text, syntax).members : []
    return new Map(
      members.map((member) => {
        const [key, value = member.syntax] = member.syntax.type === 'property' ? member.syntax.children! : []
        const name = key ? (key.value as string) : document.nodes[member.index].id
        return [name, { name, comments: commentsOf(text, member), spellings: new Map(longNumbersIn(text, value)) }]
      }),
    )
  }
  return { nodes: read('nodes'), blackboard: read('blackboard') }
}

/** Gives each node and key what the text says about the one of its name. Those that the text lacks keep their own. */
export function withRemarksFrom(text: string, document: Document): Document {
  const keys = Object.entries(document.blackboard ?? {})
  if (!MAY_HAVE_REMARKS.test(text) && ![...document.nodes, ...keys.map(([, key]) => key)].some(remarksOf))
    return document
  const { nodes, blackboard } = readRemarks(text)
  const updated = <Part extends object>(part: Part, found: Remarks | undefined): Part =>
    found ? withRemarks(part, found) : part
  return {
    ...document,
    nodes: document.nodes.map((node) => updated(node, nodes.get(node.id))),
    ...(keys.length > 0 && {
      blackboard: Object.fromEntries(keys.map(([name, key]) => [name, updated(key, blackboard.get(name))])),
    }),
  }
}
