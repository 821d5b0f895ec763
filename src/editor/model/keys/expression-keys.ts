// Parsed syntax has no positions, and an unfinished expression has no syntax at all, so these work on the text.

const NAME = String.raw`[A-Za-z_$\u0080-\uffff][\w$\u0080-\uffff]*`
const TEXT = String.raw`"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?`
const NUMBER = String.raw`\d+\.?\d*(?:[eE][+-]?\d+)?`
const MEMBER = String.raw`\.[ \t\r\n]*${NAME}`
const CALLED = String.raw`${NAME}(?=[ \t\r\n)]*(?:\?\.[ \t\r\n]*)?\()`

const TOKEN = new RegExp(`${TEXT}|${NUMBER}|${MEMBER}|(${CALLED})|(${NAME})`, 'gs')
const WHOLE_NAME = new RegExp(`^${NAME}$`)
const RESERVED = ['true', 'false', 'null', 'this']

/** Whether an expression can name a key so. */
export const isExpressionName = (name: string): boolean => WHOLE_NAME.test(name) && !RESERVED.includes(name)

/** Replaces each key's name, and leaves the rest as written. A `call` begins with its service, even without `()`. */
export function mapExpressionKeys(text: string, kind: 'expression' | 'call', map: (name: string) => string): string {
  let awaitsService = kind === 'call'
  return text.replace(TOKEN, (token: string, called?: string, name?: string) => {
    const isKey = name !== undefined && !awaitsService && !RESERVED.includes(name)
    if (called ?? name) awaitsService = false
    return isKey ? map(name) : token
  })
}

export const asText = (word: string): string => `'${word.replaceAll(/['\\]/g, '\\$&')}'`

const EQUALITY = String.raw`\s*[=!]==?\s*`
const COMPARISON = new RegExp(`(${NAME})(${EQUALITY})(${TEXT})|(${TEXT})(?:(${EQUALITY})(${NAME}))?|${NAME}`, 'gs')

/** Replaces a quoted word where it is compared with a key. */
export function mapComparedTexts(text: string, key: string, from: string, to: string): string {
  const isWord = (quoted: string | undefined): boolean => quoted === asText(from) || quoted === JSON.stringify(from)
  return text.replace(
    COMPARISON,
    (whole: string, ...[left, sign, right, first, signAfter, last]: (string | undefined)[]) => {
      if (left === key && isWord(right)) return `${key}${sign}${asText(to)}`
      return last === key && isWord(first) ? `${asText(to)}${signAfter}${key}` : whole
    },
  )
}
