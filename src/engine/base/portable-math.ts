// ECMAScript fixes every bit of +, -, *, /, % and the square root, but lets each engine approximate powers and
// trigonometry in its own way. Simulation code uses these instead, so that all engines stay in lockstep.

const QUARTER_TURN = Math.PI / 2
/** A quarter turn in two parts. The first is short enough for its multiples to be exact. */
const QUARTER_HEAD = Math.fround(QUARTER_TURN)
const QUARTER_TAIL = QUARTER_TURN - QUARTER_HEAD

/** The arctangents of 0, 1/8, … 1. */
const ARCTANGENTS = Float64Array.of(
  0,
  0.12435499454676144,
  0.24497866312686414,
  0.3587706702705722,
  0.4636476090008061,
  0.5585993153435624,
  0.6435011087932844,
  0.7188299996216245,
  0.7853981633974483,
)

export const square = (value: number): number => value * value

export const hypot = (x: number, y: number): number => Math.sqrt(x * x + y * y)

/** Converts between an angle and a vector. Both are fields, since V8 boxes the floats that cross a call. */
export class Direction {
  radians = NaN
  x = NaN
  y = NaN

  /** Sets `x` and `y` to the cosine and sine of `radians`, by their Taylor series round the nearest quarter turn. */
  findVector(): this {
    const radians = Math.abs(this.radians) < 1e6 ? this.radians : this.radians % (4 * QUARTER_TURN)
    const quarters = Math.floor(radians / QUARTER_TURN + 0.5)
    const rest = radians - quarters * QUARTER_HEAD - quarters * QUARTER_TAIL
    const z = rest * rest
    const sineTail = 1 / 362880 - z * (1 / 39916800 - z * (1 / 6227020800 - z * (1 / 1307674368000)))
    const sine = rest - rest * z * (1 / 6 - z * (1 / 120 - z * (1 / 5040 - z * sineTail)))
    const cosineTail = 1 / 3628800 - z * (1 / 479001600 - z * (1 / 87178291200 - z * (1 / 20922789888000)))
    const cosine = 1 - z * (1 / 2 - z * (1 / 24 - z * (1 / 720 - z * (1 / 40320 - z * cosineTail))))
    const x = quarters & 1 ? 0 - sine : cosine
    const y = quarters & 1 ? cosine : sine
    this.x = quarters & 2 ? 0 - x : x
    this.y = quarters & 2 ? 0 - y : y
    return this
  }

  /** Sets `radians` to the angle of `x` and `y`, from -π to π, by a Taylor series round the nearest slope of the table. */
  findAngle(): this {
    const across = Math.abs(this.x)
    const up = Math.abs(this.y)
    const slope = up > across ? across / up : up === 0 && across === 0 ? 0 : up / across
    const eighths = (slope * 8 + 0.5) | 0
    const rest = (slope - eighths / 8) / (1 + (slope * eighths) / 8)
    const z = rest * rest
    const series = rest - rest * z * (1 / 3 - z * (1 / 5 - z * (1 / 7 - z * (1 / 9 - z * (1 / 11 - z * (1 / 13))))))
    const inOctant = ARCTANGENTS[eighths] + series
    const inQuadrant = up > across ? QUARTER_TURN - inOctant : inOctant
    const inHalf = this.x < 0 ? Math.PI - inQuadrant : inQuadrant
    this.radians = this.y < 0 ? -inHalf : inHalf
    return this
  }
}

const direction = new Direction()

export function sin(radians: number): number {
  direction.radians = radians
  return direction.findVector().y
}

export function cos(radians: number): number {
  direction.radians = radians
  return direction.findVector().x
}

/** Ignores the sign of a zero, as hashes do. */
export function atan2(y: number, x: number): number {
  direction.x = x
  direction.y = y
  return direction.findAngle().radians
}

/** Like the functions of `Math`, for finite numbers, but the same to the last bit in every JavaScript engine. */
export const portableMath = { sin, cos, atan2, hypot }
