import { quote } from '../../../engine/format/wording.ts'
import { Spelled } from '../../own/literals.ts'
import { KeySketch } from '../../sketch.ts'
import { isNumeric } from '../../type-cell.ts'
import { gate } from '../gates.ts'
import { equality } from '../script/operands.ts'
import { readKey, testOr } from '../script/scripts.ts'
import { convert } from '../values.ts'
import type { Branch, Visit } from '../visit.ts'
import type { Rule } from './rule.ts'

type Value = KeySketch | string

/** Settles the key's type, and gives the cases in it if a `switch` can take them. */
function plainCases({ cell }: KeySketch, cases: readonly Value[]): unknown[] | undefined {
  const texts = cases.filter((each) => typeof each === 'string')
  if (texts.length === 0) return undefined
  const all = (type: string): boolean => texts.every((text) => typeof new Spelled(text).value === type)
  const areWhole =
    texts.length === cases.length && all('number') && texts.every((text) => convert(text, 'i32') !== undefined)
  if (cell.type === 'object' || cell.type === 'f64') {
    if (areWhole) cell.require('i32')
    else if (cell.type === 'object') cell.require(all('boolean') ? 'bool' : all('number') ? 'f64' : 'string')
  }
  const { type } = cell
  if (type === 'f64' || type === 'object' || !cell.require(type)) return undefined
  const values = texts.map((text) => convert(text, type))
  return values.includes(undefined) || new Set(values).size < cases.length ? undefined : values
}

/** For cases that are keys, fractions, enums' names or repeated. */
function chain(visit: Visit, variable: Value, cases: readonly Value[], children: readonly Branch[]): Branch {
  const isNumber = variable instanceof KeySketch && isNumeric(variable.cell.type) && variable.cell.require('f64')
  return cases.reduceRight((otherwise, value, index) => {
    const isEnum =
      isNumber && typeof value === 'string' && /^[A-Z_]\w*$/i.test(value) && convert(value, 'f64') === undefined
    const code = `${visit.ports.get('variable')} == ${visit.ports.get(`case_${index + 1}`)}`
    const test = testOr(code, visit, () => equality(variable, isEnum ? readKey(value, visit) : value))
    return gate(visit, test, true, children[index], otherwise)
  }, children.at(-1)!)
}

export function switchOf(count: number): Rule {
  const ports = Array.from({ length: count }, (_, index) => `case_${index + 1}`)
  return {
    children: [count + 1, count + 1],
    required: ['variable'],
    optional: ports,
    translate(visit) {
      const variable = visit.port('variable')
      if (typeof variable === 'string')
        visit.warn(`${quote(variable)} has no braces, so it is text and not a key, and one child always runs.`)
      const cases = ports.map((port) => visit.port(port))
      const children = visit.children(visit.setting.onSkip, true)
      const branch = { ...visit.make('switch'), skipped: visit.skipOfAny(children) }
      visit.project.later.switches.push(() => {
        const values = variable instanceof KeySketch && plainCases(variable, cases)
        const params = (): Record<string, unknown> => ({ key: (variable as KeySketch).name, cases: values })
        Object.assign(branch, values ? { params, children } : chain(visit, variable, cases, children))
      })
      return branch
    },
  }
}
