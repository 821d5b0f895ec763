import { FAILURE, SUCCESS } from '../status.ts'
import { storageForCount, type ColumnList } from './columns.ts'
import { StepOp, type Flow, type StepFlow } from './flow.ts'
import type { LaneTable, StepTable, TermTable } from './tables.ts'
import { binary, constant, join, read, TermOp, type Term } from './terms.ts'

interface Lane {
  flow: Flow
  node: number
  started: number
  owner: number
  preemptor: number
  length: number
  firstStep: number
}

interface Step {
  flow: StepFlow
  node: number
  lane: number
  onSuccess: number
  onFailure: number
  firstLane: number
}

interface Surroundings {
  lane: number
  node: number
  loopTop: number
}

const int32 = <Row>(rows: readonly Row[], field: (row: Row) => number | undefined): Int32Array =>
  Int32Array.from(rows, (row) => field(row) ?? -1)

/** Lays a tree's flow out as lanes of steps, and resolves its jumps. */
class Assembler {
  readonly lanes: Lane[] = []
  readonly steps: Step[] = []
  private readonly lengths = new Map<Flow, number>()

  constructor(
    root: Flow,
    private readonly columns: ColumnList,
  ) {
    this.addLane(root, 0, -1, -1)
    // Placing a lane appends the lanes that its steps own.
    for (const [index, lane] of this.lanes.entries()) {
      lane.firstStep = this.steps.length
      this.place(lane.flow, -SUCCESS, -FAILURE, { lane: index, node: lane.node, loopTop: 0 })
    }
  }

  /** A Redirect step's term: the mark of the first part that lies before the started one and whose waker is true. */
  redirectTerm({ flow, firstLane }: Step): Term {
    const { started, flow: body } = this.lanes[firstLane]
    const choices: Term[] = []
    let mark = 1
    for (const [index, part] of (body.kind === 'chain' ? body.parts : []).entries()) {
      const waker = flow.wakers![index]
      const next = mark + this.lengthOf(part)
      const isPassed = binary(TermOp.GreaterOrEqual, read(started), constant(next))
      if (waker) choices.push(join(TermOp.And, [isPassed, waker, constant(mark)]))
      mark = next
    }
    return join(TermOp.Or, choices)
  }

  private lengthOf(flow: Flow): number {
    if (flow.kind === 'step') return 1
    if (flow.kind !== 'chain') return this.lengthOf(flow.body)
    let length = this.lengths.get(flow)
    if (length === undefined) {
      length = flow.parts.reduce((sum, part) => sum + this.lengthOf(part), 0)
      this.lengths.set(flow, length)
    }
    return length
  }

  private addLane(flow: Flow, node: number, owner: number, preemptor: number): void {
    const length = this.lengthOf(flow)
    const started = this.columns.add(storageForCount(length))
    this.lanes.push({ flow, node, started, owner, preemptor, length, firstStep: 0 })
  }

  private place(flow: Flow, onSuccess: number, onFailure: number, around: Surroundings): void {
    const nextMark = (): number => this.steps.length - this.lanes[around.lane].firstStep + 1
    switch (flow.kind) {
      case 'node':
        return this.place(flow.body, onSuccess, onFailure, { ...around, node: flow.node })
      case 'loop':
        return this.place(flow.body, onSuccess, onFailure, { ...around, loopTop: nextMark() })
      case 'map': {
        const targets = { [SUCCESS]: onSuccess, [FAILURE]: onFailure }
        return this.place(flow.body, targets[flow.success], targets[flow.failure], around)
      }
      case 'chain':
        for (const [index, part] of flow.parts.entries()) {
          const next = nextMark() + this.lengthOf(part)
          if (index === flow.parts.length - 1) this.place(part, onSuccess, onFailure, around)
          else if (flow.proceedOn === SUCCESS) this.place(part, next, onFailure, around)
          else this.place(part, onSuccess, next, around)
        }
        return
      case 'step':
        return this.placeStep(flow, flow.op === StepOp.Yield ? around.loopTop : onSuccess, onFailure, around)
    }
  }

  private placeStep(flow: StepFlow, onSuccess: number, onFailure: number, { lane, node }: Surroundings): void {
    const owner = this.steps.push({ flow, node, lane, onSuccess, onFailure, firstLane: this.lanes.length }) - 1
    for (const [index, body] of (flow.lanes ?? []).entries()) {
      // By the time that a Reactive step gets to its last lane, all the others have ended.
      const preempts = flow.preempts && (flow.op === StepOp.Choose || index < flow.lanes!.length - 1)
      this.addLane(body, node, owner, preempts ? this.lanes.length : this.lanes[lane].preemptor)
    }
  }
}

/** Flattens terms into rows. Each use of a term gets rows of its own, as the interpreter keeps a value for each row. */
class TermRows {
  private readonly rows: { term: Term; left: number; right: number }[] = []

  add(term: Term | undefined): number {
    if (!term) return -1
    const left = this.add(term.left)
    const right = this.add(term.right)
    return this.rows.push({ term, left, right }) - 1
  }

  toTable(): TermTable {
    const { rows } = this
    return {
      op: Uint8Array.from(rows, (row) => row.term.op),
      left: int32(rows, (row) => row.left),
      right: int32(rows, (row) => row.right),
      operand: int32(rows, ({ term }) => (term.op === TermOp.Constant ? -1 : term.value)),
      constant: Float64Array.from(rows, ({ term }) => (term.op === TermOp.Constant ? term.value : 0)),
    }
  }
}

export function assemble(root: Flow, columns: ColumnList): { lanes: LaneTable; steps: StepTable; terms: TermTable } {
  const assembler = new Assembler(root, columns)
  const { lanes, steps } = assembler
  const terms = new TermRows()
  return {
    lanes: {
      firstStep: int32(lanes, (lane) => lane.firstStep),
      length: int32(lanes, (lane) => lane.length),
      started: int32(lanes, (lane) => lane.started),
      owner: int32(lanes, (lane) => lane.owner),
      preemptor: int32(lanes, (lane) => lane.preemptor),
    },
    steps: {
      op: Uint8Array.from(steps, (step) => step.flow.op),
      node: int32(steps, (step) => step.node),
      lane: int32(steps, (step) => step.lane),
      onSuccess: int32(steps, (step) => step.onSuccess),
      onFailure: int32(steps, (step) => step.onFailure),
      term: int32(steps, (step) => terms.add(step.flow.wakers ? assembler.redirectTerm(step) : step.flow.term)),
      call: int32(steps, (step) => step.flow.call),
      column: int32(steps, (step) => step.flow.column),
      firstLane: int32(steps, (step) => step.firstLane),
      laneCount: int32(steps, (step) => step.flow.lanes?.length ?? 0),
      proceedOn: Uint8Array.from(steps, (step) => step.flow.proceedOn ?? 0),
    },
    terms: terms.toTable(),
  }
}
