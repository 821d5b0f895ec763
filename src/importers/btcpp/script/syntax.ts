import { parseSyntax, type Syntax } from '../../../engine/compiler/index.ts'
import { MAX_EXPRESSION_LENGTH } from '../../../engine/format/index.ts'
import { quote } from '../../../engine/base/index.ts'
import type { KeySketch } from '../../sketch.ts'
import type { Scalar } from '../values.ts'

/** A script does something that expressions cannot. The message follows "because". */
export class Unmapped extends Error {}

export interface Operation {
  /** A script's own, with `?` for the conditional. `case` compares as a switch does. */
  operator: string
  operands: readonly Script[]
  /** How many parts it has. A chain's inner operands count twice. */
  size: number
}

/** An expression of a script. */
export type Script = Scalar | KeySketch | Operation

export const ORDERINGS = ['<', '<=', '>', '>=']
export const COMPARISONS = ['==', '!=', ...ORDERINGS]
export const ARITHMETIC = ['+', '-', '*', '/']
export const TOO_LONG = 'it would make too long an expression'

const UNREADABLE = 'it cannot be read as an expression'
const TEXT = /'[^']*'|"[^"]*"/g

export const isLiteral = (value: unknown): value is Scalar => typeof value !== 'object'

export const isOperation = (script: Script): script is Operation => !isLiteral(script) && 'operator' in script

export function operation(operator: string, ...operands: Script[]): Operation {
  const size = operands.reduce<number>((sum, each) => sum + (isOperation(each) ? each.size : 1), 1)
  if (size > MAX_EXPRESSION_LENGTH) throw new Unmapped(TOO_LONG)
  return { operator, operands, size }
}

export const statementsOf = (code: string): string[] =>
  (code.match(/(?:'[^']*'|"[^"]*"|[^;'"]+|['"]){1,4096}/g) ?? []).map((each) => each.trim()).filter(Boolean)

export function splitAssignment(statement: string): { target: string; operator: string; value: string } | undefined {
  const match = /^(@?[\p{L}_][\p{L}\d_]*)\s*([:+*/-]?)=(?!=)(.*)$/su.exec(statement)
  return match ? { target: match[1], operator: match[2].replace(':', ''), value: match[3] } : undefined
}

/** The parser takes no `@` in a name, reads escapes in text, and forgets parentheses unless they are a call's. */
function respell(token: string): string {
  if (token === '@') return '$'
  if (token === '(') return ' $('
  return token[0] === '0' ? String(Number(token)) : token.replaceAll('\\', '\\\\')
}

/** All comparisons bind equally, so `a < b == c` is one row of operands and operators. */
const rowOf = (syntax: Syntax): (Syntax | string)[] =>
  syntax.type === 'BinaryExpression' && COMPARISONS.includes(syntax.operator)
    ? [...rowOf(syntax.left), syntax.operator, ...rowOf(syntax.right)]
    : [syntax]

function scriptOf(syntax: Syntax, keyNamed: (name: string) => KeySketch): Script {
  const read = (part: Syntax): Script => scriptOf(part, keyNamed)
  const row = rowOf(syntax)
  if (row.length > 1) {
    // As in mathematics, each operand is compared with the next.
    const operands = row.filter((part) => typeof part !== 'string').map(read)
    return row
      .filter((part) => typeof part === 'string')
      .map((operator, at) => operation(operator, operands[at], operands[at + 1]))
      .reduce((earlier, link) => operation('&&', earlier, link))
  }
  switch (syntax.type) {
    case 'Literal':
      if (syntax.value !== null && syntax.value !== Infinity) return syntax.value
      break
    case 'Identifier':
      return keyNamed(syntax.name.replace(/^\$/, '@'))
    case 'CallExpression':
      if (syntax.arguments.length === 1) return read(syntax.arguments[0])
      break
    case 'ConditionalExpression':
      return operation('?', ...[syntax.test, syntax.consequent, syntax.alternate].map(read))
    case 'UnaryExpression':
    case 'BinaryExpression': {
      const isUnary = syntax.type === 'UnaryExpression'
      const operands = (isUnary ? [syntax.argument] : [syntax.left, syntax.right]).map(read)
      if ((isUnary ? ['!', '-'] : [...ARITHMETIC, '&&', '||']).includes(syntax.operator))
        return operation(syntax.operator, ...operands)
      throw new Unmapped(`it uses ${quote(syntax.operator)}`)
    }
    case 'Compound':
    case 'MemberExpression':
      break
  }
  throw new Unmapped(UNREADABLE)
}

export function parseScript(code: string, keyNamed: (name: string) => KeySketch): Script {
  if (code.length > MAX_EXPRESSION_LENGTH) throw new Unmapped(`it is over ${MAX_EXPRESSION_LENGTH} characters long`)
  if (code.replace(TEXT, '').includes('..')) throw new Unmapped('it joins text')
  try {
    return scriptOf(parseSyntax(code.replace(/'[^']*'|"[^"]*"|[@(]|\b0x[\da-f]+/gi, respell)), keyNamed)
  } catch (error) {
    throw error instanceof SyntaxError || error instanceof RangeError ? new Unmapped(UNREADABLE) : error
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
