import type { Vec3 } from '../../src/engine/index.ts'
import { cos, hypot, sin } from '../../src/engine/base/index.ts'
import type { UpAxis } from '../../src/navigation/base/spot.ts'
import type { Corners } from './layer.ts'

/** The screen's y is the ground's other axis. */
export function fromAbove(points: readonly Vec3[], up: UpAxis): number[] {
  const corners: number[] = []
  for (const { x, y, z } of points) corners.push(x, up === 'y' ? z : y)
  return corners
}

const CIRCLE_SIDES = 16
const UNIT_CIRCLE = Array.from({ length: 2 * CIRCLE_SIDES }, (_, at) =>
  (at % 2 ? sin : cos)((2 * Math.PI * (at >> 1)) / CIRCLE_SIDES),
)

export const circle = (x: number, y: number, radius: number): Corners =>
  UNIT_CIRCLE.map((unit, at) => (at % 2 ? y : x) + unit * radius)

/** At the end of a line. Seen from above, a ladder has no direction, and gets a circle. */
export function arrowHead([fromX, fromY, x, y]: Corners, size: number): Corners {
  const length = hypot(x - fromX, y - fromY)
  if (length < size) return circle(x, y, size / 2)
  const [backX, backY] = [((fromX - x) * size) / length, ((fromY - y) * size) / length]
  return [x + backX - backY / 2, y + backY + backX / 2, x, y, x + backX + backY / 2, y + backY - backX / 2]
}
