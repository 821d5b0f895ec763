import { fitsI32, quote } from '../../../engine/base/index.ts'
import { isFraction } from '../../own/literals.ts'
import { KeySketch } from '../../sketch.ts'
import { isNumeric } from '../../type-cell.ts'
import { gate } from '../gates.ts'
import { readKey, testOr } from '../script/scripts.ts'
import { operation } from '../script/syntax.ts'
import { isAskedOnEntry } from '../skip-facts.ts'
import { numberIn } from '../values.ts'
import type { Branch, Visit } from '../visit.ts'
import type { Rule } from './rule.ts'

type Value = KeySketch | string

const isNumber = (text: string): boolean => !Number.isNaN(numberIn(text))
const textsIn = (values: readonly Value[]): string[] => values.filter((each) => typeof each === 'string')

/** A switch reads everything as text, so whatever is not known to be a number is text. */
function settleType(key: KeySketch, others: readonly Value[]): void {
  const { cell } = key
  const texts = textsIn(others).filter(Boolean)
  if (cell.type === 'object') for (const other of others) if (other instanceof KeySketch) cell.join(other.cell)
  const isNumbered = isNumeric(cell.type) || (cell.type === 'object' && texts.length > 0 && texts.every(isNumber))
  if (!isNumbered) cell.require('string')
  else if (!(texts.length === others.length && texts.map(numberIn).every(fitsI32) && cell.require('i32')))
    cell.require('f64')
}

/** For a number key, a case that is a name is an enum's. */
function withEnums(visit: Visit, variable: Value, cases: readonly Value[]): Value[] {
  const hasNumber = variable instanceof KeySketch && isNumeric(variable.cell.type)
  const isName = (value: Value): value is string =>
    typeof value === 'string' && /^(?!true$|false$)[A-Z_]\w*$/i.test(value)
  return cases.map((value) => {
    if (!hasNumber || !isName(value)) return value
    const key = readKey(value, visit)
    key.cell.require('f64')
    visit.project.enumNames.add(value)
    return key
  })
}

/** The cases as a `switch` takes them, if each stands for one value of the key. */
function plainCases({ project }: Visit, key: KeySketch, cases: readonly Value[]): unknown[] | undefined {
  const texts = textsIn(cases)
  const { type } = key.cell
  const isOnlySpelling = (text: string): boolean =>
    !isNumber(text) || (project.contents.textsOf(key)?.every((each) => each === text || !isNumber(each)) ?? false)
  const values =
    type === 'string' ? texts.filter((text) => text && isOnlySpelling(text)) : texts.map(numberIn).filter(fitsI32)
  return (type === 'string' || type === 'i32') && new Set<unknown>(values).size === cases.length ? values : undefined
}

function warnOfCases(visit: Visit, variable: KeySketch, cases: readonly Value[]): void {
  const { contents } = visit.project
  const texts = textsIn(cases)
  if (variable.cell.type === 'bool' && texts.some((text) => /^(true|false)$/.test(text)))
    visit.warn(`A switch reads ${quote(variable.name)} as 1 or 0, so the cases "true" and "false" never match.`)
  if (variable.cell.type === 'bool' && texts.some((text) => numberIn(text) === 0))
    visit.warn(`${quote(variable.name)} starts as false, which matches 0. Unset, it matched no case.`)
  const keys = [variable, ...cases].filter((each) => each instanceof KeySketch)
  const spelled = [...texts, ...keys.flatMap((key) => contents.textsOf(key) ?? [])]
  const hasTail = (text: string): boolean => /^-?\d/.test(text) && (!isNumber(text) || isFraction(numberIn(text)))
  if (cases.some((each) => typeof each !== 'string' || /^-?\d/.test(each)))
    if (spelled.some(hasTail) || keys.some((key) => contents.hasFractions(key)))
      visit.warn('All of a value must match its case. BehaviorTree.CPP can stop at the whole part, and take 1.5 for 1.')
}

function translate(visit: Visit, ports: readonly string[]): Branch {
  const { project, element } = visit
  const variable = visit.port('variable')
  if (typeof variable === 'string')
    visit.warn(`${quote(variable)} has no braces, so it is text and not a key, and one child always runs.`)
  const keepsState = element.children.some((child) => visit.factsOf(child).keepsState)
  if (keepsState || (visit.hasSkippableChild && isAskedOnEntry(element)))
    visit.warn('After a skipped child, this and the child start afresh. BehaviorTree.CPP can leave either started.')
  const given = ports.map((port) => visit.port(port))
  const children = visit.children(visit.skip, true)
  const branch = visit.make('switch')

  project.later.switches.push(() => {
    if (variable instanceof KeySketch) settleType(variable, given)
    for (const value of given) if (value instanceof KeySketch) settleType(value, [variable])
    const cases = withEnums(visit, variable, given)
    project.later.shapes.push(() => {
      if (variable instanceof KeySketch) {
        warnOfCases(visit, variable, cases)
        if (isNumeric(variable.cell.type) && textsIn(cases).map(numberIn).includes(0))
          project.contents.startUnset(variable)
        const values = plainCases(visit, variable, cases)
        if (values) return Object.assign(branch, { params: { key: variable.name, cases: values }, children })
      }
      // A case that was never filled in must not match a key that was never set.
      const takesEmpty = typeof variable === 'string' || project.contents.textsOf(variable)?.includes('')
      const chain = cases.reduceRight((otherwise, value, at) => {
        const code = `${visit.ports.get('variable')} == ${visit.ports.get(ports[at])}`
        const isBlank = value === '' && !(takesEmpty && visit.ports.has(ports[at]))
        const { holds } = testOr(code, visit, () => !isBlank && operation('case', variable, value))
        return gate(visit, holds, true, children[at], otherwise)
      }, children.at(-1)!)
      return Object.assign(branch, chain)
    })
  })
  return branch
}

export function switchOf(count: number): Rule {
  const ports = Array.from({ length: count }, (_, index) => `case_${index + 1}`)
  return {
    children: [count + 1, count + 1],
    required: ['variable'],
    optional: ports,
    translate: (visit) => translate(visit, ports),
  }
}
