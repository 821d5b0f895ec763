import { type NodeKind, Variable, type NamedKind, ask } from '../../engine/program/index.ts'
import { quote } from '../../engine/base/index.ts'
import { type Amount, builtIns } from '../../engine/compiler/index.ts'
import type { Pool } from '../../engine/runtime/index.ts'
import { plainValue } from '../blackboard.ts'
import { Formula, variablesOf } from '../formula.ts'
import type { NodeEvent, NodeEventKind, Obstacle } from '../reports.ts'
import { shapeOf, type Shape } from '../shape.ts'
import { readExpressions, readingOf, type Reading } from './reading.ts'

type BuiltInType = keyof typeof builtIns

export type NodeType = BuiltInType | 'subtree' | `own ${NodeKind}`

const BUILT_IN_TYPES = new Map<unknown, BuiltInType>(
  Object.entries(builtIns).map(([type, definition]) => [definition, type as BuiltInType]),
)

/** Reads the state of a pool's current agent, node by node. It writes nothing. */
export class Inquiry {
  readonly shape: Shape
  readonly now: number
  /** By a key's column: the first `set` found so far that would change it in the next tick. */
  readonly setters = new Map<number, number>()

  constructor(
    readonly pool: Pool,
    /** Of the agent's last tick, if it is traced. */
    private readonly lastEvents: readonly NodeEvent[],
  ) {
    this.shape = shapeOf(pool.compiled)
    this.now = pool.environment.clock.now
  }

  /** By what the node is, since the game may have taken a built-in's name for one of its own. */
  typeOf(node: number): NodeType {
    const { definition } = this.shape.origins[node]
    return definition ? (BUILT_IN_TYPES.get(definition) ?? `own ${definition.kind}`) : 'subtree'
  }

  name(node: number): string {
    const { label, id } = this.shape.tables.nodes.info[node]
    return quote(label || id)
  }

  /** `The guard "Sees the player"` */
  title(node: number): string {
    return `The ${this.typeOf(node).replace('own ', '')} ${this.name(node)}`
  }

  obstacle(node: number, kind: Obstacle['kind'], message: string, values: Obstacle['values'] = {}): Obstacle {
    return { ...this.shape.refs[node], kind, message, values }
  }

  param<Value>(node: number, name: string): Value {
    return this.shape.origins[node].params![name] as Value
  }

  valueOf(amount: Amount): number {
    return amount instanceof Variable ? this.pool.cells[amount.column].value : amount
  }

  /** One of a built-in node's own columns. */
  state(node: number, role: string, child?: number): number {
    const { tables, cells } = this.pool
    return cells[tables.columns.findIndex((each) => each.node === node && each.role === role && each.child === child)]
      .value
  }

  hasState(node: number, role: string): boolean {
    return this.pool.tables.columns.some((each) => each.node === node && each.role === role)
  }

  named(kind: NamedKind, name: string): number {
    return this.pool.cells[this.pool.tables.named[kind].get(name)!].value
  }

  isRunning(node: number): boolean {
    return this.shape.isRunning(this.pool, this.pool.slot.index, node)
  }

  runningChild(node: number): number | undefined {
    return this.shape.children[node].find((child) => this.isRunning(child))
  }

  /** The lowest nodes that run at or below this one. */
  runningEnds(node: number): number[] {
    const below = this.shape.children[node].filter((child) => this.isRunning(child))
    return below.length > 0 ? below.flatMap((child) => this.runningEnds(child)) : [node]
  }

  /** How a node ended, if it began and ended in the agent's last tick and was not entered again. */
  endedAtOnce(node: number): NodeEventKind | undefined {
    const ref = this.shape.refs[node]
    const kinds = this.lastEvents.filter((each) => each.tree === ref.tree && each.node === ref.node).slice(-2)
    return kinds[0]?.kind === 'entry' ? kinds[1]?.kind : undefined
  }

  readWhen(node: number): Reading {
    return readExpressions(this.pool, node, [this.shape.origins[node].written.params!.when], 'boolean')[0]
  }

  readScores(node: number): Reading[] {
    return readExpressions(this.pool, node, this.shape.origins[node].written.params!.scores as unknown[], 'number')
  }

  /** Asks a condition that is a leaf. */
  readCondition(node: number): Reading {
    const { pool } = this
    const call = pool.tables.calls.find((each) => each.node === node)!
    const keys = variablesOf(call)
    const values = new Map(keys.map((key) => [key.name, plainValue(pool, key)]))
    return readingOf(`${call.type}()`, new Formula(pool, ask(0), [call]), keys, values)
  }
}
