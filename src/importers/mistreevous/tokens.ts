import type { Source } from '../../engine/format/index.ts'
import { quote } from '../../engine/base/index.ts'
import { refuse } from '../findings.ts'
import type { Place } from '../sketch.ts'

export interface Token {
  /** Empty at the end of the file. Text keeps its quotes. */
  text: string
  place: Place
}

export const isWord = ({ text }: Token): boolean => /^[^"[\](){},]/.test(text)

export const describe = ({ text }: Token): string =>
  text === '' ? 'the end of the file' : text[0] === '"' ? `the text ${quote(text.slice(1, -1))}` : quote(text)

/** Splits MDSL on demand, so that a file over a limit is not read to its end. */
export class Tokens {
  next: Token
  private offset = 0

  constructor(private readonly source: Source) {
    this.next = this.read()
  }

  take(): Token {
    const token = this.next
    this.next = this.read()
    return token
  }

  /** Takes the next token if it is this sign or keyword. */
  skip(wanted: string): boolean {
    const isThere = this.next.text.toLowerCase() === wanted
    if (isThere) this.take()
    return isThere
  }

  unexpected(wanted: string): never {
    return refuse(this.next.place, `Expected ${wanted}, but found ${describe(this.next)}.`)
  }

  private read(): Token {
    const { source } = this
    for (;;) {
      const at = this.find(/\S/g, this.offset)
      const place = { source, at }
      this.offset = this.endOfToken(at, place)
      const text = source.text.slice(at, this.offset)
      if (text === '<<<<<<<') refuse(place, 'A merge conflict begins here. Resolve it.')
      // Mistreevous has only block comments, but people write line comments too.
      if (!/^\/[*/]/.test(text)) return { text, place }
    }
  }

  private endOfToken(at: number, place: Place): number {
    const { text } = this.source
    if (text.startsWith('//', at)) return this.find(/[\r\n]/g, at)
    if (text.startsWith('/*', at)) {
      const end = text.indexOf('*/', at + 2)
      return end < 0 ? refuse(place, 'This comment is never closed.') : end + 2
    }
    if (text[at] !== '"') return Math.max(at + 1, this.find(/[\s"[\](){},]|\/\*/g, at))
    let end = at + 1
    while (end < text.length && text[end] !== '"') end += text[end] === '\\' ? 2 : 1
    return end < text.length ? end + 1 : refuse(place, 'This text has no closing quote.')
  }

  private find(pattern: RegExp, from: number): number {
    pattern.lastIndex = from
    return pattern.exec(this.source.text)?.index ?? this.source.text.length
  }
}
