// Keeps bodies off solids by widening those. A true round corner would take many polygons, so corners are square, and
// are bevelled only towards another solid that is so near that the square would narrow the gap.
import { grown, touches, type Box } from './box.ts'
import { extentOf, sidesOf, type Outline, type Sides } from './outline.ts'
import { merged, overlay, pieceOf, type Piece } from './pieces.ts'

/**
 * In tolerances. No navigator could be steered through less, so a gap that a body only just fits is widened to this.
 */
export const NARROWEST_OPENING = 24

/**
 * A path pays for at most this many breakable obstacles in one place, or the pieces of a pile would grow with the
 * square of its size.
 */
const MOST_COVER = 8

/** A convex shape, or a line, that agents keep clear of. */
export interface Solid {
  readonly corners: Outline
  readonly box: Box
  /** How far it has been widened already. */
  readonly kept: number
  /** Its id, if it is an obstacle that can be broken. */
  readonly breakable?: number
}

/** The shortest line found so far between two outlines. */
class Gap {
  u = NaN
  v = NaN
  squared = Infinity

  /** `sign` is 1 if the line is to run from `sides` to `corners`. */
  measure(sides: Outline, corners: Outline, sign: number): this {
    for (let at = 0; at < sides.length; at += 2) {
      const du = sides[(at + 2) % sides.length] - sides[at]
      const dv = sides[(at + 3) % sides.length] - sides[at + 1]
      for (let corner = 0; corner < corners.length; corner += 2) {
        const toU = corners[corner] - sides[at]
        const toV = corners[corner + 1] - sides[at + 1]
        const along = Math.max(0, Math.min(1, (toU * du + toV * dv) / (du * du + dv * dv)))
        const offU = toU - du * along
        const offV = toV - dv * along
        if (!(offU * offU + offV * offV < this.squared)) continue
        this.squared = offU * offU + offV * offV
        this.u = offU * sign
        this.v = offV * sign
      }
    }
    return this
  }
}

/** The normals of an outline's sides, and one more across each corner that is sharper than a right angle. */
function normalsOf(outline: Outline): number[] {
  const sides = sidesOf(outline)
  const normals: number[] = []
  for (let at = 0; at < sides.length; at += 3) {
    const next = (at + 3) % sides.length
    normals.push(sides[at], sides[at + 1])
    if (sides[at] * sides[next] + sides[at + 1] * sides[next + 1] > -1e-9) continue
    const [u, v] = [sides[at + 1] - sides[next + 1], sides[next] - sides[at]]
    normals.push(u / Math.sqrt(u * u + v * v), v / Math.sqrt(u * u + v * v))
  }
  return normals
}

const reachOf = ({ kept }: Solid, radius: number): number => Math.max(0, radius - kept)

function regionAround(solid: Solid, all: readonly Solid[], radius: number, tolerance: number): Sides {
  const { corners } = solid
  const normals = normalsOf(corners)
  const reach = reachOf(solid, radius)
  const opening = NARROWEST_OPENING * tolerance
  const near = grown(solid.box, (reach + radius) * Math.SQRT2 + opening)
  let slack = 0
  for (const other of all) {
    const needed = reach + reachOf(other, radius)
    if (other === solid || needed === 0 || !touches(near, other.box)) continue
    const gap = new Gap().measure(corners, other.corners, 1).measure(other.corners, corners, -1)
    const width = Math.sqrt(gap.squared)
    if (width < needed - tolerance || width > needed * Math.SQRT2 + opening || width === 0) continue
    const [u, v] = [gap.u / width, gap.v / width]
    // Two solids that cross each other can have corners that are far apart too, so check that the gap is real.
    if (-extentOf(other.corners, -u, -v) - extentOf(corners, u, v) < needed - tolerance) continue
    if (width < needed + opening) slack = Math.max(slack, ((opening + tolerance) * reach) / needed)
    if (!normals.some((each, at) => at % 2 === 0 && each * u + normals[at + 1] * v > 1 - 1e-12)) normals.push(u, v)
  }
  const region: number[] = []
  for (let at = 0; at < normals.length; at += 2) {
    const [u, v] = [normals[at], normals[at + 1]]
    region.push(u, v, extentOf(corners, u, v) + Math.max(0, reach - slack))
  }
  return region
}

/**
 * The parts of the floor where the centre of a body can be. Parts blocked only by breakable obstacles are kept, with
 * those obstacles as their `cover`.
 */
export function keepClear(
  floor: readonly Piece[],
  solids: readonly Solid[],
  radius: number,
  tolerance: number,
): Piece[] {
  let pieces = floor
  const unbreakableFirst = [...solids.filter((each) => !each.breakable), ...solids.filter((each) => each.breakable)]
  for (const solid of unbreakableFirst) {
    const { breakable, corners } = solid
    const box = grown(solid.box, reachOf(solid, radius) * Math.SQRT2)
    const isLine = corners.length === 4 && reachOf(solid, radius) === 0
    if (isLine || !pieces.some((piece) => touches(piece.box, box))) continue
    const covering = breakable
      ? (inside: Outline, { area, cover }: Piece): Piece => pieceOf(inside, area, [...cover, breakable])
      : undefined
    const isOpen = ({ cover }: Piece): boolean => !breakable || cover.length < MOST_COVER
    const region = regionAround(solid, solids, radius, tolerance)
    pieces = [
      ...pieces.filter((piece) => !isOpen(piece)),
      ...overlay(pieces.filter(isOpen), region, box, tolerance, covering),
    ]
  }
  return merged(pieces, tolerance)
}
