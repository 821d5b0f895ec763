import { quote } from '../../../engine/base/index.ts'
import { KeySketch } from '../../sketch.ts'
import { isNumeric } from '../../type-cell.ts'
import { convert } from '../values.ts'
import type { Branch, Visit } from '../visit.ts'
import { compare, isText, matches, scriptNumberIn, spelledOut } from './comparisons.ts'
import { and, binary, choice, equal, hasFractions, isChoice, mapSides, negative, not, or } from './formulas.ts'
import { testSides, textOf, type Formula, type Plain, type Truth, type Value } from './formulas.ts'
import { ARITHMETIC, isLiteral, Unmapped, type Script } from './syntax.ts'

// Turns scripts into our expressions, once the keys have their types and names.

const TRUE_TEXTS = ['true', 'True', 'TRUE', '1']

export const isNameable = ({ name }: KeySketch): boolean =>
  /^(?!(null|this|true|false)$)@?[\p{L}_][\p{L}\d_]*$/u.test(name)

function formulaOf(key: KeySketch, { project }: Visit): Formula {
  if (!isNameable(key)) throw new Unmapped(`an expression cannot name the key ${quote(key.name)}`)
  const { type } = key.cell
  return {
    type: type === 'i32' || type === 'f64' ? 'number' : type,
    text: key.name,
    hasFractions: project.contents.hasFractions(key),
    isUnknown: project.contents.isUnknownNumber(key),
    key,
  }
}

function truthOf(value: Plain): Truth {
  if (isLiteral(value)) return typeof value === 'string' ? TRUE_TEXTS.includes(value) : Boolean(value)
  if (value.type === 'string') return TRUE_TEXTS.map((text) => equal(value, text)).reduce<Truth>(or, false)
  return value.type === 'number' ? not(equal(value, 0)) : value
}

function numberOf(value: Plain): Value {
  if (isText(value)) throw new Unmapped('it joins or orders text')
  if (isLiteral(value)) return Number(value)
  if (value.type === 'object') throw new Unmapped(`nothing tells the type of ${quote(value.text)}`)
  return value.type === 'bool' ? choice(value, 1, 0) : value
}

function valueOf(script: Script, visit: Visit): Value {
  if (isLiteral(script)) return script
  if (script instanceof KeySketch) return formulaOf(script, visit)
  const { operator } = script
  const operands = script.operands.map((operand) => valueOf(operand, visit))
  const [left, right] = operands
  if (ARITHMETIC.includes(operator)) {
    const [a, b] = operands.map((operand) => mapSides(operand, numberOf))
    if (operands.length === 1) return mapSides(a, (side) => (isLiteral(side) ? -Number(side) : negative(side)))
    return mapSides(a, (first) => mapSides(b, (second) => binary('number', first, operator, second)))
  }
  // The conditional takes any text but the empty one for true.
  if (operator === '?')
    return choice(
      testSides(left, (side) => (isText(side) ? compare(side, '!=', '', visit) : truthOf(side))),
      right,
      operands[2],
    )
  if (operator === '!') return not(testSides(left, truthOf))
  if (operator === '&&' || operator === '||')
    return (operator === '&&' ? and : or)(testSides(left, truthOf), testSides(right, truthOf))
  return testSides(left, (a) =>
    testSides(right, (b) => (operator === 'case' ? matches(a, b, visit) : compare(a, operator, b, visit))),
  )
}

export const testOf = (script: Script, visit: Visit): Truth => testSides(valueOf(script, visit), truthOf)

/** The value as a key of that type takes it. */
function fitted(key: KeySketch, value: Plain, visit: Visit): Value {
  const { type } = key.cell
  if (isLiteral(value)) {
    const isRead = typeof value === 'string' && type !== 'string'
    const converted = convert(value, type) ?? (isRead ? convert(scriptNumberIn(value), type) : undefined)
    if (converted !== undefined && !Number.isNaN(converted)) return converted
  } else if (value.type === (isNumeric(type) ? 'number' : type)) {
    // An i32 would drop the fraction.
    if (type === 'i32' && hasFractions(value)) throw new Unmapped(`${quote(key.name)} must be a whole number`)
    return value
  } else if (value.type === 'bool' || (value.type === 'string' && visit.project.contents.textsOf(value.key!))) {
    const sides = value.type === 'bool' ? choice(value, 1, 0) : spelledOut(value, visit)
    return mapSides(sides, (side) => fitted(key, side, visit))
  }
  throw new Unmapped(`${quote(key.name)} has another type elsewhere`)
}

function store(key: KeySketch, value: Value, visit: Visit): Branch {
  if (!isChoice(value)) return visit.set(key, () => textOf(value))
  const sides = value.sides.map((side) => store(key, side, visit))
  return visit.make('ifElse', { when: value.test.text }, sides)
}

export function assignmentOf(key: KeySketch, script: Script, visit: Visit): Branch {
  const value = mapSides(valueOf(script, visit), (side) => fitted(key, side, visit))
  return store(key, value, visit)
}
