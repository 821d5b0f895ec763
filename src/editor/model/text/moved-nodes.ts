import { memberOf, textOf } from '../../../engine/format/index.ts'
import type { Document } from '../../../engine/index.ts'
import { readBase } from './base.ts'
import { readContainer } from './container.ts'
import { matchNodes } from './match-members.ts'
import { indentAt } from './trivia.ts'

/**
 * An original for a new tree that was cut out of another: the nodes that it took from that one's text, with their
 * comments. `left` is what the other tree has become. Undefined if it took none.
 */
export function textOfMovedNodes(taken: Document, original: string, left: Document): string | undefined {
  const { text, top, document, style } = readBase(original)
  // The subtree node that takes a branch's place has the id of its top.
  const stayed = left.nodes.filter(({ id, params }) => id !== taken.root || params?.tree !== taken.name)
  const ids = new Set(stayed.map(({ id }) => id))
  const nodes = [...stayed, ...taken.nodes.filter(({ id }) => !ids.has(id))]
  const moved = new Set(matchNodes(document, { ...left, nodes }).slice(stayed.length))
  if (!document.nodes.some((_, index) => moved.has(index))) return undefined

  const list = memberOf(top, 'nodes')!
  const members = readContainer(text, list).members.filter(({ index }) => moved.has(index))
  const lines = members.map(({ syntax, lead, beforeComma, tail }, at) => {
    const comma = at < members.length - 1 ? ',' : ''
    return indentAt(text, syntax.offset) + lead.trimStart() + textOf(text, syntax) + beforeComma + comma + tail
  })
  const indent = indentAt(text, list.offset)
  return ['{', `${indent}"nodes": [`, ...lines, `${indent}]`, '}', ''].join(style.lineBreak)
}
