import { parseTree as parseSyntax, type Node as Syntax } from 'jsonc-parser'
import { readJson, isVersion0 } from '../../../engine/format/index.ts'
import { parseTree, stringifyTree, type Document } from '../../../engine/index.ts'
import { readText } from './read-text.ts'
import { Style } from './style.ts'

/** A text of the current version to make changes in, and what it says. */
export interface Base {
  text: string
  top: Syntax
  document: Document
  style: Style
}

const BLANK = '{}\n'

/** A text that cannot be opened is being overwritten on purpose, so it counts as none. */
export function readBase(text = ''): Base {
  const { document } = readText({ path: '', text })
  if (!document || text.trim() === '') return readBase(BLANK)
  if (isVersion0(readJson(text, undefined).value as Record<string, unknown>))
    return readBase(stringifyTree(parseTree(text)).replaceAll('\n', text.includes('\r\n') ? '\r\n' : '\n'))
  // The parser takes a byte order mark for a fault. A space keeps the offsets.
  const top = parseSyntax(text.replace(/^\uFEFF/, ' '), [], { allowTrailingComma: true })!
  return { text, top, document, style: new Style(text, top) }
}
