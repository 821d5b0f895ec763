import { FITS_ALL } from '../../base/value-types.ts'
import { refuseStore } from '../../program/engine-calls.ts'
import type { Variable } from '../../program/columns.ts'
import { and, fits, inTurn, or, read, TermOp, unary, write, type Term } from '../../program/terms.ts'
import type { Names } from './expression.ts'

const fitsEveryKey = ({ op, value }: Term): boolean =>
  op === TermOp.Constant && Number.isInteger(value) && value >= 0 && value <= FITS_ALL

/** Stores a number in a key, or else fails the agent and leaves the key as it was. An i32 drops the fraction. */
export function storeNumber(key: Variable, value: Term, names: Names): Term {
  if (fitsEveryKey(value)) return write(key.column, value)
  const from = names.scratch()
  return inTurn(
    write(from.column, key.type === 'i32' ? unary(TermOp.Trunc, value) : value),
    or(fits(key.column, read(from.column)), names.invoke(refuseStore, { into: key, from })),
    write(key.column, read(from.column)),
  )
}

/** The same for a vector: all its axes, or none. */
export function storeVector(key: Variable, from: Variable, names: Names): Term {
  const parts = Array.from({ length: key.width }, (_, part) => [key.column + part, read(from.column + part)] as const)
  return inTurn(
    or(and(...parts.map((part) => fits(...part))), names.invoke(refuseStore, { into: key, from })),
    ...parts.map((part) => write(...part)),
  )
}
