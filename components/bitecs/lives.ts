import { withRoomFor } from '../../src/engine/runtime/index.ts'
import { Everyone, hasEntity, idsOf, queriesOf, removeSubjectsInOrder, type IdList } from './adapter.ts'
import { FreeIds } from './free-ids.ts'
import { shieldOf } from './observers.ts'

/** Follows the entities of one bitECS world, which may share its ids with others. An `eid` here is an index. */
export class Lives {
  readonly freeIds: FreeIds
  readonly ids: IdList
  /** Tells this world from any other, in this run of the game or another. Like the stamps, it is no part of the state. */
  readonly launch = crypto.getRandomValues(new Int32Array(1))[0]
  /** By index: a number that no other entity has had, even in a future that was undone. 0 until one is needed. */
  stamps: Int32Array = new Int32Array(64)
  /** Both hear of a removal before any observer of the game's. */
  halt: ((eid: number) => void) | undefined
  onLeaving: ((eid: number) => void) | undefined
  private lastStamp = this.launch
  /** All, since an entity key may point at one that runs no tree. */
  private readonly watched: Everyone

  constructor(private readonly world: object) {
    const ids = (this.ids = idsOf(world))
    ids.worlds++
    this.freeIds = new FreeIds(world, ids)
    this.watched = new Everyone(world)
    removeSubjectsInOrder(world, ids)
    shieldOf(world)
      .channelOf(this.watched.query, 'remove')
      .own.push((id) => this.noteRemoval(id))
  }

  readonly exists = (eid: number): boolean => hasEntity(this.world, this.ids.idOf(eid)) || this.isStaying(eid)

  readonly isStaying = (eid: number): boolean => this.watched.has(this.ids.idOf(eid))

  get wasReset(): boolean {
    return !queriesOf(this.world).has(this.watched.query)
  }

  /** Gives the entity one if it has none. */
  stampOf(eid: number): number {
    if (eid >= this.stamps.length) this.stamps = withRoomFor(this.stamps, eid)
    return (this.stamps[eid] ||= this.newStamp())
  }

  newStamp(): number {
    return (this.lastStamp = (this.lastStamp + 1) | 0 || 1)
  }

  private noteRemoval(id: number): void {
    const { watched, freeIds } = this
    const eid = id & this.ids.mask
    // Stay in the query while halting, or bitECS would keep silent when a stop removes this same entity again.
    watched.keep(id)
    this.onLeaving?.(eid)
    freeIds.beginHalt()
    this.halt?.(eid)
    freeIds.endHalt()
    if (eid < this.stamps.length) this.stamps[eid] = 0
    watched.drop(id)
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
