import { endOf, memberOf } from '../../../engine/format/index.ts'
import type { Document } from '../../../engine/index.ts'
import { readBase } from './base.ts'
import { Patcher } from './patcher.ts'

/** The original with only what has changed rewritten, in the original's style. Without one, the canonical form. */
export function writeText(document: Document, original: string | undefined): string {
  const { mark, text, top, document: before, style } = readBase(original)
  // What reading has filled in is not in the text yet.
  const written = Object.entries(before).filter(
    ([name, value]) => value === null || (memberOf(top, name)?.type ?? 'null') !== 'null',
  )
  const patcher = new Patcher(text, style, before, document)
  const patched = patcher.value(top, Object.fromEntries(written), document, { path: [], indent: '', isInline: false })
  return mark + text.slice(0, top.offset) + patched.text + text.slice(endOf(top))
}
