import { Hash } from '../../../engine/base/index.ts'
import type { Variable } from '../../../engine/program/index.ts'
import type { Pool, Runtime } from '../../../engine/runtime/index.ts'
import { variablesOf } from '../../formula.ts'
import { shapeOf, type Shape } from '../../shape.ts'
import { ENTRY } from '../../watch/events.ts'
import type { PoolWatch } from '../../watch/pool-watch.ts'
import type { Ear } from '../../watch/world-watch.ts'

/** Beside the kinds of event: the node was running when the listening began. */
const WAS_RUNNING = -1

/**
 * A node that does something: an action, or one of the game's own decorators or composites. It is known by its type
 * and params, so a new id, or another way through the tree to it, changes nothing.
 */
interface Deed {
  hash: number
  /** Those that it is given. */
  keys: Variable[]
}

const DEEDS = new WeakMap<Shape, (Deed | undefined)[]>()

function findDeeds({ origins, tables }: Shape): (Deed | undefined)[] {
  return origins.map(({ definition, written }, node) => {
    const isBuiltIn = definition !== undefined && 'lower' in definition
    if (!definition || definition.kind === 'condition' || (isBuiltIn && definition.kind !== 'action')) return undefined
    // A longer wait is no different until the shorter one would have ended.
    const params = isBuiltIn && written.type === 'wait' ? [] : Object.entries(written.params ?? {})
    const hash = new Hash().text(JSON.stringify([written.type, params.sort(([a], [b]) => (a < b ? -1 : 1))])).value
    return { hash, keys: isBuiltIn ? [] : tables.calls.filter((call) => call.node === node).flatMap(variablesOf) }
  })
}

export function deedsOf(shape: Shape): readonly (Deed | undefined)[] {
  if (!DEEDS.has(shape)) DEEDS.set(shape, findDeeds(shape))
  return DEEDS.get(shape)!
}

/** By entity id: a hash of all that the agent did in one tick, and its place in the order of ticking. */
export type Doings = Map<number, { hash: Hash; pool: number; slot: number }>

/** The agents that did something else, in the order in which they tick. */
export function whoDiffers(a: Doings, b: Doings): number[] {
  const differing = [...a, ...b].filter(([id]) => a.get(id)?.hash.value !== b.get(id)?.hash.value)
  differing.sort(([, x], [, y]) => x.pool - y.pool || x.slot - y.slot)
  return [...new Set(differing.map(([id]) => id))]
}

/** Hears what the agents of some trees do. */
export class DeedEar implements Ear {
  private doings: Doings = new Map()

  constructor(
    private readonly runtime: Runtime,
    readonly hearsAllIn: (pool: Pool) => boolean,
  ) {}

  /** An action whose params were edited under it has no event to show that. */
  noteRunning(): void {
    for (const { pool } of this.runtime.roster.order) {
      const shape = shapeOf(pool.compiled)
      for (let slot = 0; slot < pool.count && this.hearsAllIn(pool); slot++)
        pool.visit(slot, () => shape.running(pool, slot).forEach((node) => this.note(pool, shape, node, WAS_RUNNING)))
    }
  }

  hear({ pool, shape }: PoolWatch, node: number, kind: number): void {
    if (deedsOf(shape)[node] && this.hearsAllIn(pool)) this.note(pool, shape, node, kind)
  }

  /** All since the last call. */
  take(): Doings {
    const { doings } = this
    this.doings = new Map()
    return doings
  }

  private note(pool: Pool, shape: Shape, node: number, kind: number): void {
    const deed = deedsOf(shape)[node]
    if (!deed) return
    const id = pool.environment.ids.idOf(pool.entity.index)
    if (!this.doings.has(id)) {
      const place = this.runtime.roster.order.findIndex((home) => home.pool === pool)
      this.doings.set(id, { hash: new Hash(), pool: place, slot: pool.slot.index })
    }
    const hash = this.doings.get(id)!.hash.word(deed.hash).word(kind)
    if (kind !== ENTRY) return
    for (const { column, width, type, values } of deed.keys) {
      for (const { data, cursor } of pool.cells.slice(column, column + width))
        hash.any(type === 'enum' ? values[data[cursor.index]] : data[cursor.index])
    }
  }
}
