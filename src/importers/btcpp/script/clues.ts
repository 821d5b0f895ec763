import { isFraction, scalarTypeOf } from '../../own/literals.ts'
import { KeySketch } from '../../sketch.ts'
import type { ScalarType } from '../../type-cell.ts'
import type { Project } from '../project.ts'
import { ARITHMETIC, COMPARISONS, isLiteral, isOperation, ORDERINGS, type Script } from './syntax.ts'

// What scripts tell of their keys' types. Scripts convert freely, so what a key is given counts before how it is used.
// A clue that contradicts an earlier one is dropped here, and dealt with when the expression is written.

const partsOf = (script: Script): Script[] =>
  isOperation(script) ? [script, ...script.operands.flatMap(partsOf)] : [script]

/** The values that it chooses between, or else itself. */
const resultsOf = (script: Script): Script[] =>
  isOperation(script) && script.operator === '?' ? script.operands.slice(1).flatMap(resultsOf) : [script]

function typeOf(script: Exclude<Script, KeySketch>): ScalarType {
  if (isLiteral(script)) return scalarTypeOf(script)!
  if (!ARITHMETIC.includes(script.operator)) return 'bool'
  return script.operands.some((each) => !(each instanceof KeySketch) && typeOf(each) === 'string') ? 'string' : 'f64'
}

function guessTruth({ cell }: KeySketch, project: Project): void {
  project.later.guesses.push(() => cell.type === 'object' && cell.suggest('bool'))
}

function noteComparison(key: KeySketch, other: Script, isOrdering: boolean, project: Project): void {
  const { cell } = key
  if (other instanceof KeySketch) {
    cell.join(other.cell)
    // Two texts are compared as text, even if they spell numbers, unless a port has a type for them.
    if ([key, other].every((each) => project.contents.isGivenText(each)))
      project.later.guesses.push(() => cell.require('string'))
    else if (isOrdering) cell.require('f64')
  } else if (typeOf(other) === 'bool' && !isOrdering) guessTruth(key, project)
  else if (typeOf(other) === 'string') cell.require('string')
  else if (cell.type !== 'bool') cell.require('f64')
}

function noteUses(script: Script, project: Project): void {
  for (const part of partsOf(script).filter(isOperation)) {
    const { operator, operands } = part
    for (const [at, operand] of operands.entries()) {
      for (const key of resultsOf(operand).filter((each) => each instanceof KeySketch)) {
        if (COMPARISONS.includes(operator))
          for (const other of resultsOf(operands[1 - at]))
            noteComparison(key, other, ORDERINGS.includes(operator), project)
        else if (ARITHMETIC.includes(operator)) key.cell.require(typeOf(part))
        else if (operator !== '?' || at === 0) guessTruth(key, project)
      }
    }
  }
}

export function noteTest(script: Script, project: Project): void {
  project.later.uses.push(() => {
    noteUses(script, project)
    for (const result of resultsOf(script)) if (result instanceof KeySketch) guessTruth(result, project)
  })
}

export function noteAssignment(key: KeySketch, script: Script, project: Project): void {
  const { contents } = project
  contents.noteCopy(key)
  for (const result of resultsOf(script)) {
    if (result instanceof KeySketch) {
      if (!key.cell.join(result.cell)) contents.noteCalculated(key)
      continue
    }
    key.cell.require(typeOf(result))
    if (typeof result === 'string') contents.noteText(key, result)
    else if (typeOf(result) === 'string' || key.cell.type === 'string') contents.noteUnknown(key)
    if (typeOf(result) !== 'f64') continue
    const parts = partsOf(result)
    if (parts.some((part) => isFraction(part) || (isOperation(part) && part.operator === '/')))
      key.cell.allowFractions()
    if (parts.some((part) => part instanceof KeySketch && part !== key)) contents.noteCalculated(key)
  }
  project.later.uses.push(() => noteUses(script, project))
}
