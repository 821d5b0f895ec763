import { LARGEST_AMOUNT, refuseAmount } from '../../program/engine-calls.ts'
import { Variable } from '../../program/columns.ts'
import { atLeast, constant, equal, inTurn, or, read, TermOp, unary, type Term } from '../../program/terms.ts'
import type { Amount, Lowering } from './built-in.ts'

// The durations, counts and weights of built-in nodes. A literal is checked as the tree is compiled. A key is checked
// whenever it is read, since the game may have bound it to an array that holds anything.

export const uncheckedAmount = (value: Amount): Term =>
  value instanceof Variable ? read(value.column) : constant(value)

const checkedBy =
  (isValid: (held: Term) => Term) =>
  (value: Amount, param: string, { names }: Lowering): Term => {
    const held = uncheckedAmount(value)
    if (!(value instanceof Variable)) return held
    return inTurn(or(isValid(held), names.invoke(refuseAmount, { value, key: value.name, param })), held)
  }

/** Fails the agent on NaN. */
export const amount = checkedBy((held) => equal(held, held))

/** Fails it on an infinity too: for a value that goes into a deadline or a sum, which would never recover. */
export const finiteAmount = checkedBy((held) => atLeast(constant(LARGEST_AMOUNT), unary(TermOp.Abs, held)))
