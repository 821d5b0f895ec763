import { parseTree as parseSyntax } from 'jsonc-parser'
import { readJson } from '../../../engine/format/json.ts'
import { isVersion0 } from '../../../engine/format/version-0/document.ts'
import { parseTree, stringifyTree, type Document } from '../../../engine/index.ts'
import { endOf } from './container.ts'
import { Patcher } from './patcher.ts'
import { readText } from './read-text.ts'
import { Style } from './style.ts'

const BLANK = '{}\n'

/** A text of the current version to make the changes in. */
function baseFor(original = ''): string {
  if (original.trim() === '' || !readText({ path: '', text: original }).document) return BLANK
  if (!isVersion0(readJson(original, undefined).value as Record<string, unknown>)) return original
  return stringifyTree(parseTree(original)).replaceAll('\n', original.includes('\r\n') ? '\r\n' : '\n')
}

/**
 * The original with only what has changed rewritten, in the original's style. Without one, the canonical form.
 * Give every save the text as it was opened, not that of the save before: then undoing a deletion brings its comments back.
 */
export function writeText(document: Document, original: string | undefined): string {
  // The space keeps the offsets, as the parser takes a byte order mark for a fault.
  const text = baseFor(original)
  const top = parseSyntax(text.replace(/^\uFEFF/, ' '), [], { allowTrailingComma: true })!
  const before = readText({ path: '', text }).document!
  // What reading has filled in is not in the text yet.
  const raw = readJson(text, undefined).value as Record<string, unknown>
  const written = Object.fromEntries(Object.entries(before).filter(([name]) => raw[name] !== undefined))
  const patcher = new Patcher(text, new Style(text, top), before, document)
  const patched = patcher.value(top, written, document, { path: [], indent: '', isInline: false })
  return text.slice(0, top.offset) + patched.text + text.slice(endOf(top))
}
