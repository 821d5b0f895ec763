import { endOf, textOf, type Syntax } from '../../../engine/format/index.ts'
import { commentsIn, isLineBreak, tokensOf } from './trivia.ts'

/** An item of a list or a field of an object, with the trivia that moves when it does. */
export interface Member {
  index: number
  syntax: Syntax
  /** Comments above it that a blank line sets apart, such as a heading. They outlive it. */
  heading: string
  /** From the end of the line before, or from the comma if that is on the same line. */
  lead: string
  beforeComma: string
  /** The rest of its line. */
  tail: string
}

/** A list or an object, cut up. */
export interface Container {
  /** The rest of the opening bracket's line. */
  head: string
  members: Member[]
  /** From the last member's line to the closing bracket. */
  foot: string
  hasTrailingComma: boolean
  /** All that stands before each member, and at the end before the closing bracket. */
  gaps: string[]
}

/** A member's own: those in it, beside it and directly above it. */
export const commentsOf = (text: string, { lead, syntax, beforeComma, tail }: Member): string[] =>
  [lead, textOf(text, syntax), beforeComma, tail].flatMap(commentsIn)

function splitGap(gap: string): { beforeComma: string; tail: string; rest: string; hasComma: boolean } {
  const tokens = tokensOf(gap)
  const comma = tokens.indexOf(',')
  const lineBreak = tokens.findIndex(isLineBreak)
  const afterComma = lineBreak < 0 || comma < lineBreak ? comma + 1 : 0
  const lineEnd = lineBreak < 0 ? afterComma : lineBreak
  const part = (start: number, end?: number): string =>
    tokens
      .slice(start, end)
      .filter((token) => token !== ',')
      .join('')
  return {
    beforeComma: part(0, afterComma),
    tail: part(afterComma, lineEnd),
    rest: part(lineEnd),
    hasComma: comma >= 0,
  }
}

function splitHeading(above: string): { heading: string; lead: string } {
  const tokens = tokensOf(above)
  const isBreakAfterBlankLine = (token: string, at: number): boolean =>
    isLineBreak(token) && isLineBreak(tokens.slice(0, at).findLast((each) => each !== ' ' && each !== '\t') ?? '')
  const heading = tokens.slice(0, Math.max(0, tokens.findLastIndex(isBreakAfterBlankLine))).join('')
  return commentsIn(heading).length > 0 ? { heading, lead: above.slice(heading.length) } : { heading: '', lead: above }
}

export function readContainer(text: string, syntax: Syntax): Container {
  const children = syntax.children!
  const starts = [syntax.offset + 1, ...children.map(endOf)]
  const gaps = starts.map((start, index) => text.slice(start, children[index]?.offset ?? endOf(syntax) - 1))
  const parts = gaps.map(splitGap)
  const members = children.map((child, index): Member => {
    const { beforeComma, tail } = parts[index + 1]
    return { index, syntax: child, ...splitHeading(parts[index].rest), beforeComma, tail }
  })
  const last = parts.at(-1)!
  return { head: parts[0].tail, members, foot: last.rest, hasTrailingComma: last.hasComma, gaps }
}
