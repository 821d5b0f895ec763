import { SUCCESS } from '../../../engine/base/index.ts'
import { Variable } from '../../../engine/program/index.ts'
import type { Pool, Runtime } from '../../../engine/runtime/index.ts'
import { plainValue } from '../../blackboard.ts'
import { variablesOf } from '../../formula.ts'
import { showFields } from '../../render-tree.ts'
import type { NodeRef } from '../../reports.ts'
import { shapeOf, type Shape } from '../../shape.ts'
import { ENTRY, EVENT_KINDS, HALT } from '../../watch/events.ts'
import type { PoolWatch } from '../../watch/pool-watch.ts'
import type { Ear } from '../../watch/world-watch.ts'
import { closedGate } from '../../why/gates.ts'
import { Inquiry } from '../../why/inquiry.ts'
import type { Path, Verdict } from '../difference.ts'

/** What a node reads for the pool's current agent. */
function valuesAt(inquiry: Inquiry, node: number): Verdict['values'] {
  const { pool, shape } = inquiry
  const type = inquiry.typeOf(node)
  const { params = {}, written } = shape.origins[node]
  if (!type.startsWith('own ') && written.params?.when !== undefined) return inquiry.readWhen(node).values
  if (type === 'utilitySelector')
    return Object.fromEntries(inquiry.readScores(node).map(({ text, value }) => [text, value]))
  const keys = [
    ...Object.values(params).filter((param) => param instanceof Variable),
    ...pool.tables.calls.filter((call) => call.node === node).flatMap(variablesOf),
  ]
  return {
    ...Object.fromEntries(keys.map((key) => [key.name, plainValue(pool, key)])),
    ...closedGate(inquiry, node)?.values,
  }
}

/** Follows one agent through one tick, and notes what each node had to go by at that moment. */
export class Witness implements Ear {
  isListening = true
  /** False while the edit is brought in. */
  private hasBegun = false
  readonly events: { node: number; kind: number }[] = []
  /** By the reload that brought the edit in. They are nodes of the old tree. */
  readonly haltedByEdit: NodeRef[] = []
  /** Undefined if the agent had no part in the tick. */
  shape: Shape | undefined
  running: number[] = []
  private readonly values = new Map<number, Verdict['values']>()

  constructor(
    private readonly runtime: Runtime,
    private readonly id: number,
    readonly hearsAllIn: (pool: Pool) => boolean,
  ) {}

  get wakesAll(): boolean {
    return this.isListening
  }

  /** A running node asks again without an event, and so may a guard that watches for its chance. */
  beginPass({ pool, shape }: PoolWatch, slot: number): void {
    if (!this.isOurs(pool, pool.entities[slot])) return
    this.shape = shape
    const nodes = shape.running(pool, slot).flatMap((node) => [node, ...shape.children[node]])
    pool.visit(slot, () => nodes.forEach((node) => this.read(pool, node)))
  }

  hear({ pool, shape }: PoolWatch, node: number, kind: number): void {
    if (!this.isOurs(pool, pool.entity.index)) return
    if (!this.hasBegun) return void this.haltedByEdit.push(shape.refs[node])
    if (shape !== (this.shape ??= shape)) return
    this.events.push({ node, kind })
    if (kind === ENTRY) this.read(pool, node)
  }

  /** The edit is in. What that halted belongs to the tick that follows. */
  begin(isListening: boolean): void {
    this.hasBegun = true
    this.isListening = isListening
    if (!isListening) this.haltedByEdit.length = 0
  }

  /** The tick is over. */
  finish(): void {
    const { roster, environment } = this.runtime
    const index = environment.ids.indexOf(this.id)
    const pool = roster.storeOf(index) as Pool | undefined
    if (pool && shapeOf(pool.compiled) === (this.shape ??= shapeOf(pool.compiled)))
      this.running = this.shape.running(pool, roster.slotOf(index))
  }

  get path(): Path {
    const refs = this.shape?.refs ?? []
    return {
      events: [
        ...this.haltedByEdit.map((ref) => ({ ...ref, kind: 'halt' as const })),
        ...this.events.map(({ node, kind }) => ({ ...refs[node], kind: EVENT_KINDS[kind] })),
      ],
      running: this.running.map((node) => ({ ...refs[node] })),
    }
  }

  /** Undefined if this tree has no such node. */
  verdictOn(ref: NodeRef): Verdict | undefined {
    const uses = this.shape?.usesOf(ref) ?? []
    if (uses.length === 0) return undefined
    const last = this.events.findLast(({ node }) => uses.includes(node))
    const running = uses.find((node) => this.running.includes(node))
    const node = running ?? last?.node ?? uses[0]
    const ended = last && (['running', 'success', 'failure', 'halted'] as const)[last.kind]
    const status = running === undefined ? (ended ?? 'not reached') : 'running'
    const isAsked = status !== 'not reached' && this.expressionOf(node) !== undefined
    return {
      status,
      text: this.textOf(node),
      ...(isAsked && { isTrue: this.holds(node) }),
      values: this.values.get(node) ?? {},
    }
  }

  /** By what followed, since its conditions may draw random numbers or use up events. */
  private holds(node: number): boolean {
    const [child] = this.shape!.children[node]
    if (child === undefined) return this.events.findLast((event) => event.node === node)?.kind === SUCCESS
    return this.running.includes(child) || this.events.some((event) => event.node === child && event.kind !== HALT)
  }

  private expressionOf(node: number): string | undefined {
    const { definition, written } = this.shape!.origins[node]
    const when = written.params?.when
    return definition && 'lower' in definition && typeof when === 'string' ? when : undefined
  }

  private textOf(node: number): string {
    const { type, params = {} } = this.shape!.origins[node].written
    return this.expressionOf(node) ?? `${type}(${showFields(params)})`
  }

  private isOurs(pool: Pool, index: number): boolean {
    return this.isListening && pool.environment.ids.idOf(index) === this.id
  }

  private read(pool: Pool, node: number): void {
    this.values.set(node, valuesAt(new Inquiry(pool, []), node))
  }
}
