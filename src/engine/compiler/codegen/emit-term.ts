import { TermOp } from '../../program/terms.ts'
import { js, type Code } from './code.ts'
import type { Module } from './module.ts'

const OPERATORS: Partial<Record<TermOp, Code>> = {
  [TermOp.And]: js`&&`,
  [TermOp.Or]: js`||`,
  [TermOp.Then]: js`,`,
  [TermOp.Add]: js`+`,
  [TermOp.Subtract]: js`-`,
  [TermOp.Multiply]: js`*`,
  [TermOp.Divide]: js`/`,
  [TermOp.Remainder]: js`%`,
  [TermOp.Less]: js`<`,
  [TermOp.LessOrEqual]: js`<=`,
  [TermOp.Greater]: js`>`,
  [TermOp.GreaterOrEqual]: js`>=`,
  // Loose, because a true value is `true` or 1, depending on where it came from.
  [TermOp.Equal]: js`==`,
  [TermOp.NotEqual]: js`!=`,
}

/** Compared with true, or V8 would test the field for every kind of falsy value. */
export const LEAVE_IF_ENDED = js`pass.ended === true && leave()`

// JavaScript parsers recurse on parentheses, so a deeper term continues in a function of its own.
const MAX_NESTING = 64

export function emitTerm(module: Module, term: number, nesting = 0): Code {
  if (nesting === MAX_NESTING) return js`${module.addFunction(js`return ${emitTerm(module, term)};`)}(slot, eid, 0)`
  const { terms } = module.tables
  const op: TermOp = terms.op[term]
  const operand = terms.operand[term]
  const left = terms.left[term] >= 0 && emitTerm(module, terms.left[term], nesting + 1)
  const right = terms.right[term] >= 0 && emitTerm(module, terms.right[term], nesting + 1)
  switch (op) {
    case TermOp.Constant:
      return js`(${terms.constant[term]})`
    case TermOp.Now:
      return js`clock.now`
    case TermOp.Random:
      return js`dice.roll().value`
    case TermOp.Read:
      // A hole in a bound array must read as NaN, as it does in the interpreter.
      return js`(+${module.row(operand)})`
    case TermOp.ReadEntity:
      return js`generations.resolve(${module.row(operand)}, ${module.row(operand + 1)})`
    case TermOp.Write:
      return js`(${module.row(operand)} = +${left})`
    case TermOp.Fits: {
      const cell = module.cell(operand)
      const limits = js`${cell}.limits`
      return js`(${left} >= ${cell}.safeFrom || (${left} >= ${limits}.least && ${left} <= ${limits}.most &&
        Math.trunc(${left}) === ${left}))`
    }
    case TermOp.Ask:
      return js`(pass.call = ${operand}, answer = ${module.invoke(operand, 'run')}, ${LEAVE_IF_ENDED},
        answer === true || (answer !== false && refuseAnswer(answer)))`
    case TermOp.Not:
      return js`(!${left})`
    case TermOp.Negate:
      return js`(-${left})`
    case TermOp.Abs:
      return js`Math.abs(${left})`
    case TermOp.Sqrt:
      return js`Math.sqrt(${left})`
    case TermOp.Fround:
      return js`Math.fround(${left})`
    case TermOp.Trunc:
      return js`(Math.trunc(${left}) + 0)`
    case TermOp.Min:
      return js`Math.min(${left}, ${right})`
    case TermOp.Max:
      return js`Math.max(${left}, ${right})`
    default:
      return js`(${left} ${OPERATORS[op]!} ${right})`
  }
}
