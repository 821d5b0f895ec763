// Floats that functions pass to each other. They are in fields, since V8 boxes those that cross a call. The WebAssembly
// kernel has its own copies, so setting these from JavaScript does not affect it.

export class Circle {
  u: number = NaN
  v: number = NaN
  reach: number = NaN
}

/** A navigator's desired velocity, while steering works it out. */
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
  /** Radians a second, or 0 for the default rate. A navigator never turns faster than its `turnRate`. */
  rate: number = 0
}

export class Progress {
  /** How far a step has moved a navigator along its direction. */
  headway: number = NaN
}

export class Blow {
  u: number = NaN
  v: number = NaN
}
