import { Everyone, hasEntity, idsOf, mendRemovals, queriesOf, type IdList } from './adapter.ts'
import { FreeIds } from './free-ids.ts'
import type { Graves } from './graves.ts'
import { shieldOf } from './observers.ts'
import type { Stamps } from './stamps.ts'

/** Follows the entities of one bitECS world, which may share its ids with others. An `eid` here is an index. */
export class Lives {
  readonly freeIds: FreeIds
  readonly ids: IdList
  /** Set only in a world whose entities are saved. */
  stamps: Stamps | undefined
  /** Only while the world is recorded. */
  graves: Graves | undefined
  /** Both are called for a removal before any of the game's observers. */
  halt: ((eid: number) => void) | undefined
  onLeaving: ((eid: number) => void) | undefined
  /** All entities, since an entity key may point at one that runs no tree. */
  private readonly watched: Everyone

  constructor(private readonly world: object) {
    const ids = (this.ids = idsOf(world))
    ids.worlds++
    this.freeIds = new FreeIds(world, ids)
    this.watched = new Everyone(world)
    mendRemovals(world, ids)
    shieldOf(world)
      .channelOf(this.watched.query, 'remove')
      .own.push((id) => this.noteRemoval(id))
  }

  readonly exists = (eid: number): boolean => hasEntity(this.world, this.ids.idOf(eid)) || this.isStaying(eid)

  readonly isStaying = (eid: number): boolean => this.watched.has(this.ids.idOf(eid))

  get wasReset(): boolean {
    return !queriesOf(this.world).has(this.watched.query)
  }

  private noteRemoval(id: number): void {
    const { watched, freeIds } = this
    const eid = id & this.ids.mask
    // Stay in the query while halting, or bitECS would keep silent when a stop removes this same entity again.
    watched.keep(id)
    this.onLeaving?.(eid)
    this.graves?.bury(eid)
    freeIds.beginHalt()
    this.halt?.(eid)
    freeIds.endHalt()
    this.stamps?.forget(eid)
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
