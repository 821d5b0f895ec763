import { FITS_ALL } from '../blackboard/limits.ts'
import { service } from '../definitions/define.ts'
import type { Variable } from '../program/columns.ts'
import { and, fits, inTurn, or, read, TermOp, unary, write, type Term } from '../program/terms.ts'
import type { Names } from './expression.ts'

/** Runs only once a value is known not to fit, for the key's own accessor to say why. */
export const refuseStore = service({
  params: { into: { type: 'object', write: true }, from: { type: 'object' } },
  run: (_world, _eid, params) => void (params.into = params.from),
})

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
