import { parseSyntax, type Syntax } from '../../../engine/expressions/syntax.ts'
import { MAX_EXPRESSION_LENGTH } from '../../../engine/format/limits.ts'

/** A script does something that expressions cannot. The message follows "because". */
export class Unmapped extends Error {}

const TEXT = /'[^']*'|"[^"]*"/g

export const statementsOf = (code: string): string[] =>
  (code.match(/(?:'[^']*'|"[^"]*"|[^;'"]+|['"]){1,4096}/g) ?? []).map((each) => each.trim()).filter(Boolean)

export function splitAssignment(statement: string): { target: string; operator: string; value: string } | undefined {
  const match = /^(@?[\p{L}_][\p{L}\d_]*)\s*([:+*/-]?)=(?!=)(.*)$/su.exec(statement)
  return match ? { target: match[1], operator: match[2].replace(':', ''), value: match[3] } : undefined
}

/** Scripts have no escapes in text. `$` stands in for `@`, which the parser does not take in a name. */
export function parseExpression(code: string): Syntax {
  if (code.length > MAX_EXPRESSION_LENGTH) throw new Unmapped(`it is over ${MAX_EXPRESSION_LENGTH} characters long`)
  if (code.replace(TEXT, '').includes('..')) throw new Unmapped('it joins text')
  const respelled = code.replace(/'[^']*'|"[^"]*"|@|\b0x[\da-f]+/gi, (token) =>
    token === '@' ? '$' : token[0] === '0' ? String(Number(token)) : token.replaceAll('\\', '\\\\'),
  )
  try {
    return parseSyntax(respelled)
  } catch {
    throw new Unmapped('it cannot be read as an expression')
  }
}

/** Whether an `&&` follows an `||` with no parentheses to say which comes first. */
export function mixesLogic(code: string): boolean {
  const hasOr = [false]
  for (const [token] of code.replace(TEXT, '').matchAll(/[()]|&&|\|\|/g)) {
    if (token === '(') hasOr.push(false)
    else if (token === ')') hasOr.pop()
    else if (token === '||') hasOr[hasOr.length - 1] = true
    else if (hasOr.at(-1)) return true
  }
  return false
}
