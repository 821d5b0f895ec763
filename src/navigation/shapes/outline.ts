// Convex shapes on the ground, as plain arrays. They are used while a mesh is cut, never for each navigator.

/** `u` and `v` of each corner of a convex shape, clockwise with `u` to the right and `v` upwards. */
export type Outline = readonly number[]

/** A convex region, as three numbers for each side: its outward unit normal, and how far from the origin it lies along that. */
export type Sides = readonly number[]

export function sidesOf(outline: Outline): number[] {
  const sides: number[] = []
  for (let at = 0; at < outline.length; at += 2) {
    const next = (at + 2) % outline.length
    const du = outline[next] - outline[at]
    const dv = outline[next + 1] - outline[at + 1]
    const length = Math.sqrt(du * du + dv * dv)
    if (length > 0) sides.push(-dv / length, du / length, (du * outline[at + 1] - dv * outline[at]) / length)
  }
  return sides
}

export const widened = (sides: Sides, by: number): Sides =>
  sides.map((value, at) => (at % 3 === 2 ? value + by : value))

/** How far an outline reaches along a direction. */
export function extentOf(outline: Outline, normalU: number, normalV: number): number {
  let most = -Infinity
  for (let at = 0; at < outline.length; at += 2)
    most = Math.max(most, normalU * outline[at] + normalV * outline[at + 1])
  return most
}

/** Whether one of a region's sides separates an outline from it, allowing an overlap of `depth`. */
export function isApart(outline: Outline, region: Sides, depth: number): boolean {
  for (let side = 0; side < region.length; side += 3)
    if (extentOf(outline, -region[side], -region[side + 1]) + region[side + 2] <= depth) return true
  return false
}

/** Whether any of a line lies more than `depth` inside a region. */
export function enters(
  sides: Sides,
  from: Readonly<{ u: number; v: number }>,
  to: typeof from,
  depth: number,
): boolean {
  let [first, last] = [0, 1]
  for (let at = 0; at < sides.length; at += 3) {
    const start = sides[at] * from.u + sides[at + 1] * from.v - sides[at + 2] + depth
    const end = sides[at] * to.u + sides[at + 1] * to.v - sides[at + 2] + depth
    if (start >= 0 && end >= 0) return false
    if (start >= 0) first = Math.max(first, start / (start - end))
    if (end >= 0) last = Math.min(last, start / (start - end))
  }
  return first < last
}

/** Cuts along one side, which must pass through the outline. A corner within `tolerance` of it counts as on it. */
function cut(outline: Outline, sides: Sides, side: number, tolerance: number, outside: number[]): Outline {
  const inside: number[] = []
  const beyond = (at: number): number => {
    const distance = sides[side] * outline[at] + sides[side + 1] * outline[at + 1] - sides[side + 2]
    return Math.abs(distance) > tolerance ? distance : 0
  }
  for (let at = 0, here = beyond(0); at < outline.length; at += 2) {
    const next = (at + 2) % outline.length
    const there = beyond(next)
    if (here <= 0) inside.push(outline[at], outline[at + 1])
    if (here >= 0) outside.push(outline[at], outline[at + 1])
    if (here * there < 0) {
      const share = here / (here - there)
      const u = outline[at] + (outline[next] - outline[at]) * share
      const v = outline[at + 1] + (outline[next + 1] - outline[at + 1]) * share
      inside.push(u, v)
      outside.push(u, v)
    }
    here = there
  }
  return inside
}

/**
 * Returns the part of an outline within a region, if any, and then adds convex pieces for the remainder to `rest`. The
 * largest is cut off first, so that open floor stays in large pieces.
 */
export function divide(outline: Outline, region: Sides, tolerance: number, rest: Outline[] = []): Outline | undefined {
  const before = rest.length
  for (let covered = outline; ;) {
    if (isApart(covered, region, tolerance)) {
      rest.length = before
      return undefined
    }
    let [furthest, most] = [-1, tolerance]
    for (let side = 0; side < region.length; side += 3) {
      const beyond = extentOf(covered, region[side], region[side + 1]) - region[side + 2]
      if (beyond > most) [furthest, most] = [side, beyond]
    }
    if (furthest < 0) return covered
    const outside: number[] = []
    covered = cut(covered, region, furthest, tolerance, outside)
    rest.push(outside)
  }
}

/** Drops the corners that lie on a straight side. Undefined if the outline is not convex and clockwise. */
export function asConvex(corners: Outline, tolerance: number): Outline | undefined {
  const kept: number[] = []
  for (let at = 0; at < corners.length; at += 2) {
    const [last, next] = [(at || corners.length) - 2, (at + 2) % corners.length]
    const du = corners[next] - corners[last]
    const dv = corners[next + 1] - corners[last + 1]
    const bulge = (corners[at + 1] - corners[last + 1]) * du - (corners[at] - corners[last]) * dv
    const least = tolerance * Math.sqrt(du * du + dv * dv)
    if (bulge < -least) return undefined
    if (bulge > least) kept.push(corners[at], corners[at + 1])
  }
  return kept.length >= 6 ? kept : undefined
}

/** The union of two outlines, if they share a whole side and the union is convex. */
export function join(a: Outline, b: Outline, tolerance: number): Outline | undefined {
  const meet = (inA: number, inB: number): boolean =>
    Math.abs(a[inA % a.length] - b[inB % b.length]) + Math.abs(a[(inA + 1) % a.length] - b[(inB + 1) % b.length]) <=
    tolerance
  const allBut = (outline: Outline, at: number): number[] => [...outline.slice(at + 2), ...outline.slice(0, at)]
  for (let inA = 0; inA < a.length; inA += 2)
    for (let inB = 0; inB < b.length; inB += 2)
      if (meet(inA, inB + 2) && meet(inA + 2, inB)) return asConvex([...allBut(a, inA), ...allBut(b, inB)], tolerance)
  return undefined
}
