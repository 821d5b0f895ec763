import { readJson, isVersion0, type Syntax } from '../../../engine/format/index.ts'
import { parseTree, stringifyTree, type Document } from '../../../engine/index.ts'
import { readText } from './read-text.ts'
import { Style } from './style.ts'

/** A text of the current version to make changes in, and what it says. */
export interface Base {
  /** The file's byte order mark, or nothing. `text` lacks it. */
  mark: string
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
  const { value, source } = readJson(text, undefined)
  if (isVersion0(value as Record<string, unknown>))
    return readBase(stringifyTree(parseTree(text)).replaceAll('\n', text.includes('\r\n') ? '\r\n' : '\n'))
  const top = source.syntax!
  const mark = text.slice(0, -source.text.length)
  return { mark, text: source.text, top, document, style: new Style(source.text, top) }
}
