import { FAILURE, SUCCESS } from '../base/status.ts'
import { storageForCount, type ColumnList } from '../program/columns.ts'
import { AGAIN, StepOp, type Flow, type StepFlow } from '../program/flow.ts'
import type { LaneTable, NodeTable, StepTable, TermTable } from '../program/tables.ts'
import { and, atLeast, constant, join, less, or, read, TermOp, type Term } from '../program/terms.ts'

interface Lane {
  flow: Flow
  node: number
  started: number
  owner: number
  preemptor: number
  length: number
  firstStep: number
  /** Keyed by the mark that each door leads to, in order. */
  doors: Map<number, { mark: number; node: number }>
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

function int32<Row>(rows: readonly Row[], field: (row: Row) => number | undefined): Int32Array {
  // Int32Array.from would first copy the rows through an iterator, at ten times the cost.
  const column = new Int32Array(rows.length)
  for (let row = 0; row < rows.length; row++) column[row] = field(rows[row]) ?? -1
  return column
}

/** Lays a tree's flow out as lanes of steps, and resolves its jumps. */
class Assembler {
  readonly lanes: Lane[] = []
  readonly steps: Step[] = []
  /** By node. */
  readonly entries: { lane: number; door: number }[] = []
  private readonly lengths = new Map<Flow, number>()

  constructor(root: Flow, columns: ColumnList) {
    this.addLane(root, 0, -1, -1)
    // Placing a lane appends the lanes that its steps own.
    for (const [index, lane] of this.lanes.entries()) {
      lane.firstStep = this.steps.length
      this.place(lane.flow, -SUCCESS, -FAILURE, { lane: index, node: lane.node, loopTop: 0 })
      for (const [target, { node }] of lane.doors)
        this.steps.push({
          flow: AGAIN,
          node,
          lane: index,
          onSuccess: target,
          onFailure: target,
          firstLane: this.lanes.length,
        })
      lane.started = columns.add({ role: 'mark' }, storageForCount(lane.length + lane.doors.size))
    }
  }

  /** A Redirect step's term: the mark of the first part that lies before the started one and whose waker is true. */
  redirectTerm({ flow, firstLane }: Step): Term {
    const { started, length, doors, flow: body } = this.lanes[firstLane]
    const isFrom = (mark: number): Term => atLeast(read(started), constant(mark))
    const choices: Term[] = []
    const doorTargets = [...doors.keys()]
    let mark = 1
    let doorsBefore = 0
    for (const [index, part] of (body.kind === 'chain' ? body.parts : []).entries()) {
      const waker = flow.wakers![index]
      const next = mark + this.lengthOf(part)
      if (waker) {
        while (doorsBefore < doorTargets.length && doorTargets[doorsBefore] < next) doorsBefore++
        const isPassed = and(
          isFrom(next),
          or(less(read(started), constant(length + 1)), isFrom(length + doorsBefore + 1)),
        )
        choices.push(and(isPassed, waker, constant(mark)))
      }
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
    this.lanes.push({
      flow,
      node,
      started: -1,
      owner,
      preemptor,
      length: this.lengthOf(flow),
      firstStep: 0,
      doors: new Map(),
    })
  }

  private place(flow: Flow, onSuccess: number, onFailure: number, around: Surroundings): void {
    const nextMark = (): number => this.steps.length - this.lanes[around.lane].firstStep + 1
    switch (flow.kind) {
      case 'node':
        this.entries[flow.node] = { lane: around.lane, door: this.doorTo(around.lane, nextMark(), flow.door) }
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

  private doorTo(lane: number, target: number, node: number | undefined): number {
    const { doors, length } = this.lanes[lane]
    if (node === undefined || target === 1) return 0
    if (!doors.has(target)) doors.set(target, { mark: length + doors.size + 1, node })
    return doors.get(target)!.mark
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
export class TermRows {
  private readonly terms: Term[] = []
  private readonly lefts: number[] = []
  private readonly rights: number[] = []

  add(term: Term | undefined): number {
    if (!term) return -1
    const left = this.add(term.left)
    const right = this.add(term.right)
    this.lefts.push(left)
    this.rights.push(right)
    return this.terms.push(term) - 1
  }

  toTable(): TermTable {
    const { terms } = this
    return {
      op: new Uint8Array(terms.map(({ op }) => op)),
      left: new Int32Array(this.lefts),
      right: new Int32Array(this.rights),
      operand: int32(terms, ({ op, value }) => (op === TermOp.Constant ? -1 : value)),
      constant: new Float64Array(terms.map(({ op, value }) => (op === TermOp.Constant ? value : 0))),
    }
  }
}

interface Assembled {
  lanes: LaneTable
  steps: StepTable
  terms: TermTable
  entries: Pick<NodeTable, 'lane' | 'door'>
}

export function assemble(root: Flow, columns: ColumnList): Assembled {
  const assembler = new Assembler(root, columns)
  const { lanes, steps } = assembler
  const terms = new TermRows()
  return {
    entries: {
      lane: int32(assembler.entries, (entry) => entry?.lane),
      door: int32(assembler.entries, (entry) => entry?.door),
    },
    lanes: {
      firstStep: int32(lanes, (lane) => lane.firstStep),
      length: int32(lanes, (lane) => lane.length + lane.doors.size),
      firstDoor: int32(lanes, (lane) => lane.length + 1),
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
