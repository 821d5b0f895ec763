import type { WorldValue } from '../runtime/blackboard/world-columns.ts'
import { checkOptions } from '../base/options.ts'
import { quote } from '../base/wording.ts'
import type { Environment } from '../runtime/environment.ts'
import type { Home } from '../runtime/homes.ts'
import type { Runtime } from '../runtime/runtime.ts'
import { Counters } from './counters.ts'
import { countKeys, isOwner, kindOf } from './fields.ts'
import { PART, type Part } from './parts.ts'
import { PlainPart } from './plain-part.ts'

/**
 * The game's state to include, under names of its choice: arrays of numbers, objects of those and of numbers, or
 * hordetree's own components.
 */
export type Included = Readonly<Record<string, object>>

export interface StateOptions {
  /** The game's own state to include, beside the agents'. */
  include?: Included
}

export interface NamedPart {
  name: string
  part: Part
  /** The component of ours that gave it, if any. */
  source: object | undefined
}

/** All of a world's state, as it is now. Anything else that the engine holds is derived from this. */
export interface State {
  counters: Counters
  generations: Int32Array
  /** In the order in which they tick. The state of each is its pool's `owned` columns, up to its count. */
  order: readonly Home[]
  worldValues: readonly WorldValue[]
  /** In the order in which to put them back. */
  parts: readonly NamedPart[]
}

const sourceOf = (value: object): object | undefined => (PART in Object(value) ? value : undefined)

function partOf({ world, ids }: Environment, include: Included, name: string): NamedPart {
  const value = include[name]
  const source = sourceOf(value)
  if (source)
    return { name, source, part: (source as { [PART]: (world: object, name: string) => Part })[PART](world, name) }
  const kind = kindOf(value)
  if (kind === 'typed' || kind === 'list' || (isOwner(value) && countKeys(value) > 0))
    return { name, source, part: new PlainPart(include, name, ids) }
  throw new TypeError(
    `${quote(name)} must be an array of numbers, or an object of such arrays and numbers, not ${quote(value)}.${isOwner(value) ? ' A tag goes in entityState().' : ''}`,
  )
}

/** The one list that saves, snapshots and hashes all read. Reading it again allocates nothing. */
export class StateList {
  /** Objects that a restore must not abandon, since the state that holds them is to come back. */
  spared: ReadonlySet<unknown> | undefined
  private readonly state: State

  constructor(
    readonly runtime: Runtime,
    private readonly include: Included = {},
    /** Further parts, which the game knows nothing of. */
    private readonly own: Included = {},
  ) {
    if (!isOwner(include))
      throw new TypeError(`"include" must be an object, as in { Position }, not ${quote(include)}.`)
    const { roster, environment } = runtime
    this.state = {
      counters: new Counters(),
      generations: environment.generations.counts,
      order: roster.order,
      worldValues: environment.worldColumns.values,
      parts: [],
    }
  }

  static of(caller: string, runtime: Runtime, options: StateOptions): StateList {
    checkOptions(caller, options, ['include'])
    return new StateList(runtime, options.include)
  }

  /** `what` names the operation, for errors. */
  read(what: string): State {
    const { runtime, state } = this
    runtime.checkIdle(what)
    state.counters.takeFrom(runtime)
    state.generations = runtime.environment.generations.counts
    if (!this.hasSameParts()) this.listParts()
    return state
  }

  /** For a save or a load. */
  get included(): Included {
    return { ...this.include, ...this.own }
  }

  private listParts(): void {
    const { include, own, state, runtime } = this
    const isCurrent = ({ name, source }: NamedPart): boolean => source === sourceOf(this.holderOf(name)[name])
    const known = new Map(state.parts.filter(isCurrent).map((each) => [each.name, each]))
    state.parts = Object.keys({ ...include, ...own })
      .map((name) => known.get(name) ?? partOf(runtime.environment, this.holderOf(name), name))
      .sort((a, b) => a.part.stage - b.part.stage)
  }

  private hasSameParts(): boolean {
    const { parts } = this.state
    for (let at = 0; at < parts.length; at++) {
      const { name, source } = parts[at]
      const include = this.holderOf(name)
      if (!Object.hasOwn(include, name) || source !== sourceOf(include[name])) return false
    }
    return countKeys(this.include) + countKeys(this.own) === parts.length
  }

  private holderOf(name: string): Included {
    return Object.hasOwn(this.own, name) ? this.own : this.include
  }
}
