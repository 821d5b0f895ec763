// A navigator keeps **station** when its order is to hold a place beside a leader, alone or in a formation.

/** How it gets to its place. Saves hold these numbers. */
export const enum Keeping {
  /** It has yet to look. */
  Fresh,
  /** Its place is in plain sight. */
  Direct,
  /** It walks a path, since its place is behind a wall or in one. */
  Detour,
}

/** By entity. All zeros stand for one who has nothing to do with any leader. */
export function createStations(capacity: number) {
  const floats = (): Float32Array => new Float32Array(capacity)
  return {
    /** The number of the order to keep station. Any later order ends it. */
    order: new Int32Array(capacity),
    keeping: new Uint8Array(capacity),
    /** 0 for one that follows from the leader's. */
    topSpeed: floats(),
    /** The seconds for which others have kept it from a place that is near and still. */
    unrest: floats(),
    /** Whom it follows by itself, and where. 0 if it keeps station in its formation. */
    leader: new Int32Array(capacity),
    ahead: floats(),
    aside: floats(),
    above: floats(),
    /** The id of its formation, and which of the slots it has. */
    formation: new Int32Array(capacity),
    slot: new Int32Array(capacity),
    /** The share of its speed that a leader gives up, for its formation to keep up. */
    restraint: floats(),
  }
}
