export const CRUMBS = 32

/** The floats of a place that a leader has passed. */
export const enum Crumb {
  U,
  V,
  Height,
  /** How much floor there is to either side. */
  Left,
  Right,
  Size,
}

/** The floats of one trail. Saves hold them in this order. */
export const enum Trail {
  /** The entity that is followed, `OF_FORMATION`, or 0 if the trail is free. */
  Owner,
  IsLaid,
  /** Where the leader was in the last frame, and how long that was. */
  LastU,
  LastV,
  LastSeconds,
  VelocityU,
  VelocityV,
  /** The way that it leads. Both are 0 until it is first laid. */
  FacingU,
  FacingV,
  /** How far behind the leader it is needed. */
  Depth,
  /** The leader's heading when it last moved and in the last frame, and for how long it has kept that. */
  MovingHeading,
  LastHeading,
  SteadySeconds,
  /** 1 if the places have changed all at once, and are to be shared out anew. */
  IsUpset,
  Trades,
  /** From the leader backwards. */
  Crumbs,
  Size = Crumbs + CRUMBS * Crumb.Size,
}

export const OF_FORMATION = -1

/** The ways that leaders have come. A trail is known by where it begins in `data`, which is empty in a world without any. */
export class Trails {
  readonly saved = { data: new Float64Array(0) }
  /** The trails of those who are followed outside formations, by entity. */
  readonly followed = new Map<number, number>()
  /** None before this is free. */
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

  /** Before a save is written into it. */
  resize(length: number): void {
    if (length !== this.saved.data.length) this.saved.data = new Float64Array(length)
  }

  /** After that. With `entityMap`, the trail of one who has not come along is dropped. */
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
