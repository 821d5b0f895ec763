import type { Variable } from '../program/columns.ts'
import { copyReference } from '../program/engine-calls.ts'
import { StepOp } from '../program/flow.ts'
import type { Tables } from '../program/tables.ts'
import { TermOp } from '../program/terms.ts'
import type { Pool } from './pool.ts'

interface Note {
  columns: number[]
  numbers: Float64Array
  references: unknown[]
}

/**
 * The columns that built-in nodes write, in some lanes and below. Semaphores are left out, since a halt releases them.
 */
function columnsWrittenIn(tables: Tables, first: number, end: number): number[] {
  const { steps, lanes, terms, calls, columns, named } = tables
  const found = new Set<number>()
  function visitTerm(term: number): void {
    if (term < 0) return
    const operand = terms.operand[term]
    if (terms.op[term] === TermOp.Write) found.add(operand)
    if (terms.op[term] === TermOp.Ask && calls[operand].definition === copyReference)
      found.add((calls[operand].params.into as Variable).column)
    visitTerm(terms.left[term])
    visitTerm(terms.right[term])
  }
  function visitLanes(from: number, to: number): void {
    for (let lane = from; lane < to; lane++) {
      for (let step = lanes.firstStep[lane]; step < lanes.firstStep[lane] + lanes.length[lane]; step++) {
        visitTerm(steps.term[step])
        visitLanes(steps.firstLane[step], steps.firstLane[step] + steps.laneCount[step])
      }
    }
  }
  visitLanes(first, end)
  for (const column of [...named.semaphore.values(), ...named.permit.values()]) found.delete(column)
  return [...found].filter((column) => columns[column].scope !== 'scratch')
}

/**
 * A composite that pre-empts finds out only just before an action starts that its running rival cannot be halted at
 * once. By then it may have used up a limit, or begun a cooldown, that the action needs when its turn comes. This
 * restores those.
 */
export class TakeBack {
  /** By Reactive or Choose step. */
  private readonly notes: (Note | undefined)[] = []

  constructor(private readonly pool: Pool) {}

  serves(step: number): boolean {
    const { steps, lanes } = this.pool.tables
    return lanes.preemptor[steps.firstLane[step]] === steps.firstLane[step]
  }

  note(step: number): void {
    const { columns, numbers, references } = (this.notes[step] ??= this.newNote(step))
    for (let at = 0; at < columns.length; at++) {
      const { data, cursor } = this.pool.cells[columns[at]]
      if (this.isReference(columns[at])) references[at] = (data as unknown[])[cursor.index]
      else numbers[at] = data[cursor.index]
    }
  }

  restore(step: number): void {
    const { columns, numbers, references } = this.notes[step]!
    for (let at = 0; at < columns.length; at++) {
      const { data, cursor } = this.pool.cells[columns[at]]
      if (this.isReference(columns[at])) (data as unknown[])[cursor.index] = references[at]
      else data[cursor.index] = numbers[at]
    }
  }

  private isReference(column: number): boolean {
    return this.pool.tables.columns[column].storage === 'reference'
  }

  private newNote(step: number): Note {
    const { tables } = this.pool
    const { op, firstLane, laneCount } = tables.steps
    // A Reactive step's last lane is never tried before another.
    const end = firstLane[step] + laneCount[step] - (op[step] === StepOp.Reactive ? 1 : 0)
    const columns = columnsWrittenIn(tables, firstLane[step], end)
    return { columns, numbers: new Float64Array(columns.length), references: columns.map(() => undefined) }
  }
}
