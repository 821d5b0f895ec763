import { withRoomFor } from '../../src/engine/runtime/index.ts'
import { componentsByEntity, Everyone, hasEntity, IdList, queriesOf, removeSubjectsInOrder } from './adapter.ts'
import { FreeIds } from './free-ids.ts'
import { shieldOf } from './observers.ts'

/** By entity index: how many worlds are followed that have it. */
const WORLDS = new WeakMap<object, number>()

/** Follows the entities of one bitECS world, which may share its ids with others. */
export class Lives {
  readonly freeIds: FreeIds
  readonly ids: IdList
  /** Tells this world from any other, in this run of the game or another. Like the stamps, it is no part of the state. */
  readonly launch = crypto.getRandomValues(new Int32Array(1))[0]
  /** By id: a number that no other entity has had, even in a future that was undone. 0 until one is needed. */
  stamps: Int32Array = new Int32Array(64)
  /** Both hear of a removal before any observer of the game's. */
  halt: ((eid: number) => void) | undefined
  onLeaving: ((eid: number) => void) | undefined
  private lastStamp = this.launch
  /** All, since an entity key may point at one that runs no tree. */
  private readonly watched: Everyone

  constructor(private readonly world: object) {
    const ids = (this.ids = new IdList(world))
    if (ids.isVersioned) {
      throw new Error(
        "bitECS's versioned entity ids (withVersioning) are not supported: they are too large to index arrays. " +
          'Entity keys already notice a reused id without them.',
      )
    }
    WORLDS.set(ids.identity, (WORLDS.get(ids.identity) ?? 0) + 1)
    this.freeIds = new FreeIds(world, ids)
    this.watched = new Everyone(world)
    removeSubjectsInOrder(world)
    shieldOf(world)
      .channelOf(this.watched.query, 'remove')
      .own.push((eid) => this.noteRemoval(eid))
  }

  readonly exists = (eid: number): boolean => hasEntity(this.world, eid) || this.watched.has(eid)

  readonly isStaying = (eid: number): boolean => this.watched.has(eid)

  get wasReset(): boolean {
    return !queriesOf(this.world).has(this.watched.query)
  }

  /** Whether another world has entities in this one's index now. */
  get hasStrangers(): boolean {
    return this.ids.inUse !== componentsByEntity(this.world).size
  }

  /** bitECS does not tell, so a world that has neither entities nor a system goes unnoticed. */
  get isShared(): boolean {
    return this.hasStrangers || WORLDS.get(this.ids.identity)! > 1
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
    watched.keep(eid)
    this.onLeaving?.(eid)
    freeIds.beginHalt()
    this.halt?.(eid)
    freeIds.endHalt()
    if (eid < this.stamps.length) this.stamps[eid] = 0
    watched.drop(eid)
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
