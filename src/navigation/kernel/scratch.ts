// Floats that functions hand to each other. They are in fields, since V8 boxes those that cross a call.
// The WebAssembly kernel has its own, so JavaScript cannot reach it through these.

export class Circle {
  u: number = NaN
  v: number = NaN
  reach: number = NaN
}

/** The velocity that a navigator is coming to. */
export class Wish {
  u: number = NaN
  v: number = NaN
  toCorner: number = NaN
  /** The highest speed that it may have. */
  most: number = NaN
  hasWay: boolean = false
  isCrowded: boolean = false
}

export class Turning {
  dt: number = NaN
  /** Radians a second, or 0 for the usual rate. Nobody turns faster than its `turnRate`. */
  rate: number = 0
}

export class Progress {
  /** How far a step has got a navigator along its way. */
  headway: number = NaN
}

export class Blow {
  u: number = NaN
  v: number = NaN
}
