import { accessTo, Cell, Cursor, newArray, bindCalls, Pass, type Pool, TermEvaluator } from '../engine/runtime/index.ts'
import { TermRows } from '../engine/compiler/index.ts'
import {
  keyUsesOf,
  RANDOM_COLUMN,
  type Column,
  type Variable,
  type Call,
  TermOp,
  type Term,
} from '../engine/program/index.ts'

export const variablesOf = (call: Call): Variable[] => keyUsesOf(call).map(({ key }) => key)

/** A term of the debugger's own, for a pool's current agent. Whatever it or its conditions write is put back. */
export class Formula {
  private readonly evaluator: TermEvaluator
  private readonly root: number
  private readonly cells: readonly Cell[]
  private readonly guarded: Cell[]
  private readonly saved: number[] = []

  /** `columns` begins with the pool's own. */
  constructor(pool: Pool, term: Term, calls: readonly Call[], columns: readonly Column[] = pool.tables.columns) {
    const rows = new TermRows()
    this.root = rows.add(term)
    const terms = rows.toTable()
    const cells = columns.map((column, index) => pool.cells[index] ?? new Cell(newArray(column, 1), new Cursor()))
    const { environment, entity, dice } = pool
    // All that the evaluator and a condition's arguments use of a pool. The pass is apart, as a real one may be under way.
    const standIn = {
      tables: { ...pool.tables, terms, calls },
      cells,
      environment,
      entity,
      dice,
      pass: new Pass(),
      accessTo: (variable: Variable) => accessTo(variable, cells, environment),
    } as unknown as Pool
    standIn.calls = bindCalls(standIn)
    this.evaluator = new TermEvaluator(standIn)
    this.cells = cells

    const written = [...terms.operand].filter((_, row) => terms.op[row] === TermOp.Write)
    const reached = calls
      .flatMap((call) => [...variablesOf(call), ...Object.values(call.state)])
      .flatMap(({ column, width }) => Array.from({ length: width }, (_, part) => column + part))
    this.guarded = Array.from(new Set([RANDOM_COLUMN, ...written, ...reached]), (column) => cells[column])
  }

  /** `inspect` sees the columns before they are put back. */
  evaluate(inspect?: (cells: readonly Cell[]) => void): number {
    const { guarded, saved, evaluator, root } = this
    // Not through `Cell.value`, whose accessors must never see a string or an object.
    for (let index = 0; index < guarded.length; index++) saved[index] = guarded[index].data[guarded[index].cursor.index]
    try {
      evaluator.evaluate(root)
      inspect?.(this.cells)
      return evaluator.values[root]
    } finally {
      for (let index = 0; index < guarded.length; index++) {
        const { data, cursor } = guarded[index]
        if (!Object.is(data[cursor.index], saved[index])) data[cursor.index] = saved[index]
      }
    }
  }
}
