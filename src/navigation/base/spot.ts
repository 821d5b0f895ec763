import type { Vec3 } from '../../engine/index.ts'
import { square } from '../../engine/base/index.ts'

export type UpAxis = 'y' | 'z'

/** In a flat level whose up axis is z, a point needs no `z`. */
export interface Point {
  x: number
  y: number
  z?: number
}

export const NO_POLYGON = -1

export function refusePoint(name: string, up: UpAxis, usualHeight: number | undefined): never {
  const isFlat = up === 'z' && usualHeight !== undefined
  const reason = up === 'y' ? 'y is up' : 'the level has heights'
  throw new RangeError(
    `${name} needs finite ${isFlat ? 'x and y, and z if it has one' : `x, y and z, since ${reason}`}.`,
  )
}

/**
 * A position in navigation's axes: `u` and `v` along the ground, whichever axis is up in the game. Hot code passes
 * reused spots rather than numbers, because V8 boxes each float that crosses a call.
 */
export class Spot {
  u = NaN
  v = NaN
  height = NaN
  polygon = NO_POLYGON

  copy(other: Spot): this {
    this.u = other.u
    this.v = other.v
    this.height = other.height
    this.polygon = other.polygon
    return this
  }

  /**
   * Checks and converts a point from game code. Its height may be left out if `usualHeight` is given. This does not
   * call `fromPoint`, which stays fast only while V8 sees it called with nothing but leaves' params.
   */
  static at(point: Readonly<Point>, up: UpAxis, name = 'A point', usualHeight?: number): Spot {
    const { x: u, y, z } = point ?? {}
    const v = up === 'y' ? z : y
    const given = up === 'y' ? y : z
    const height = given === undefined ? usualHeight : given
    if (!(Number.isFinite(u) && Number.isFinite(v) && Number.isFinite(height))) refusePoint(name, up, usualHeight)
    const spot = new Spot()
    spot.u = u
    spot.v = v!
    spot.height = height!
    return spot
  }

  fromPoint(point: Readonly<Vec3>, up: UpAxis): this {
    this.u = point.x
    this.v = up === 'y' ? point.z : point.y
    this.height = up === 'y' ? point.y : point.z
    this.polygon = NO_POLYGON
    return this
  }

  toPoint(up: UpAxis, point: Vec3 = { x: 0, y: 0, z: 0 }): Vec3 {
    point.x = this.u
    point.y = up === 'y' ? this.height : this.v
    point.z = up === 'y' ? this.v : this.height
    return point
  }

  /** The horizontal distance. */
  distanceTo(other: Spot): number {
    return Math.sqrt(square(other.u - this.u) + square(other.v - this.v))
  }
}

/** An array of floats, typed or plain. */
interface FloatArray {
  [index: number]: number
  readonly length: number
}

/** The game's own positions, indexed by entity id. A flat game has no `z`, and `z` as its up axis. */
export interface Positions {
  x: FloatArray
  y: FloatArray
  z?: FloatArray
}

/** Spots stored as three arrays. */
export class SpotColumns {
  constructor(
    readonly u: FloatArray,
    readonly v: FloatArray,
    readonly height: FloatArray,
  ) {}

  static sized(length: number): SpotColumns {
    return new SpotColumns(new Float32Array(length), new Float32Array(length), new Float32Array(length))
  }

  /** A view of the game's arrays. */
  static over({ x, y, z }: Required<Positions>, up: UpAxis): SpotColumns {
    return up === 'y' ? new SpotColumns(x, z, y) : new SpotColumns(x, y, z)
  }

  load(index: number, spot: Spot): Spot {
    spot.u = this.u[index]
    spot.v = this.v[index]
    spot.height = this.height[index]
    return spot
  }

  store(index: number, spot: Spot): void {
    this.u[index] = spot.u
    this.v[index] = spot.v
    this.height[index] = spot.height
  }
}
