import { printParseErrorCode, visit } from 'jsonc-parser'
import { setField } from '../base/json.ts'
import { MAX_JSON_DEPTH, MAX_NODES, MAX_TEXT_BYTES } from './limits.ts'
import { faultIn, TreeError } from '../base/problem.ts'
import { Source } from './source.ts'
import { quote } from '../base/wording.ts'

const SYNTAX_FAULTS: Record<string, string> = {
  InvalidSymbol: 'This is not JSON. Names and text need straight double quotes.',
  InvalidNumberFormat: 'This number is malformed.',
  PropertyNameExpected: 'A field name in double quotes is missing here.',
  ValueExpected: 'A value is missing here.',
  ColonExpected: 'A colon is missing here.',
  CloseBraceExpected: 'A closing } is missing.',
  CloseBracketExpected: 'A closing ] is missing.',
  EndOfFileExpected: 'There is more text after the end of the document.',
  UnexpectedEndOfComment: 'This comment is never closed.',
  UnexpectedEndOfString: 'This text has no closing quote on its line.',
  UnexpectedEndOfNumber: 'This number is unfinished.',
  InvalidUnicode: 'A \\u escape needs four hexadecimal digits.',
  InvalidEscapeCharacter: 'A backslash in text must be doubled.',
  InvalidCharacter: 'This text holds a tab or another control character. Write it as an escape, such as \\t.',
}

/** What any file must be, whatever its syntax. */
export function checkText(text: string, fileName: string | undefined): Source {
  if (typeof text !== 'string') throw new TypeError(`Expected a file's text, but got ${quote(text)}.`)
  const refuse = (message: string): never => {
    throw faultIn(fileName, message)
  }
  if (new Blob([text]).size > MAX_TEXT_BYTES) refuse('The file is over the limit of 16 MB.')
  if (text.includes('\0')) refuse('The file is not UTF-8 text. Save it as UTF-8.')
  if (text.trim() === '') refuse('The file is empty.')
  return new Source(text.replace(/^\uFEFF/, ''), fileName)
}

/** Reads JSON with comments and trailing commas. Stops at the first syntax fault, since later ones follow from it. */
export function readJson(text: string, fileName: string | undefined): { value: unknown; source: Source } {
  const source = checkText(text, fileName)
  const refuse = (message: string, offset: number): never => {
    throw new TreeError([{ severity: 'error', message, file: fileName, ...source.positionAt(offset) }])
  }

  // jsonc-parser's own builder keeps the last of two equal names, obeys `__proto__` and has no depth limit.
  const top: unknown[] = []
  const open: object[] = [top]
  let field = ''
  let endOfValue = 0
  const add = (value: unknown): void => {
    const parent = open[open.length - 1]
    if (Array.isArray(parent)) parent.push(value)
    else setField(parent, field, value)
  }
  const begin = (container: object, offset: number): void => {
    add(container)
    // Noticed here already, so that a huge file is refused without being read to its end.
    const isNode = open.length === 3 && open[2] === (open[1] as { nodes?: unknown }).nodes
    if (isNode && (open[2] as unknown[]).length > MAX_NODES)
      refuse(`The tree is over the limit of ${MAX_NODES} nodes.`, offset)
    if (open.push(container) > MAX_JSON_DEPTH + 1)
      refuse(`The JSON is nested over the limit of ${MAX_JSON_DEPTH} levels.`, offset)
  }
  const end = (offset: number): void => {
    open.pop()
    endOfValue = offset + 1
  }
  visit(
    source.text,
    {
      onObjectBegin: (offset) => begin({}, offset),
      onArrayBegin: (offset) => begin([], offset),
      onObjectEnd: end,
      onArrayEnd: end,
      onLiteralValue(value, offset, length) {
        add(value)
        endOfValue = offset + length
      },
      onObjectProperty(name, offset) {
        if (Object.hasOwn(open[open.length - 1], name)) refuse(`${quote(name)} is given twice. Remove one.`, offset)
        field = name
      },
      onError(code, offset) {
        const [rest, fault] = [source.text.slice(offset), printParseErrorCode(code)]
        if (rest.startsWith('<<<<<<<')) refuse('A merge conflict begins here. Resolve it.', offset)
        if (/^(={7}|>{7}|\|{7})/.test(rest)) refuse('This line is left from a merge conflict. Remove it.', offset)
        if (/^(NaN|-?Infinity)\b/.test(rest)) refuse('JSON has no NaN or Infinity. Write a finite number.', offset)
        if (fault === 'CommaExpected') refuse('A comma is missing here.', endOfValue)
        refuse(SYNTAX_FAULTS[fault] ?? 'This is not JSON.', offset)
      },
    },
    { allowTrailingComma: true },
  )
  return { value: top[0], source }
}
