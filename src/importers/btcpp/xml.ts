import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml'
import { MAX_JSON_DEPTH, Source } from '../../engine/format/index.ts'
import { checkNodeCount, refuse, type Warnings } from '../findings.ts'
import type { Place } from '../sketch.ts'

export interface Element {
  tag: string
  attributes: Map<string, string>
  children: Element[]
  /** Only of an element without children. */
  text: string
  place: Place
}

// Each kind also matches when it is never closed, so that no text is scanned twice.
const PIECE = new RegExp(
  [
    /<!--[^]*?(?:-->|$)|<\?[^]*?(?:\?>|$)/,
    /<!\[CDATA\[[^]*?(?:\]\]>|$)/,
    /<!DOCTYPE[^[>]*(?:\[[^]*?(?:\]\s*>|$))?>?/,
    /<[^<>"']*(?:(?:"[^"]*"|'[^']*')[^<>"']*){0,10000}>?/,
    /[^<]+/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
)
const LINE_END = /\r\n?|\n/g

const escapeStrays = (text: string): string =>
  text.replace(/&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)/g, '&amp;').replaceAll('<', '&lt;')

/** A value keeps its line ends, which XML would make spaces. They are repeated after it, to keep the count of lines. */
const mendTag = (tag: string): string =>
  tag.replace(/("[^"]*"|'[^']*')(?=(\w?))/g, (value, _value, next: string) => {
    const gap = value.match(LINE_END)?.join('') ?? (next && ' ')
    return escapeStrays(value).replace(LINE_END, '&#10;').replaceAll('\t', '&#9;') + gap
  })

/** Makes strict XML, with the same lines, of what BehaviorTree.CPP's lenient parser takes. */
function mend(source: Source, warnings: Warnings): { text: string; starts: number[] } {
  const starts: number[] = []
  let depth = 0
  let nodesInTree = 0
  let hasSurplus = false
  const text = source.text.replace(PIECE, (piece, at: number) => {
    if (depth === 0 && starts.length > 0) {
      if (!hasSurplus && !/^(\s*$|<!--|<\?)/.test(piece)) {
        hasSurplus = true
        const place = { source, at: at + piece.search(/\S/) }
        warnings.add(place, 'BehaviorTree.CPP reads nothing after the end of "root", so all from here on is left out.')
      }
      return ''
    }
    if (piece[0] !== '<') return escapeStrays(piece)
    if (piece.startsWith('<![CDATA[')) return piece
    if (piece.startsWith('<!--') && !piece.endsWith('-->')) refuse({ source, at }, 'This comment is never closed.')
    if (piece.startsWith('<!DOCTYPE') && piece.includes('<!ENTITY'))
      warnings.add({ source, at }, 'Entities are not expanded, so their uses stay as they are written.')
    if (/^<(!--|\?|!DOCTYPE)/.test(piece)) return piece.replace(/[^\r\n]/g, ' ')
    const tag = piece.replace(/^<(\s+)(\/?[^\s/>]+)/, '<$2$1')
    if (tag[1] === '/') depth--
    else {
      starts.push(at)
      nodesInTree = depth > 1 ? nodesInTree + 1 : 0
      checkNodeCount(nodesInTree, { source, at })
      if (depth >= MAX_JSON_DEPTH)
        refuse({ source, at }, `The XML is nested over the limit of ${MAX_JSON_DEPTH} levels.`)
      if (!piece.endsWith('/>')) depth++
    }
    return mendTag(tag)
  })
  return { text, starts }
}

function parse(text: string, fileName: string | undefined): XmlElement {
  try {
    return parseXml(text).root!
  } catch (error) {
    if (!(error instanceof XmlError)) throw error
    // The parser counts code points.
    const at = Array.from(text).slice(0, error.pos).join('').length
    const fault = error.message.replace(/ \(line \d+[^]*/, '')
    return refuse({ source: new Source(text, fileName), at }, `The XML is broken. ${fault}.`)
  }
}

export function readXml(source: Source, warnings: Warnings): Element {
  const { text, starts } = mend(source, warnings)
  let count = 0
  function convert(element: XmlElement): Element {
    const place = { source, at: starts[count++] }
    const children = element.children.filter((child) => child instanceof XmlElement).map(convert)
    const attributes = new Map(Object.entries(element.attributes))
    return { tag: element.name, attributes, children, text: children.length > 0 ? '' : element.text.trim(), place }
  }
  return convert(parse(text, source.fileName))
}

export function descendants(element: Element, found: Element[] = []): Element[] {
  for (const child of element.children) {
    found.push(child)
    descendants(child, found)
  }
  return found
}
