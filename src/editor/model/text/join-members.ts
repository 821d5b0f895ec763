import type { Container, Member } from './container.ts'
import type { Layout } from './style.ts'
import { commentsIn, endsInLineComment } from './trivia.ts'

/** A member as it is to be written. One without `was` is new. */
export interface Entry {
  text: string
  was?: Member
  /** Comments from parts of it that are gone. */
  strays?: string[]
}

const STARTS_A_LINE = /^[ \t]*[\r\n]/

/**
 * What goes between a container's brackets. Old neighbours keep the very bytes between them. `strays` has, for each
 * member that is gone, the comments that must stay in its place.
 */
export function joinMembers(
  container: Container,
  entries: readonly Entry[],
  strays: ReadonlyMap<Member, string[]>,
  layout: Layout,
  lineBreak: string,
): string {
  const { head, members, gaps } = container
  const spaced = (comments: readonly string[]): string[] => comments.map((comment) => layout.between + comment)

  /** Nothing may follow a line comment on its line. */
  const join = (pieces: readonly string[]): string =>
    pieces.filter(Boolean).reduce((joined, piece) => {
      const needsBreak = endsInLineComment(joined) && !STARTS_A_LINE.test(piece)
      return joined + (needsBreak ? lineBreak + layout.inner.indent + piece.trimStart() : piece)
    }, '')

  /** What the members that are gone have left above this index. */
  function leftAbove(index: number): string[] {
    let start = index
    while (strays.has(members[start - 1])) start--
    return members.slice(start, index).flatMap((gone) => [gone.heading, ...spaced(strays.get(gone)!)])
  }

  function gapBefore(at: number): string {
    const [previous, next] = [entries[at - 1], entries[at]] as (Entry | undefined)[]
    const index = next ? next.was?.index : members.length
    const previousIndex = previous ? previous.was?.index : -1
    if (index !== undefined && previousIndex === index - 1 && !next?.strays?.length) return gaps[index]

    const comma = next || layout.hasTrailingComma ? ',' : ''
    const ending = previous ? [previous.was?.beforeComma ?? '', comma, previous.was?.tail ?? ''] : [head]
    const left = index === undefined ? [] : leftAbove(index)
    // The last piece stands for the member or bracket that follows.
    if (!next) return join([...ending, ...left, layout.foot, ']']).slice(0, -1)
    const space = previous ? layout.between : layout.first
    const { heading = '', lead = space } = next.was ?? {}
    const fitted = STARTS_A_LINE.test(lead) ? lead : space + lead.trimStart()
    return join([...ending, ...left, heading, ...spaced(next.strays ?? []), fitted, ']']).slice(0, -1)
  }

  const inside = entries.map((entry, at) => gapBefore(at) + entry.text).join('') + gapBefore(entries.length)
  return entries.length === 0 && commentsIn(inside).length === 0 ? '' : inside
}
