import type { Syntax, SyntaxOf } from '../../../engine/expressions/syntax.ts'
import { quote } from '../../../engine/format/wording.ts'
import type { KeySketch } from '../../sketch.ts'
import type { Branch, Visit } from '../visit.ts'
import {
  asNumber,
  assignedText,
  asTest,
  binary,
  equality,
  negative,
  not,
  type Formula,
  type Operand,
} from './operands.ts'
import { mixesLogic, parseExpression, splitAssignment, statementsOf, Unmapped } from './syntax.ts'

const ORDERINGS = ['<', '<=', '>', '>=']

function readBinary(syntax: SyntaxOf<'BinaryExpression'>, visit: Visit): Operand {
  const { operator } = syntax
  const first = syntax.left
  const right = (): Operand => read(syntax.right, visit)
  if (ORDERINGS.includes(operator) && first.type === 'BinaryExpression' && ORDERINGS.includes(first.operator)) {
    // `a < b < c` is a chain, as in mathematics.
    const last = readBinary({ ...syntax, left: first.right }, visit)
    return binary('bool', read(first, visit), '&&', last)
  }
  const left = read(first, visit)
  if (operator === '==') return equality(left, right())
  if (operator === '!=') return not(equality(left, right()))
  if (operator === '&&' || operator === '||')
    return binary('bool', asTest(left, visit), operator, asTest(right(), visit))
  if (![...ORDERINGS, '+', '-', '*', '/'].includes(operator)) throw new Unmapped(`it uses ${quote(operator)}`)
  // Text is refused first, or else a key that is joined to it would be marked as a number.
  const sides = [left, right()]
  for (const side of sides) if (typeof side === 'string') asNumber(side)
  return binary(ORDERINGS.includes(operator) ? 'bool' : 'f64', asNumber(sides[0]), operator, asNumber(sides[1]))
}

export function readKey(name: string, { scope, element }: Visit): KeySketch {
  if (!scope.reads.has(name)) scope.reads.set(name, element.place)
  return scope.key(name)
}

function read(syntax: Syntax, visit: Visit): Operand {
  if (syntax.type === 'Literal' && syntax.value !== null && syntax.value !== Infinity) return syntax.value
  if (syntax.type === 'Identifier') return readKey(syntax.name.replace(/^\$/, '@'), visit)
  if (syntax.type === 'BinaryExpression') return readBinary(syntax, visit)
  if (syntax.type === 'UnaryExpression') {
    const operand = read(syntax.argument, visit)
    if (syntax.operator === '!') return not(asTest(operand, visit))
    if (syntax.operator === '-') return negative(operand)
    throw new Unmapped(`it uses ${quote(syntax.operator)}`)
  }
  throw new Unmapped(syntax.type === 'ConditionalExpression' ? 'it uses "?"' : 'it cannot be read as an expression')
}

function parse(code: string, visit: Visit): Syntax {
  if (mixesLogic(code))
    visit.warn('Here && binds more tightly than ||, where some releases went from left to right. Add parentheses.')
  return parseExpression(code)
}

function orOwnNode<Result>(name: string, code: string, visit: Visit, map: () => Result, own: () => Result): Result {
  try {
    return map()
  } catch (error) {
    if (!(error instanceof Unmapped)) throw error
    visit.warn(`${quote(code)} goes to a node ${quote(name)} for you to write, because ${error.message}.`)
    return own()
  }
}

/** The test that `map` gives or, if it throws `Unmapped`, a call of the user's condition with the code. */
export function testOr(code: string, visit: Visit, map: () => Formula): Formula {
  const name = 'ScriptCondition'
  return orOwnNode(name, code, visit, map, () => ({
    type: 'bool',
    text: visit.project.job.own(name).call([['code', code]], visit.element.place),
  }))
}

/** Likewise for a step. */
export function stepOr(code: string, visit: Visit, map: () => Branch): Branch {
  const name = 'Script'
  return orOwnNode(name, code, visit, map, () =>
    visit.project.job.own(name).node([['code', code]], [], visit.element.place),
  )
}

export function readTest(code: string, visit: Visit): Formula {
  return testOr(code.trim(), visit, () => {
    const [only = '', ...others] = statementsOf(code)
    if (others.length > 0 || splitAssignment(only)) throw new Unmapped('a test cannot change keys')
    return asTest(read(parse(only, visit), visit), visit)
  })
}

function assign(key: KeySketch, operator: string, syntax: Syntax, visit: Visit): Branch {
  if (syntax.type === 'ConditionalExpression') {
    const test = asTest(read(syntax.test, visit), visit)
    const choices = [syntax.consequent, syntax.alternate].map((each) => assign(key, operator, each, visit))
    return visit.make('ifElse', () => ({ when: test.text() }), choices)
  }
  const given = read(syntax, visit)
  const amount = operator ? asNumber(given) : given
  return visit.set(key, assignedText(key, operator ? binary('f64', asNumber(key), operator, amount) : given))
}

/** BehaviorTree.CPP works out such an expression, and throws the value away. */
function idle(statement: string, visit: Visit): Branch {
  if (parseExpression(statement).type === 'Compound') throw new Unmapped('it is no assignment')
  visit.warn(`${quote(statement)} stores nothing, so it just succeeds. A test needs a "ScriptCondition".`)
  return visit.ending('success')
}

/** A step for each statement. */
export function readSteps(code: string, visit: Visit): Branch[] {
  return statementsOf(code).map((statement) =>
    stepOr(statement, visit, () => {
      const assignment = splitAssignment(statement)
      if (!assignment) return idle(statement, visit)
      const { target, operator, value } = assignment
      visit.project.written.add(target)
      return assign(visit.scope.key(target), operator, parse(value, visit), visit)
    }),
  )
}
