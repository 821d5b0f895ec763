import { quote } from '../../../engine/base/index.ts'
import type { StubBody } from '../../own/stubs.ts'
import { numberIn } from '../values.ts'
import type { Visit } from '../visit.ts'
import {
  binary,
  choice,
  equal,
  formula,
  hasFractions,
  isUnknown,
  mapSides,
  not,
  or,
  testSides,
  textOf,
} from './formulas.ts'
import type { Formula, Plain, Truth, Value } from './formulas.ts'
import { isLiteral, Unmapped } from './syntax.ts'

/** BehaviorTree.CPP takes numbers for equal if they differ by at most a float's epsilon. */
const TOLERANCE = 1.1920929e-7

const HOLDS: Record<string, (left: number | string, right: number | string) => boolean> = {
  '==': (left, right) => left === right || (typeof left === 'number' && Math.abs(left - Number(right)) <= TOLERANCE),
  '<': (left, right) => left < right,
  '<=': (left, right) => left <= right,
  '>': (left, right) => left > right,
  '>=': (left, right) => left >= right,
}

const SAME_VALUE: StubBody = {
  imports: [],
  lines: [
    '// Complete as it is.',
    'test: (_world, _eid, { text, other }) =>',
    `  text === other || (text !== '' && other !== '' && Math.abs(Number(text) - Number(other)) <= ${TOLERANCE}),`,
  ],
}

export const isText = (value: Plain): boolean =>
  isLiteral(value) ? typeof value === 'string' : value.type === 'string'

/** Scripts read these words as numbers too, which a switch does not. */
export const scriptNumberIn = (text: string): number => (text === 'true' ? 1 : text === 'false' ? 0 : numberIn(text))

/** A text key as a choice between all the texts that it can hold. */
export function spelledOut(text: Formula, { project }: Visit): Value {
  const texts = project.contents.textsOf(text.key!)
  if (!texts) throw new Unmapped(`it reads a number from ${quote(text.text)}, which can hold any text`)
  return texts.slice(0, -1).reduceRight<Value>((rest, each) => choice(equal(text, each), each, rest), texts.at(-1)!)
}

/** No expression can read a number from text that is not known yet, so a condition in the stubs does. */
function sameValue(text: Formula, other: Plain, visit: Visit): Formula {
  const node = visit.project.job.own('SameValue')
  node.description = 'Whether two texts are the same, or spell the same number.'
  node.stub = SAME_VALUE
  node.call(Object.entries({ text: '', other: '' }), visit.element.place)
  visit.warn(`${quote(text.text)} can spell a number in any way, so this asks "SameValue", which is in the stubs.`)
  return formula('bool', `${node.name}(${text.text}, ${textOf(other)})`)
}

function spells(text: Formula, number: number, read: (text: string) => number, visit: Visit): Truth {
  const known = visit.project.contents.textsOf(text.key!)
  const spellings = new Set(known ? [String(number), ...known] : ['true', 'false'])
  const tests = [...spellings].filter((each) => HOLDS['=='](read(each), number)).map((each) => equal(text, each))
  return tests.reduce<Truth>(or, !known && sameValue(text, String(number), visit))
}

function compareNumbers(left: Plain, operator: string, right: Plain): Truth {
  const [a, b] = [left, right].map((side) => (isLiteral(side) ? Number(side) : side))
  if (isLiteral(a) && isLiteral(b)) return HOLDS[operator](a, b)
  if ([a, b].some(Number.isNaN)) return false
  const [isTestA, isTestB] = [a, b].map((side) => !isLiteral(side) && side.type === 'bool')
  if (isTestA && isTestB && operator === '==') return equal(a, b)
  if (isTestA) return testSides(choice(a as Formula, 1, 0), (side) => compareNumbers(side, operator, b))
  if (isTestB) return testSides(choice(b as Formula, 1, 0), (side) => compareNumbers(a, operator, side))
  if (operator !== '==') return binary('bool', a, operator, b)
  if (![a, b].some((side) => hasFractions(side) || isUnknown(side))) return equal(a, b)
  const difference = b === 0 ? textOf(a) : binary('number', a, '-', b).text
  return binary('bool', formula('number', `abs(${difference})`), '<=', TOLERANCE)
}

/** For two values of which at most one is text, and is then read as a number. */
function compareMixed(left: Plain, operator: string, right: Plain, read: typeof numberIn, visit: Visit): Truth {
  const [text, other] = isText(left) ? [left, right] : [right, left]
  if (operator === '==' && isText(text) && !isLiteral(text) && isLiteral(other))
    return spells(text, Number(other), read, visit)
  const [a, b] = [left, right].map((side) => {
    if (!isLiteral(side) && side.type === 'object') throw new Unmapped(`nothing tells the type of ${quote(side.text)}`)
    if (!isText(side)) return side
    return mapSides(isLiteral(side) ? side : spelledOut(side, visit), (each) => read(each as string))
  })
  return testSides(a, (first) => testSides(b, (second) => compareNumbers(first, operator, second)))
}

export function compare(left: Plain, operator: string, right: Plain, visit: Visit): Truth {
  if (operator === '!=') return not(compare(left, '==', right, visit))
  if (typeof left === 'string' && typeof right === 'string') return HOLDS[operator](left, right)
  const sides = [left, right]
  if (sides.every(isText) || sides.every((side) => !isLiteral(side) && side.type === 'object')) {
    if (operator === '==') return equal(left, right)
    const [a, b] = sides.map((side) => {
      if (isLiteral(side)) return side
      if (visit.project.contents.textsOf(side.key!)) return spelledOut(side, visit)
      throw new Unmapped('it joins or orders text')
    })
    return testSides(a, (first) => testSides(b, (second) => compare(first, operator, second, visit)))
  }
  // It may be an enum's name, whose number is in no file.
  const word = sides.find((side) => typeof side === 'string' && Number.isNaN(scriptNumberIn(side)))
  if (word !== undefined) throw new Unmapped(`it compares ${quote(word)} with a number`)
  return compareMixed(left, operator, right, scriptNumberIn, visit)
}

/** A switch's test: the two are the same text, or the same number however it is spelled. */
export function matches(left: Plain, right: Plain, visit: Visit): Truth {
  if (![left, right].every(isText)) return compareMixed(left, '==', right, numberIn, visit)
  if (isLiteral(left)) {
    if (!isLiteral(right)) return matches(right, left, visit)
    return left === right || HOLDS['=='](numberIn(String(left)), numberIn(String(right)))
  }
  if (isLiteral(right)) {
    const number = numberIn(String(right))
    return Number.isNaN(number) ? equal(left, right) : spells(left, number, numberIn, visit)
  }
  const texts = [left, right].map(({ key }) => visit.project.contents.textsOf(key!))
  if (texts.includes(undefined)) return sameValue(left, right, visit)
  if (texts[0]!.every((text) => Number.isNaN(numberIn(text)))) return equal(left, right)
  return testSides(spelledOut(left, visit), (text) => matches(right, text, visit))
}
