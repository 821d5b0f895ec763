// Trivia is the text between values: white space, comments and commas.

const TOKEN = /\/\/[^\r\n]*|\/\*[^]*?\*\/|\r\n|[^]/g
/** Skips strings, which may hold what looks like a comment. */
const STRING_OR_COMMENT = /"(?:[^"\\]|\\.)*"|(\/\/[^\r\n]*|\/\*[^]*?\*\/)/g

export const tokensOf = (trivia: string): string[] => trivia.match(TOKEN) ?? []

export const isLineBreak = (token: string): boolean => token[0] === '\n' || token[0] === '\r'

export const hasLineBreak = (trivia: string): boolean => tokensOf(trivia).some(isLineBreak)

export const endsInLineComment = (trivia: string): boolean => tokensOf(trivia).at(-1)?.startsWith('//') ?? false

export const commentsIn = (json: string): string[] =>
  Array.from(json.matchAll(STRING_OR_COMMENT), ([, comment]) => comment).filter(Boolean)

/** The white space at the start of the line that holds an offset. */
export function indentAt(text: string, offset: number): string {
  let start = offset
  while (start > 0 && !isLineBreak(text[start - 1])) start--
  return /^[ \t]*/.exec(text.slice(start, offset))![0]
}
