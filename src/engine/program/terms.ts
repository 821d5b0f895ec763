/**
 * Terms are the arithmetic of a tree: guards' expressions, but also the built-in nodes' timers and counters.
 * A term's value is a number, and 0 is false. Operands are evaluated from left to right.
 */
export const enum TermOp {
  Constant,
  Now,
  /** Draws from the agent's generator. */
  Random,
  /** A column's value. */
  Read,
  /** The entity in a pair of columns, or `NO_ENTITY` if it is gone. */
  ReadEntity,
  /** Stores the operand in a column, and has its value. */
  Write,
  /** Whether the operand, which may be evaluated more than once, is within the limits of a column's cell. */
  Fits,
  /** Asks a registered condition. */
  Ask,
  Not,
  Negate,
  Abs,
  Sqrt,
  /** Rounds to the nearest f32. */
  Fround,
  /** Drops the fraction. Never gives -0. */
  Trunc,
  /** `And` and `Or` stop early and have the value of the operand that decided, as in JavaScript. */
  And,
  Or,
  /** Evaluates both operands, and has the value of the second. */
  Then,
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  Min,
  Max,
  Less,
  LessOrEqual,
  Greater,
  GreaterOrEqual,
  Equal,
  NotEqual,
}

export interface Term {
  op: TermOp
  /** The constant, the column or the call, depending on `op`. */
  value: number
  left?: Term
  right?: Term
}

export const constant = (value: number): Term => ({ op: TermOp.Constant, value })
export const read = (column: number): Term => ({ op: TermOp.Read, value: column })
export const readEntity = (column: number): Term => ({ op: TermOp.ReadEntity, value: column })
export const write = (column: number, left: Term): Term => ({ op: TermOp.Write, value: column, left })
export const fits = (column: number, left: Term): Term => ({ op: TermOp.Fits, value: column, left })
export const ask = (call: number): Term => ({ op: TermOp.Ask, value: call })
export const unary = (op: TermOp, left: Term): Term => ({ op, value: 0, left })
export const binary = (op: TermOp, left: Term, right: Term): Term => ({ op, value: 0, left, right })

export const NOW: Term = { op: TermOp.Now, value: 0 }
export const RANDOM: Term = { op: TermOp.Random, value: 0 }
export const TRUE = constant(1)
export const FALSE = constant(0)

export const add = (left: Term, right: Term): Term => binary(TermOp.Add, left, right)
export const subtract = (left: Term, right: Term): Term => binary(TermOp.Subtract, left, right)
export const multiply = (left: Term, right: Term): Term => binary(TermOp.Multiply, left, right)
export const less = (left: Term, right: Term): Term => binary(TermOp.Less, left, right)
export const equal = (left: Term, right: Term): Term => binary(TermOp.Equal, left, right)
export const not = (term: Term): Term => unary(TermOp.Not, term)
export const increment = (column: number, by = 1): Term => write(column, add(read(column), constant(by)))
export const atLeast = (left: Term, right: Term): Term => binary(TermOp.GreaterOrEqual, left, right)

/** Joins one or more terms with `And`, `Or` or `Then`. Balanced, so that a long list makes no deep recursion. */
export function join(op: TermOp, terms: readonly Term[]): Term {
  if (terms.length === 1) return terms[0]
  const half = terms.length >> 1
  return binary(op, join(op, terms.slice(0, half)), join(op, terms.slice(half)))
}

export const and = (...terms: Term[]): Term => join(TermOp.And, terms)
export const or = (...terms: Term[]): Term => join(TermOp.Or, terms)
export const inTurn = (...terms: Term[]): Term => join(TermOp.Then, terms)

// In seconds. Sums of dt drift by far less than this, so a timer ends on the tick that exact arithmetic would give.
export const TIME_TOLERANCE = 1e-6

export const hasCome = (time: Term): Term => atLeast(NOW, subtract(time, constant(TIME_TOLERANCE)))

/** Whether a span has run out, given the column that holds the time at which it began. */
export const isOver = (began: number, seconds: Term): Term => hasCome(add(read(began), seconds))
