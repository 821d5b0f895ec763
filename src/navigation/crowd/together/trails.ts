export const CRUMBS = 32

/** The fields of a crumb: a point that a leader has passed. */
export const enum Crumb {
  U,
  V,
  Height,
  /** How much floor there is to either side. */
  Left,
  Right,
  Size,
}

/** The fields of one trail. Saves hold them in this order. */
export const enum Trail {
  /** The entity that is followed, `OF_FORMATION`, or 0 if the trail is free. */
  Owner,
  IsLaid,
  /** Where the leader was in the last frame, and that frame's length in seconds. */
  LastU,
  LastV,
  LastSeconds,
  VelocityU,
  VelocityV,
  /** The trail's direction at the leader. Both are 0 until it is first laid. */
  FacingU,
  FacingV,
  /** How far behind the leader the trail must reach. */
  Depth,
  /** The leader's heading when it last moved, its heading in the last frame, and how long it has held that. */
  MovingHeading,
  LastHeading,
  SteadySeconds,
  /** 1 if the slots have all moved at once, and must be assigned afresh. */
  IsUpset,
  Trades,
  /** From the leader backwards. */
  Crumbs,
  Size = Crumbs + CRUMBS * Crumb.Size,
}

export const OF_FORMATION = -1

/**
 * The paths that leaders have walked. A trail is identified by its offset in `data`, which is empty until the first is
 * added.
 */
export class Trails {
  readonly saved = { data: new Float64Array(0) }
  /** The trails of entities that are followed outside formations, by entity. */
  readonly followed = new Map<number, number>()
  /** No trail before this offset is free. */
  private firstFree = 0

  add(owner: number): number {
    const { data } = this.saved
    let trail = this.firstFree
    while (trail < data.length && data[trail + Trail.Owner] !== 0) trail += Trail.Size
    if (trail === data.length) (this.saved.data = new Float64Array(2 * trail + Trail.Size)).set(data)
    this.firstFree = trail + Trail.Size
    this.saved.data[trail + Trail.Owner] = owner
    if (owner > 0) this.followed.set(owner, trail)
    return trail
  }

  remove(trail: number): void {
    this.followed.delete(this.saved.data[trail + Trail.Owner])
    this.saved.data.fill(0, trail, trail + Trail.Size)
    this.firstFree = Math.min(this.firstFree, trail)
  }

  /** Call this before a save is written into `saved`. */
  resize(length: number): void {
    if (length !== this.saved.data.length) this.saved.data = new Float64Array(length)
  }

  /**
   * Call this after a save is written into `saved`. With `entityMap`, a trail whose owner is not in the map is dropped.
   */
  reindex(entityMap: ReadonlyMap<number, number> | undefined): void {
    const { data } = this.saved
    if (this.followed.size > 0) this.followed.clear()
    this.firstFree = 0
    for (let trail = 0; trail < data.length; trail += Trail.Size) {
      const old = data[trail + Trail.Owner]
      if (old <= 0) continue
      const owner = entityMap ? entityMap.get(old) : old
      if (owner === undefined) data.fill(0, trail, trail + Trail.Size)
      else this.followed.set((data[trail + Trail.Owner] = owner), trail)
    }
  }
}
