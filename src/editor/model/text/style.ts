import { type Path, isRecord } from '../../../engine/base/index.ts'
import { endOf, fieldsOf, scalarText, textOf, type Syntax } from '../../../engine/format/index.ts'
import { remarksOf, type Remarks } from './remarks.ts'
import { hasLineBreak, indentAt, tokensOf } from './trivia.ts'

export type Kind = 'array' | 'object'

/** Where a new value goes. */
export interface Place {
  path: Path
  indent: string
  isInline: boolean
  /** Those of the node or the key that it is in. */
  spellings?: Remarks['spellings']
}

/** The white space of a list or an object that is written afresh. */
export interface Layout {
  first: string
  between: string
  foot: string
  hasTrailingComma: boolean
  inner: Omit<Place, 'path'>
}

/** Values of one role, such as all nodes' lists of children, are taken to be laid out alike. */
const roleOf = (path: Path, kind: Kind): string => JSON.stringify([kind, path.length, path[0], path[2]])

/** How a file is written, judged by what it does most often. Where it gives no example, the canonical form. */
export class Style {
  readonly lineBreak: string
  private readonly votes = new Map<string, Map<unknown, number>>()
  /** Numbers that a float does not hold exactly, such as another tool's long ids. */
  private readonly spellings = new Map<unknown, string>()

  constructor(
    private readonly text: string,
    top: Syntax,
  ) {
    this.lineBreak = /\r\n?|\n/.exec(text)?.[0] ?? '\n'
    this.observe(top, [])
  }

  layout(kind: Kind, { path, indent, isInline }: Place): Layout {
    const isBroken = this.usual(roleOf(path, kind), path.length < 2 || this.usual('broken entries', false))
    if (isInline || !isBroken) {
      const between = this.usual('after comma', this.usual('after colon', ' '))
      const padding = this.usual(`${kind} padding`, kind === 'object' ? between : '')
      return { first: padding, between, foot: padding, hasTrailingComma: false, inner: { indent, isInline: true } }
    }
    const inner = { indent: indent + this.usual('indent', '  '), isInline: false }
    const between = this.lineBreak + inner.indent
    const hasTrailingComma = this.usual('trailing comma', false)
    return { first: between, between, foot: this.lineBreak + indent, hasTrailingComma, inner }
  }

  field(name: string, value: unknown, place: Place): string {
    return `${JSON.stringify(name)}:${this.usual('after colon', ' ')}${this.value(value, place)}`
  }

  value(value: unknown, place: Place): string {
    if (!Array.isArray(value) && !isRecord(value)) return this.scalar(value, place)
    const [kind, open, close] = Array.isArray(value) ? (['array', '[', ']'] as const) : (['object', '{', '}'] as const)
    const { first, between, foot, hasTrailingComma, inner } = this.layout(kind, place)
    const spellings = remarksOf(value)?.spellings ?? place.spellings
    const at = (step: string | number): Place => ({ ...inner, spellings, path: [...place.path, step] })
    const above = (item: unknown): string =>
      (remarksOf(item)?.comments ?? []).map((each) => this.comment(each) + this.lineBreak + inner.indent).join('')
    const members = Array.isArray(value)
      ? Array.from(value, (item, index) => above(item) + this.value(item, at(index)))
      : fieldsOf(value, place.path).map(([name, item]) => above(item) + this.field(name, item, at(name)))
    if (members.length === 0) return open + close
    return open + first + members.join(`,${between}`) + (hasTrailingComma ? ',' : '') + foot + close
  }

  comment(text: string): string {
    return text.replaceAll(/\r\n?|\n/g, this.lineBreak)
  }

  private scalar(value: unknown, { path, spellings }: Place): string {
    // Neighbouring long numbers are one float, so the value alone does not tell which of them this is.
    const own = spellings?.get(JSON.stringify(path.slice(2)))
    if (own !== undefined && Number(own) === value) return own
    return this.spellings.get(value) ?? scalarText(value)
  }

  private observe(syntax: Syntax, path: Path): void {
    const { text } = this
    if (syntax.type === 'number' && Math.abs(syntax.value as number) > Number.MAX_SAFE_INTEGER)
      this.spellings.set(syntax.value, textOf(text, syntax))
    if (!syntax.children?.length) return
    this.observeLayout(syntax, syntax.children, path)
    for (const [index, member] of syntax.children.entries()) {
      if (member.type !== 'property') this.observe(member, [...path, index])
      else {
        const [name, value] = member.children!
        this.voteOnSpace('after colon', text.slice(member.colonOffset! + 1, value.offset))
        this.observe(value, [...path, name.value as string])
      }
    }
  }

  private observeLayout(syntax: Syntax, members: Syntax[], path: Path): void {
    const { text } = this
    const opening = text.slice(syntax.offset + 1, members[0].offset)
    const isBroken = hasLineBreak(opening)
    this.vote(roleOf(path, syntax.type as Kind), isBroken)
    if (path.length === 2 && (path[0] === 'nodes' || path[0] === 'blackboard')) this.vote('broken entries', isBroken)
    if (isBroken) {
      this.vote('indent', indentAt(text, members[0].offset).slice(indentAt(text, syntax.offset).length))
      this.vote('trailing comma', tokensOf(text.slice(endOf(members.at(-1)!), endOf(syntax))).includes(','))
    } else {
      this.voteOnSpace(`${syntax.type} padding`, opening)
      if (members.length > 1) this.voteOnSpace('after comma', text.slice(endOf(members[0]) + 1, members[1].offset))
    }
  }

  private voteOnSpace(question: string, space: string): void {
    if (space === '' || space === ' ') this.vote(question, space)
  }

  private vote(question: string, answer: unknown): void {
    const counts = this.votes.get(question) ?? new Map<unknown, number>()
    this.votes.set(question, counts.set(answer, (counts.get(answer) ?? 0) + 1))
  }

  private usual<Answer>(question: string, otherwise: Answer): Answer {
    const counts = [...(this.votes.get(question) ?? [])]
    return counts.reduce((best, next) => (next[1] > best[1] ? next : best), [otherwise, 0])[0] as Answer
  }
}
