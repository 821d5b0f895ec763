import type { Source } from '../../engine/format/index.ts'
import { quote } from '../../engine/base/index.ts'
import { checkNodeCount, refuse, type Warnings } from '../findings.ts'
import type { Place } from '../sketch.ts'
import {
  ATTRIBUTES,
  checkChildren,
  checkNumbers,
  checkType,
  COMPOSITES,
  DECORATORS,
  isAmong,
  NUMBER_FIELDS,
  Property,
  type Call,
  type Definition,
} from './definition.ts'
import { describe, isWord, Tokens, type Token } from './tokens.ts'

const WORDS = new Map([
  ['true', true],
  ['false', false],
  ['null', null],
])

class MdslReader {
  private nodeCount = 0

  constructor(
    private readonly tokens: Tokens,
    private readonly warnings: Warnings,
  ) {}

  roots(): Definition[] {
    const { tokens } = this
    const roots: Definition[] = []
    while (tokens.next.text !== '') {
      if (tokens.next.text.toLowerCase() !== 'root') {
        if (roots.length > 0) tokens.unexpected('"root" or the end of the file')
        refuse(
          tokens.next.place,
          `The file holds no tree: MDSL begins with "root", not ${describe(tokens.next)}. If the definition is inside a script, save it as a file of its own.`,
        )
      }
      this.nodeCount = 0
      roots.push(this.node(0))
    }
    return roots
  }

  private node(depth: number): Definition {
    const { tokens } = this
    if (!isWord(tokens.next)) tokens.unexpected('a node or }')
    const { text, place } = tokens.take()
    const type = checkType(text, depth, place)
    checkNodeCount(this.nodeCount++, place)

    const node: Definition = { type, numbers: [], attributes: {}, children: [], place }
    if (type === 'action' || type === 'condition') node.call = this.call(place)
    else if (type === 'root' || type === 'branch') node.name = this.treeName(type, place)
    else if (NUMBER_FIELDS[type]) node.numbers = checkNumbers(type, this.values(this.list()), place)
    this.readAttributes(node)
    if (!isAmong([...COMPOSITES, ...DECORATORS], type)) return node

    if (!tokens.skip('{')) tokens.unexpected(`{ after ${quote(text)}`)
    const children: Definition[] = []
    while (!tokens.skip('}')) {
      if (tokens.next.text === '') refuse(place, `The closing } of this ${quote(type)} is missing.`)
      children.push(this.node(depth + 1))
    }
    node.children = children
    checkChildren(node)
    return node
  }

  private readAttributes({ attributes }: Definition): void {
    const { tokens } = this
    for (let name; isAmong(ATTRIBUTES, (name = tokens.next.text.toLowerCase()));) {
      const { place } = tokens.take()
      if (attributes[name]) refuse(place, `${quote(name)} is given twice. Remove one.`)
      const call = (attributes[name] = this.call(place))
      if ((name !== 'while' && name !== 'until') || !tokens.skip('then')) continue
      call.succeeds = tokens.skip('succeed')
      if (!call.succeeds && !tokens.skip('fail')) tokens.unexpected('"succeed" or "fail" after "then"')
    }
  }

  /** Either kind of bracket will do anywhere. */
  private list(): Token[] {
    const { tokens } = this
    const close = tokens.skip('[') ? ']' : tokens.skip('(') ? ')' : undefined
    const items: Token[] = []
    while (close && !tokens.skip(close)) {
      if (!isWord(tokens.next) && tokens.next.text[0] !== '"') tokens.unexpected(`a value or ${close}`)
      items.push(tokens.take())
      if (tokens.next.text !== close && !tokens.skip(',')) tokens.unexpected(`a comma or ${close}`)
    }
    return items
  }

  private treeName(type: 'root' | 'branch', place: Place): string | undefined {
    const names = this.list()
    if (names.length === 0 && type === 'root') return undefined
    if (names.length === 1 && isWord(names[0])) return names[0].text
    return refuse(place, `A ${type} takes one name without quotes, as in ${type} [Patrol].`)
  }

  private call(place: Place): Call {
    const [name, ...args] = this.list()
    if (!name || !isWord(name)) refuse(place, "This needs a function's name, in brackets and without quotes.")
    return { name: name.text, args: this.values(args), place }
  }

  private values(tokens: readonly Token[]): unknown[] {
    return tokens.map(({ text, place }) => {
      if (text[0] === '"') return this.text(text.slice(1, -1), place)
      if (WORDS.has(text)) return WORDS.get(text)
      if (/^\$./.test(text)) return new Property(text.slice(1))
      const number = Number(text)
      if (Number.isNaN(number))
        refuse(place, `${quote(text)} is no value. Text needs straight double quotes, and a property a $ before it.`)
      if (number !== parseFloat(text))
        this.warnings.add(place, `Mistreevous reads ${quote(text)} as ${parseFloat(text)}. Here it is ${number}.`)
      return number
    })
  }

  /** A backslash escapes only a quote. Any other stays in the text. */
  private text(written: string, place: Place): string {
    const parts = written.replace(/\r\n?/g, '\n').split('\\"')
    if (parts.length > 2)
      this.warnings.add(place, 'Mistreevous keeps the backslash before each inner quote but the first. Here all go.')
    const opening = written.indexOf('/*')
    if (opening >= 0 && written.includes('*/', opening + 2))
      this.warnings.add(place, 'Mistreevous cuts the comment out of this text. Here it stays.')
    return parts.join('"')
  }
}

export const readMdsl = (source: Source, warnings: Warnings): Definition[] =>
  new MdslReader(new Tokens(source), warnings).roots()
