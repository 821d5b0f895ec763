import { isRecord } from '../../../engine/base/index.ts'
import { fieldsOf, nameOf, textOf, type Syntax } from '../../../engine/format/index.ts'
import type { Document } from '../../../engine/index.ts'
import { isEqual } from '../is-equal.ts'
import { fieldOf } from '../records.ts'
import { commentsOf, readContainer, type Container, type Member } from './container.ts'
import { joinMembers, type Entry } from './join-members.ts'
import { matchFields, matchItems, matchNodes, type Matches } from './match-members.ts'
import { remarksOf } from './remarks.ts'
import { type Kind, type Layout, type Place, type Style } from './style.ts'
import { commentsIn, hasLineBreak, indentAt } from './trivia.ts'

type At = (step: string | number) => Place

/**
 * Rewrites only those parts of a text whose values have changed. It compares with what was read from the text rather
 * than with the text itself, so that spellings such as `1.0`, `"id": 7` or `"label": null` are no change.
 */
export class Patcher {
  private readonly nodeMatches: Matches

  constructor(
    private readonly text: string,
    private readonly style: Style,
    private readonly before: Document,
    after: Document,
  ) {
    this.nodeMatches = matchNodes(before, after)
  }

  value(syntax: Syntax, before: unknown, after: unknown, place: Place): Entry {
    if (isEqual(before, after)) return { text: textOf(this.text, syntax) }
    if (syntax.type === 'object' && isRecord(after))
      return this.container(
        syntax,
        { ...place, spellings: remarksOf(after)?.spellings ?? place.spellings },
        (members, at) => this.fields(members, before, after, place, at),
      )
    if (syntax.type === 'array' && Array.isArray(before) && Array.isArray(after))
      return this.container(syntax, place, (members, at) => this.items(members, before, after, place, at))
    // A position may be written as a list.
    if (syntax.type === 'array' && isRecord(before) && isRecord(after))
      return this.value(syntax, [before.x, before.y], [after.x, after.y], place)
    return { text: this.style.value(after, place), strays: commentsIn(textOf(this.text, syntax)) }
  }

  private items(members: Member[], before: unknown[], after: unknown[], { path }: Place, at: At): Entry[] {
    const matches = path.length === 1 && path[0] === 'nodes' ? this.nodeMatches : matchItems(before, after)
    return after.map((item, index) => {
      const was = members[matches[index] ?? -1] as Member | undefined
      if (!was) return this.commented({ text: this.style.value(item, at(index)) }, item)
      const entry = { ...this.value(was.syntax, before[was.index], item, at(index)), was }
      return this.commented(entry, item, this.before.nodes[was.index]?.id)
    })
  }

  /** Old fields keep their order. A new one follows the field that it follows in the canonical order. */
  private fields(members: Member[], before: unknown, after: object, { path }: Place, at: At): Entry[] {
    const read = isRecord(before) ? before : undefined
    const old = members.map((member): [string, unknown] => [
      nameOf(member.syntax),
      fieldOf(read, nameOf(member.syntax)),
    ])
    const fields = fieldsOf(after, path)
    const matches = matchFields(old, fields)
    // What reading leaves out, such as a null, stays.
    const groups = members.map((was): Entry[] =>
      old[was.index][1] === undefined ? [{ text: textOf(this.text, was.syntax), was }] : [],
    )
    const leading: Entry[] = []
    let group = leading
    for (const [index, [name, value]] of fields.entries()) {
      const was = members[matches[index] ?? -1] as Member | undefined
      if (was) {
        const entry = this.field(was, name, old[was.index][1], value, at(name))
        group = groups[was.index] = [this.commented(entry, value, nameOf(was.syntax))]
      } else group.push(this.commented({ text: this.style.field(name, value, at(name)) }, value))
    }
    return [...leading, ...groups.flat()]
  }

  /** Adds the comments that a node or a key carries, unless it stands in its own place, where the text has them. */
  private commented(entry: Entry, part: unknown, placeName?: string): Entry {
    const remarks = remarksOf(part)
    if (!remarks || (entry.was && remarks.name === placeName)) return entry
    const present = new Set(entry.was && commentsOf(this.text, entry.was).map((each) => this.style.comment(each)))
    const missing = remarks.comments.map((each) => this.style.comment(each)).filter((each) => !present.has(each))
    return { ...entry, strays: [...missing, ...(entry.strays ?? [])] }
  }

  private field(was: Member, name: string, before: unknown, after: unknown, place: Place): Entry {
    const [key, syntax] = was.syntax.children!
    const { text, strays } = this.value(syntax, before, after, place)
    const spelling = name === nameOf(was.syntax) ? textOf(this.text, key) : JSON.stringify(name)
    return { text: spelling + this.text.slice(key.offset + key.length, syntax.offset) + text, strays, was }
  }

  private container(syntax: Syntax, place: Place, write: (members: Member[], at: At) => Entry[]): Entry {
    const container = readContainer(this.text, syntax)
    const layout = this.layoutOf(container, syntax.type as Kind, place)
    const { path, spellings } = place
    const entries = write(container.members, (step) => ({ ...layout.inner, spellings, path: [...path, step] }))
    const kept = new Set(entries.map(({ was }) => was))
    // A node or a key takes its comments with it. Those of any smaller part stay.
    const ownsComments = path.length === 1 && (path[0] === 'nodes' || path[0] === 'blackboard')
    const gone = container.members.filter((each) => !kept.has(each))
    const strays = new Map(gone.map((each) => [each, ownsComments ? [] : commentsOf(this.text, each)]))
    const inside = joinMembers(container, entries, strays, layout, this.style.lineBreak)
    return { text: syntax.type === 'array' ? `[${inside}]` : `{${inside}}` }
  }

  /** A container's own habits, and the file's where it shows none. */
  private layoutOf({ members, foot, hasTrailingComma }: Container, kind: Kind, place: Place): Layout {
    if (members.length === 0) {
      const usual = this.style.layout(kind, place)
      return commentsIn(foot).length > 0 ? { ...usual, foot } : usual
    }
    const [first, last] = [members[0], members.at(-1)!]
    const isBroken = hasLineBreak(last.lead)
    const indentOf = ({ syntax }: Member): string => indentAt(this.text, syntax.offset)
    const inline = this.style.layout(kind, { ...place, isInline: true })
    const spaceBefore = (member: Member, otherwise: string): string =>
      hasLineBreak(member.lead) ? this.style.lineBreak + indentOf(member) : otherwise
    // In `[{`, with the fields on lines below, only the list is on one line.
    const isInline = !isBroken && !/[\r\n]/.test(textOf(this.text, last.syntax))
    return {
      first: spaceBefore(first, /^[ \t]*/.exec(first.lead)![0]),
      between: spaceBefore(last, inline.between),
      foot,
      hasTrailingComma,
      inner: { indent: isInline ? place.indent : indentOf(last), isInline },
    }
  }
}
