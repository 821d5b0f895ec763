import type { Vec3 } from '../engine/index.ts'
import { refusePoint, type Spot, type UpAxis } from '../navigation/base/spot.ts'
import type { Ground } from '../navigation/mesh/ground.ts'

// A 2D `point` param has a z of NaN. Its x and y are the ground's axes, whichever axis is up.

export function readPlace(point: Readonly<Vec3>, { up, flatHeight }: Ground, spot: Spot): Spot {
  spot.fromPoint(point, Number.isNaN(point.z) ? 'z' : up)
  if (Number.isNaN(spot.height) && flatHeight !== undefined) spot.height = flatHeight
  return Number.isFinite(spot.u + spot.v + spot.height) ? spot : refusePoint('A point', up, flatHeight)
}

export function writePlace(spot: Spot, up: UpAxis, into: Vec3): void {
  spot.toPoint(Number.isNaN(into.z) ? 'z' : up, into)
}
