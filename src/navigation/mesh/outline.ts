// Convex shapes on the ground, as plain objects. They are used while a mesh is read or carved, never for each navigator.
import { hypot } from '../../engine/portable-math.ts'

export interface Corner {
  readonly u: number
  readonly v: number
}

/** Convex, and clockwise with `u` to the right and `v` upwards. */
export type Outline = readonly Corner[]

/** An outward unit normal, and the distance from the origin along it. */
export interface Line {
  readonly normalU: number
  readonly normalV: number
  readonly offset: number
}

export function lineThrough(start: Corner, end: Corner): Line {
  const length = hypot(end.u - start.u, end.v - start.v) || 1
  const normalU = (start.v - end.v) / length
  const normalV = (end.u - start.u) / length
  return { normalU, normalV, offset: normalU * start.u + normalV * start.v }
}

export const beyond = ({ normalU, normalV, offset }: Line, { u, v }: Corner): number =>
  normalU * u + normalV * v - offset

/** A corner within `tolerance` of the line counts as on it, so that no part is thinner than that. */
function cut(outline: Outline, line: Line, tolerance: number): { inside?: Outline; outside?: Outline } {
  const distances = outline.map((corner) => beyond(line, corner)).map((each) => (Math.abs(each) > tolerance ? each : 0))
  if (!distances.some((distance) => distance < 0)) return { outside: outline }
  if (!distances.some((distance) => distance > 0)) return { inside: outline }
  const inside: Corner[] = []
  const outside: Corner[] = []
  for (const [index, corner] of outline.entries()) {
    const next = (index + 1) % outline.length
    if (distances[index] <= 0) inside.push(corner)
    if (distances[index] >= 0) outside.push(corner)
    if (distances[index] * distances[next] >= 0) continue
    const share = distances[index] / (distances[index] - distances[next])
    const { u, v } = outline[next]
    const crossing = { u: corner.u + (u - corner.u) * share, v: corner.v + (v - corner.v) * share }
    inside.push(crossing)
    outside.push(crossing)
  }
  return { inside, outside }
}

/** Splits an outline into what lies within all the lines, if anything does, and convex pieces for the rest. */
export function divide(
  outline: Outline,
  hole: readonly Line[],
  tolerance: number,
): { covered?: Outline; rest: Outline[] } {
  const rest: Outline[] = []
  let covered = outline
  for (const line of hole) {
    const { inside, outside } = cut(covered, line, tolerance)
    if (!inside) return { rest: [outline] }
    if (outside) rest.push(outside)
    covered = inside
  }
  return { covered, rest }
}
