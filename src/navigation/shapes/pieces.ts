import { boxAround, grown, touches, type Box } from './box.ts'
import { divide, join, type Outline, type Sides } from './outline.ts'

/** A convex part of the ground. */
export interface Piece {
  readonly corners: Outline
  readonly box: Box
  readonly area: number
  /** The ids of the breakable obstacles that keep agents off it. */
  readonly cover: readonly number[]
}

export const UNCOVERED: readonly number[] = []

export const pieceOf = (corners: Outline, area: number, cover = UNCOVERED): Piece => ({
  corners,
  box: boxAround(corners),
  area,
  cover,
})

/** Cuts the pieces along a region, which lies within `box`. `replace` says what becomes of each part that is inside. */
export function overlay(
  pieces: readonly Piece[],
  region: Sides,
  box: Box,
  tolerance: number,
  replace?: (inside: Outline, whole: Piece) => Piece,
): Piece[] {
  const result: Piece[] = []
  for (const piece of pieces) {
    const rest: Outline[] = []
    const inside = touches(piece.box, box) ? divide(piece.corners, region, tolerance, rest) : undefined
    if (!inside) result.push(piece)
    else if (replace) result.push(replace(inside, piece))
    for (const corners of rest) result.push(pieceOf(corners, piece.area, piece.cover))
  }
  return result
}

/** The parts of the pieces that lie within a region. */
export const clipped = (pieces: readonly Piece[], region: Sides, tolerance: number): Piece[] =>
  pieces.flatMap(({ corners, area }) => {
    const inside = divide(corners, region, tolerance)
    return inside ? [pieceOf(inside, area)] : []
  })

const areAlike = (a: Piece, b: Piece): boolean =>
  a.area === b.area && (a.cover === b.cover || a.cover.join() === b.cover.join())

/** Joins pieces of the same area and cover wherever the result is convex. */
export function merged(pieces: readonly Piece[], tolerance: number): Piece[] {
  // Far finer than the tolerance, so that a long run of joins cannot bend a side.
  const exactness = tolerance / 1000
  const done: Piece[] = []
  for (let piece of pieces) {
    let reach = grown(piece.box, exactness)
    for (let at = done.length - 1; at >= 0; at--) {
      const other = done[at]
      const both = touches(reach, other.box) && areAlike(piece, other) && join(piece.corners, other.corners, exactness)
      if (!both) continue
      piece = pieceOf(both, piece.area, piece.cover)
      reach = grown(piece.box, exactness)
      done.splice(at, 1)
      at = done.length
    }
    done.push(piece)
  }
  return done
}
