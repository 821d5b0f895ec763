// A navigator keeps **station** when its order is to hold a place beside a leader, alone or in a formation.

/** How a follower gets to its place. Saves hold these numbers. */
export const enum Keeping {
  /** Not decided yet. */
  Fresh,
  /** Its place is in plain sight. */
  Direct,
  /** It walks a path, since its place is behind a wall or in one. */
  Detour,
}

/** Columns by entity. All are 0 for an entity that neither leads nor follows. */
export function createStations(capacity: number) {
  const floats = (): Float32Array => new Float32Array(capacity)
  return {
    /** The number of the order to keep station. Any later order ends it. */
    order: new Int32Array(capacity),
    keeping: new Uint8Array(capacity),
    /** 0 to derive it from the leader's speed. */
    topSpeed: floats(),
    /** For how many seconds other navigators have kept it from a place that is near and stationary. */
    unrest: floats(),
    /** The entity that it follows outside a formation, and its offset from that. 0 if it keeps a formation slot. */
    leader: new Int32Array(capacity),
    ahead: floats(),
    aside: floats(),
    above: floats(),
    /** The id of its formation, and which of the slots it has. */
    formation: new Int32Array(capacity),
    slot: new Int32Array(capacity),
    /** The share of its speed that a leader gives up so that its formation can keep up. */
    restraint: floats(),
  }
}
