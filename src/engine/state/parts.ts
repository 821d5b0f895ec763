import type { Kept } from './packed/compact-array.ts'
import type { TypedArray } from './typed-array.ts'

export type EntityMap = ReadonlyMap<number, number>

/** What a part held at some time. `names` and `extra`, which is JSON, never change, so a snapshot only points at them. */
export interface PartState {
  /** One for each array. */
  names: readonly string[]
  arrays: readonly TypedArray[]
  extra: unknown
}

/** A `PartState` for restoring. A snapshot has packed the arrays that the part allows. */
export interface KeptState extends Omit<PartState, 'arrays'> {
  arrays: readonly Kept[]
}

/** Where a save and the game that loads it differ, by names such as `Position.x`. */
export interface Gaps {
  /** What the game has and the save lacks. */
  missing: string[]
  /** What the save has and the game cannot take. */
  lost: string[]
}

/** How the entities of an earlier state are found in the world. All entities here are indexes. */
export interface Arrival {
  entityMap: EntityMap | undefined
  /** Undefined if a part brings the entities back. */
  exists: ((eid: number) => boolean) | undefined
  /** For a message: the id under which one of that state's entities is looked for. */
  idOf: (old: number) => number
}

/** The game's observers, which hear of the entities and components that a part puts back, and may answer with more. */
export interface Observers {
  /** Stops calling the observers. */
  mute(): void
  /** Call this when the restore is over. Returns what the observers have thrown. */
  release(): readonly unknown[]
}

/** Parts are put back in this order, since observers of entities read the game's arrays. */
export const enum Stage {
  Arrays,
  Entities,
  Rest,
}

/** Some state beside the engine's that is saved, hashed and rolled back with it. */
export interface Part {
  readonly stage: Stage
  readonly observers?: Observers
  /** The live arrays, which the caller only reads. A save may need more than a snapshot does. */
  gather(isForSave?: boolean): PartState
  /** Whether one of the arrays that it last gathered is only ever written back whole, so that it can be kept packed. */
  canPack(at: number): boolean
  /** A hash of everything in the part that affects what happens next. */
  hash(): number
  /** Far quicker than a hash, and changes only when something is added, removed or rebuilt. */
  outline?(): number
  /** Converts a state from a save, or from another part of this name, into the form that `check` and `apply` take. */
  adapt(state: PartState, gaps: Gaps): PartState
  /** Throws if the state cannot be put back. After it, `apply` cannot fail. */
  check(state: KeptState, arrival: Arrival): void
  /** True if it added or removed an entity or a component, which the game's observers may have answered. */
  apply(state: KeptState, entityMap: EntityMap | undefined): boolean
}

/** The method by which a component of ours gives its part, from the world and its name in `include`. */
export const PART = Symbol('part')

/** For each of these names, the state's array of that name. What either side lacks is noted under the part's name. */
export function arraysNamed(
  names: readonly string[],
  state: PartState,
  part: string,
  { missing, lost }: Gaps,
): (TypedArray | undefined)[] {
  for (const name of names) if (!state.names.includes(name)) missing.push(`${part}.${name}`)
  for (const name of state.names) if (!names.includes(name)) lost.push(`${part}.${name}`)
  return names.map((name) => state.arrays[state.names.indexOf(name)])
}
