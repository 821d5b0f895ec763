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
  /** A `set` counts only if it changes its key. Otherwise an agent may sleep through it. */
  isSet: boolean
}

const DEEDS = new WeakMap<Shape, (Deed | undefined)[]>()

function findDeeds({ origins, tables }: Shape): (Deed | undefined)[] {
  return origins.map(({ definition, written, params: checked }, node) => {
    const isBuiltIn = definition !== undefined && 'lower' in definition
    if (!definition || definition.kind === 'condition' || (isBuiltIn && definition.kind !== 'action')) return undefined
    if (isBuiltIn && written.type === 'set') {
      const key = checked!.key as Variable
      return { hash: new Hash().text(key.name).value, keys: [key], isSet: true }
    }
    // A longer wait is no different until the shorter one would have ended.
    const params = isBuiltIn && written.type === 'wait' ? [] : Object.entries(written.params ?? {})
    const hash = new Hash().text(JSON.stringify([written.type, params.sort(([a], [b]) => (a < b ? -1 : 1))])).value
    return {
      hash,
      keys: isBuiltIn ? [] : tables.calls.filter((call) => call.node === node).flatMap(variablesOf),
      isSet: false,
    }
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

/** For the pool's current agent. */
function hashKeys({ cells }: Pool, keys: readonly Variable[]): number {
  const hash = new Hash()
  for (const { column, width, type, values } of keys) {
    for (const { data, cursor } of cells.slice(column, column + width))
      hash.any(type === 'enum' ? values[data[cursor.index]] : data[cursor.index])
  }
  return hash.value
}

/** Hears what the agents of some trees do. */
export class DeedEar implements Ear {
  private doings: Doings = new Map()
  /** Of the key of the `set` that is under way. */
  private hashBefore = 0
  /** Events come by the million, and nearly always from the same pool as the last. */
  private watch: PoolWatch | undefined
  private deeds: readonly (Deed | undefined)[] = []

  constructor(
    private readonly runtime: Runtime,
    readonly hearsAllIn: (pool: Pool) => boolean,
  ) {}

  /** An action whose params were edited under it has no event to show that. */
  noteRunning(): void {
    for (const { pool } of this.runtime.roster.order) {
      const shape = shapeOf(pool.compiled)
      if (!this.hearsAllIn(pool)) continue
      for (let slot = 0; slot < pool.count; slot++)
        pool.visit(slot, () =>
          shape.running(pool, slot).forEach((node) => this.note(pool, deedsOf(shape)[node], WAS_RUNNING)),
        )
    }
  }

  hear(watch: PoolWatch, node: number, kind: number): void {
    if (watch !== this.watch) this.deeds = this.hearsAllIn(watch.pool) ? deedsOf(watch.shape) : []
    this.watch = watch
    if (node < this.deeds.length) this.note(watch.pool, this.deeds[node], kind)
  }

  /** All since the last call. */
  take(): Doings {
    const { doings } = this
    this.doings = new Map()
    return doings
  }

  private note(pool: Pool, deed: Deed | undefined, kind: number): void {
    if (!deed) return
    const values = kind === ENTRY || deed.isSet ? hashKeys(pool, deed.keys) : 0
    if (deed.isSet && kind === ENTRY) this.hashBefore = values
    if (deed.isSet && values === this.hashBefore) return
    const id = pool.environment.ids.idOf(pool.entity.index)
    if (!this.doings.has(id)) {
      const place = this.runtime.roster.order.findIndex((home) => home.pool === pool)
      this.doings.set(id, { hash: new Hash(), pool: place, slot: pool.slot.index })
    }
    this.doings.get(id)!.hash.word(deed.hash).word(kind).word(values)
  }
}
