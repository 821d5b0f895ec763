import { quote } from '../../base/wording.ts'
import { keyUsesOf } from '../../program/call-keys.ts'
import { RANDOM_COLUMN, type Variable } from '../../program/columns.ts'
import { BY_INDEX, MINDS_KEYS } from '../../program/definitions/definition.ts'
import { TermOp } from '../../program/terms.ts'
import { NOT_SAVED } from '../object-state.ts'
import type { Pool } from '../pool.ts'
import { TermEvaluator } from '../term-evaluator.ts'
import type { Wishes } from './wishes.ts'

/** Far more than the rounding of a sum of times, as a share of it. */
const ROUNDING = 1e-12

/** Evaluates terms without changing anything, and notes what their values depend on. */
export class RehearsedTerms extends TermEvaluator {
  /** A term would change something, or may have another value next time for a reason that cannot be watched. */
  isRestless = false
  /** Set while evaluating an operand that the real pass would not reach. */
  private isGuessing = false
  /** Changes with each write, since later terms may read what that left in a scratch column. */
  private writes = 0
  /** By term. */
  private readonly isReading: (boolean | undefined)[] = []
  /** By call: its keys and the fields of its state. */
  private readonly variables: (readonly Variable[] | undefined)[] = []

  constructor(
    pool: Pool,
    private readonly wishes: Wishes,
  ) {
    super(pool)
  }

  override isTrue(term: number): boolean {
    this.evaluate(term)
    return Boolean(this.values[term])
  }

  /**
   * Evaluates a term of which only the truth counts. `a && b` stays false while `b` does, whatever happens to `a`. So
   * an `a` without side effects needs no watch then, which matters if it changes in every tick, as a distance does.
   */
  holds(term: number): boolean {
    const { table, wishes } = this
    const op: TermOp = table.op[term]
    const left = table.left[term]
    if (op === TermOp.Not) return !this.holds(left)
    if (op !== TermOp.And && op !== TermOp.Or) return this.isTrue(term)
    const right = table.right[term]
    const decisive = op === TermOp.Or
    const first = wishes.watched
    const isDecided = this.holds(left) === decisive
    const end = wishes.watched
    const { writes } = this
    const truth = isDecided ? decisive : this.holds(right)
    const mayForget = truth === decisive && end > first && writes === this.writes && !this.isRestless
    if (mayForget && this.onlyReads(left) && (!isDecided || this.guesses(right, decisive))) wishes.forget(first, end)
    return truth
  }

  override evaluate(term: number): void {
    if (this.isRestless) return
    const { table, wishes } = this
    const op: TermOp = table.op[term]
    const operand = table.operand[term]
    if (op === TermOp.Write && !this.isGuessing) return this.write(term, operand)
    if (op === TermOp.Ask) return this.askIfQuiet(term, operand)
    if ((op === TermOp.Less || op === TermOp.GreaterOrEqual) && this.isClock(table.left[term]))
      return this.compareClock(term)
    if (op === TermOp.Read) wishes.read(operand)
    else if (op === TermOp.ReadEntity) wishes.readEntity(operand)
    if (op === TermOp.Now || op === TermOp.Random || op === TermOp.Write) this.isRestless = true
    else super.evaluate(term)
  }

  /** Calls a node's `canSleep`, and notes what the node waits for. A throw counts as the node's error. */
  canSleep(call: number): boolean {
    const { pool, wishes } = this
    const { canSleep, params, ctx } = pool.calls[call]
    if (!canSleep) return false
    const variables = (this.variables[call] ??= [
      ...keyUsesOf(pool.tables.calls[call]).map(({ key }) => key),
      ...Object.values(pool.tables.calls[call].state),
    ])
    for (let at = 0; at < variables.length; at++)
      if (variables[at].type === 'object' && (pool.accessTo(variables[at]).value as unknown) === NOT_SAVED) return false
    wishes[MINDS_KEYS] = true
    wishes.state = (ctx as { state: object }).state
    pool.pass.call = call
    const answer: unknown = canSleep(pool.environment.world, pool.entity.index, params, wishes as never)
    for (let at = 0; answer && wishes[MINDS_KEYS] && at < variables.length; at++) {
      const { type, column, width } = variables[at]
      if (type === 'entity') wishes.readEntity(column)
      else for (let part = 0; part < width; part++) wishes.read(column + part)
    }
    if (typeof answer === 'boolean') return answer
    throw new TypeError(`canSleep returned ${quote(answer)}, but must return true or false.`)
  }

  private onlyReads(term: number): boolean {
    if (term < 0) return true
    const { op, left, right } = this.table
    const hasEffect = op[term] === TermOp.Write || op[term] === TermOp.Ask || op[term] === TermOp.Random
    return (this.isReading[term] ??= !hasEffect && this.onlyReads(left[term]) && this.onlyReads(right[term]))
  }

  /** Whether an operand that the pass would not reach has this truth, and keeps it with no watch at all. */
  private guesses(term: number, truth: boolean): boolean {
    const { wishes, isGuessing } = this
    const { watched } = wishes
    this.isGuessing = true
    const isSettled = this.holds(term) === truth && !this.isRestless && wishes.watched === watched
    this.isGuessing = isGuessing
    this.isRestless = false
    wishes.watched = watched
    return isSettled
  }

  /**
   * The game's conditions may rely on the operands before them, so only a ready condition that needs no watch is
   * evaluated on a guess.
   */
  private mayGuess(call: number): boolean {
    const { watched } = this.wishes
    return BY_INDEX in this.pool.tables.calls[call].definition && this.canSleep(call) && this.wishes.watched === watched
  }

  /** A condition that cannot sleep is not evaluated, since it may draw a random number or change its state. */
  private askIfQuiet(term: number, call: number): void {
    try {
      this.isRestless = !(this.isGuessing ? this.mayGuess(call) : this.canSleep(call)) || !this.tryToAsk(term, call)
    } catch (cause) {
      // One cause often breaks both `canSleep` and `test`, and must give only one error.
      if (!this.isGuessing && this.tryToAsk(term, call)) throw cause
      this.isRestless = true
    }
  }

  /** False if the condition draws a random number, or throws. The pass will meet the same error, and report it. */
  private tryToAsk(term: number, call: number): boolean {
    const generator = this.pool.cells[RANDOM_COLUMN]
    const before = generator.value
    try {
      this.values[term] = +this.ask(call)
      return generator.value === before
    } catch {
      return false
    } finally {
      generator.value = before
    }
  }

  private write(term: number, column: number): void {
    const { values, pool } = this
    const left = this.table.left[term]
    const { data, cursor } = pool.cells[column]
    this.evaluate(left)
    values[term] = values[left]
    this.wishes.read(column)
    this.writes = (this.writes + 1) & 0xffff
    if (pool.tables.columns[column].scope === 'scratch') data[cursor.index] = values[term]
    else if (!Object.is(data[cursor.index], values[term])) this.isRestless = true
  }

  /** Timers put the time, with at most a constant added, on the left of a comparison. */
  private isClock(term: number): boolean {
    const { op, left, right } = this.table
    if (op[term] !== TermOp.Add) return op[term] === TermOp.Now
    return op[left[term]] === TermOp.Now && op[right[term]] === TermOp.Constant
  }

  private compareClock(term: number): void {
    const { table, values, wishes } = this
    const left = table.left[term]
    const right = table.right[term]
    const ahead = table.op[left] === TermOp.Add ? values[table.right[left]] : 0
    this.evaluate(right)
    const clock = this.pool.environment.clock.now + ahead
    const limit = values[right]
    values[term] = +(table.op[term] === TermOp.Less ? clock < limit : clock >= limit)
    if (clock < limit) wishes.deadline = Math.min(wishes.deadline, limit * (1 - ROUNDING) - ahead)
  }
}
