import { findNodeAtLocation } from 'jsonc-parser'
import type { Document, DocumentNode } from '../../../engine/index.ts'
import { readBase } from './base.ts'
import { readContainer, textOf } from './container.ts'
import { indentAt } from './trivia.ts'

/**
 * An original for a new tree that was cut out of another: the nodes that it took from that one's text, with their
 * comments. `left` is what the other tree has become. Undefined if it took none.
 */
export function textOfMovedNodes(taken: Document, original: string, left: Document): string | undefined {
  const { text, top, document, style } = readBase(original)
  const identityOf = ({ id, type }: DocumentNode): string => JSON.stringify([id, type])
  const moved = new Set(taken.nodes.map(identityOf))
  for (const node of left.nodes) moved.delete(identityOf(node))
  if (!document.nodes.some((node) => moved.has(identityOf(node)))) return undefined

  const list = findNodeAtLocation(top, ['nodes'])!
  const members = readContainer(text, list).members.filter(({ index }) => moved.has(identityOf(document.nodes[index])))
  const lines = members.map(({ syntax, lead, beforeComma, tail }, at) => {
    const comma = at < members.length - 1 ? ',' : ''
    return indentAt(text, syntax.offset) + lead.trimStart() + textOf(text, syntax) + beforeComma + comma + tail
  })
  const indent = indentAt(text, list.offset)
  return ['{', `${indent}"nodes": [`, ...lines, `${indent}]`, '}', ''].join(style.lineBreak)
}
