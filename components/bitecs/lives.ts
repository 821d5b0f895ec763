import { Not, registerQuery, type Query } from 'bitecs'
import { withRoomFor } from '../../src/engine/runtime/index.ts'
import { FreeIds } from './free-ids.ts'
import { internalsOf, type Internals } from './internals.ts'
import { shieldOf } from './observers.ts'

/** Follows the entities of one bitECS world, which may share its ids with others. */
export class Lives {
  readonly freeIds: FreeIds
  readonly internals: Internals
  /** Tells this world from any other, in this run of the game or another. Like the stamps, it is no part of the state. */
  readonly launch = crypto.getRandomValues(new Int32Array(1))[0]
  /** By id: a number that no other entity has had, even in a future that was undone. 0 until one is needed. */
  stamps: Int32Array = new Int32Array(64)
  /** Both hear of a removal before any observer of the game's. */
  halt: ((eid: number) => void) | undefined
  onLeaving: ((eid: number) => void) | undefined
  private lastStamp = this.launch
  private readonly watched: Query

  constructor(world: object) {
    const internals = (this.internals = internalsOf(world))
    if (internals.entityIndex.versioning) {
      throw new Error(
        "bitECS's versioned entity ids (withVersioning) are not supported: they are too large to index arrays. " +
          'Entity keys already notice a reused id without them.',
      )
    }
    this.freeIds = new FreeIds(world)
    // No entity has this tag, so the query holds them all: an entity key may point at one that runs no tree.
    const watched = (this.watched = registerQuery(world, [Not({})]))
    // bitECS leaves out the prefabs that exist already, and takes in the entities of other worlds.
    watched.reset()
    for (const eid of internals.entityComponents.keys()) watched.add(eid)
    // removeEntity goes through the queries in order. Were ours not first, a stop that adds or removes a component
    // would put the entity back into those that it had already left.
    internals.queries = new Set([watched, ...internals.queries])
    shieldOf(world)
      .channelOf(watched, 'remove')
      .own.push((eid) => this.noteRemoval(eid))
  }

  readonly exists = (eid: number): boolean => this.internals.entityComponents.has(eid) || this.watched.has(eid)

  readonly isStaying = (eid: number): boolean => this.watched.has(eid)

  get wasReset(): boolean {
    return !this.internals.queries.has(this.watched)
  }

  /** Gives the entity one if it has none. */
  stampOf(eid: number): number {
    if (eid >= this.stamps.length) this.stamps = withRoomFor(this.stamps, eid)
    return (this.stamps[eid] ||= this.newStamp())
  }

  newStamp(): number {
    return (this.lastStamp = (this.lastStamp + 1) | 0 || 1)
  }

  private noteRemoval(eid: number): void {
    const { watched, freeIds } = this
    // Stay in the query while halting, or bitECS would keep silent when a stop removes this same entity again.
    watched.toRemove.remove(eid)
    this.onLeaving?.(eid)
    freeIds.beginHalt()
    this.halt?.(eid)
    freeIds.endHalt()
    if (eid < this.stamps.length) this.stamps[eid] = 0
    watched.remove(eid)
  }
}

const LIVES = new WeakMap<object, Lives>()

export function livesOf(world: object): Lives {
  if (!LIVES.has(world)) {
    const lives = new Lives(world)
    LIVES.set(world, lives)
  }
  return LIVES.get(world)!
}
