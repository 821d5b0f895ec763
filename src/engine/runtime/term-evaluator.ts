import type { Status } from '../base/status.ts'
import { TermOp } from '../program/terms.ts'
import type { TermTable } from '../program/tables.ts'
import { refuseAnswer } from './behavior-error.ts'
import { PASS_ENDED } from './halting.ts'
import type { Pool } from './pool.ts'

/** Evaluates terms for a pool's current agent. Values go through an array, since a returned float would be boxed. */
export class TermEvaluator {
  readonly values: Float64Array
  protected readonly table: TermTable

  constructor(protected readonly pool: Pool) {
    this.table = pool.tables.terms
    this.values = this.table.constant.slice()
  }

  isTrue(term: number): boolean {
    if (this.table.op[term] === TermOp.Ask) return this.ask(this.table.operand[term])
    this.evaluate(term)
    return Boolean(this.values[term])
  }

  statusOf(term: number): Status {
    this.evaluate(term)
    return (this.values[term] | 0) as Status
  }

  /** Leaves the term's value in `values[term]`. */
  evaluate(term: number): void {
    const { table, values, pool } = this
    const op: TermOp = table.op[term]
    if (op === TermOp.Constant) return
    const operand = table.operand[term]
    const left = table.left[term]
    const right = table.right[term]
    if (left >= 0) this.evaluate(left)
    const a = left >= 0 ? values[left] : 0
    const isDecided = op === TermOp.And ? !a : op === TermOp.Or && Boolean(a)
    if (right >= 0 && !isDecided) this.evaluate(right)
    const b = right >= 0 ? values[right] : 0

    switch (op) {
      case TermOp.Now:
        values[term] = pool.environment.clock.now
        break
      case TermOp.Random:
        values[term] = pool.dice.roll().value
        break
      case TermOp.Read: {
        // Two loads, so that the kinds of array that a game binds do not crowd out the engine's own in V8's feedback.
        const { data, cursor } = pool.cells[operand]
        if (cursor === pool.entity) values[term] = data[cursor.index]
        else values[term] = data[cursor.index]
        break
      }
      case TermOp.ReadEntity:
        values[term] = pool.environment.generations.resolve(pool.cells[operand].value, pool.cells[operand + 1].value)
        break
      case TermOp.Write: {
        const { data, cursor } = pool.cells[operand]
        values[term] = data[cursor.index] = a
        break
      }
      case TermOp.Fits: {
        // Spelt out, since a float that is passed to a function may be boxed.
        const { least, most, isWhole } = pool.cells[operand].limits
        values[term] = a >= least && a <= most && (!isWhole || Math.trunc(a) === a) ? 1 : 0
        break
      }
      case TermOp.Ask:
        values[term] = this.ask(operand) ? 1 : 0
        break
      case TermOp.Not:
        values[term] = a ? 0 : 1
        break
      case TermOp.Negate:
        values[term] = -a
        break
      case TermOp.Abs:
        values[term] = Math.abs(a)
        break
      case TermOp.Sqrt:
        values[term] = Math.sqrt(a)
        break
      case TermOp.Fround:
        values[term] = Math.fround(a)
        break
      case TermOp.Trunc:
        values[term] = Math.trunc(a) + 0
        break
      case TermOp.Min:
        values[term] = Math.min(a, b)
        break
      case TermOp.Max:
        values[term] = Math.max(a, b)
        break
      case TermOp.And:
      case TermOp.Or:
      case TermOp.Then:
        values[term] = isDecided ? a : b
        break
      case TermOp.Add:
        values[term] = a + b
        break
      case TermOp.Subtract:
        values[term] = a - b
        break
      case TermOp.Multiply:
        values[term] = a * b
        break
      case TermOp.Divide:
        values[term] = a / b
        break
      case TermOp.Remainder:
        values[term] = a % b
        break
      case TermOp.Less:
        values[term] = a < b ? 1 : 0
        break
      case TermOp.LessOrEqual:
        values[term] = a <= b ? 1 : 0
        break
      case TermOp.Greater:
        values[term] = a > b ? 1 : 0
        break
      case TermOp.GreaterOrEqual:
        values[term] = a >= b ? 1 : 0
        break
      case TermOp.Equal:
        values[term] = a === b ? 1 : 0
        break
      case TermOp.NotEqual:
        values[term] = a === b ? 0 : 1
        break
    }
  }

  protected ask(call: number): boolean {
    const { pool } = this
    const { run, params, ctx } = pool.calls[call]
    pool.pass.call = call
    const answer = run(pool.environment.world, pool.entity.index, params, ctx)
    if (pool.pass.ended) throw PASS_ENDED
    return typeof answer === 'boolean' ? answer : refuseAnswer(answer)
  }
}
