import type { Vec3 } from '../engine/index.ts'
import type { Spot, UpAxis } from '../navigation/base/spot.ts'

/** Writes to a `point` param. A key of two axes, whose z is NaN, takes the ground's. */
export function writePlace(spot: Spot, up: UpAxis, into: Vec3): void {
  spot.toPoint(Number.isNaN(into.z) ? 'z' : up, into)
}
