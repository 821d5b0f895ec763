import { hypot } from '../../../engine/base/index.ts'
import type { Face } from '../../mesh/survey.ts'
import { NO_TWIN, twinsOf } from './twins.ts'
import { hashOf, Vertices } from './vertices.ts'

/** A face that does not know its neighbours yet. */
export interface Patch {
  /** `u`, `v` and height of each corner. */
  corners: number[]
  triangles: number[]
  area: number
}

interface Side {
  face: number
  u: number
  v: number
  /** A unit vector. */
  alongU: number
  alongV: number
  length: number
}

/** From the triangle that the point is least outside of. */
function heightOn({ triangles: t }: Patch, u: number, v: number): number {
  let [bestFit, height] = [-Infinity, t[2]]
  for (let at = 0; at < t.length; at += 9) {
    const [bu, bv, cu, cv] = [t[at + 3] - t[at], t[at + 4] - t[at + 1], t[at + 6] - t[at], t[at + 7] - t[at + 1]]
    const b = ((u - t[at]) * cv - cu * (v - t[at + 1])) / (bu * cv - cu * bv)
    const c = (bu * (v - t[at + 1]) - (u - t[at]) * bv) / (bu * cv - cu * bv)
    const fit = Math.min(b, c, 1 - b - c)
    if (!(fit > bestFit)) continue
    bestFit = fit
    height = (1 - b - c) * t[at + 2] + b * t[at + 5] + c * t[at + 8]
  }
  return height
}

/** The range of distances along `side` that `other` shares. The two must run in opposite directions. */
function overlapOf(side: Side, other: Side, tolerance: number): number[] | undefined {
  const facing = side.alongU * other.alongU + side.alongV * other.alongV
  if (facing > -0.9) return undefined
  const far = (other.u - side.u) * side.alongU + (other.v - side.v) * side.alongV
  const from = Math.max(0, far + facing * other.length)
  const to = Math.min(side.length, far)
  if (to - from <= tolerance) return undefined
  const gap = (side.u - other.u) * other.alongV - (side.v - other.v) * other.alongU
  const widening = side.alongU * other.alongV - side.alongV * other.alongU
  const widest = Math.max(Math.abs(gap + from * widening), Math.abs(gap + to * widening))
  return widest <= tolerance ? [from, to] : undefined
}

/** Lists the sides that pass through each square of a grid, whose squares are as long as the mean side. */
function bySquare(sides: Side[], tolerance: number): Iterable<Side[]> {
  const size = sides.reduce((sum, { length }) => sum + length, 0) / sides.length
  const squareAt = (value: number): number => Math.floor(value / size)
  const squares = new Map<number, Side[]>()
  for (const side of sides) {
    const pieces = Math.ceil(side.length / size)
    const half = side.length / pieces / 2
    const reachU = Math.abs(side.alongU) * half + tolerance
    const reachV = Math.abs(side.alongV) * half + tolerance
    for (let piece = 0; piece < pieces; piece++) {
      const u = side.u + side.alongU * half * (2 * piece + 1)
      const v = side.v + side.alongV * half * (2 * piece + 1)
      for (let column = squareAt(u - reachU); column <= squareAt(u + reachU); column++) {
        for (let row = squareAt(v - reachV); row <= squareAt(v + reachV); row++) {
          const square = squares.get(hashOf(column, row))
          if (!square) squares.set(hashOf(column, row), [side])
          else if (square.at(-1) !== side) square.push(side)
        }
      }
    }
  }
  return squares.values()
}

/** Makes neighbours of patches that share a side, in whole or in part, with floors at most `mostRise` apart there. */
export function joinFaces(patches: readonly Patch[], tolerance: number, mostRise: number): Face[] {
  const faces = patches.map(({ corners, triangles, area }): Face => {
    return { corners: corners.filter((_, at) => at % 3 !== 2), neighbours: [], triangles, area }
  })
  const vertices = new Vertices(tolerance)
  const [from, to, faceOf]: number[][] = [[], [], []]
  for (const [face, { corners }] of patches.entries()) {
    const first = from.length
    for (let at = 0; at < corners.length; at += 3) {
      from.push(vertices.add(corners[at], corners[at + 1], corners[at + 2]))
      faceOf.push(face)
    }
    for (let side = first; side < from.length; side++) to.push(from[side + 1] ?? from[first])
  }

  const loose: Side[] = []
  for (const [side, twin] of twinsOf(from, to).entries()) {
    const face = faceOf[side]
    const [u, v] = [vertices.u[from[side]], vertices.v[from[side]]]
    const [du, dv] = [vertices.u[to[side]] - u, vertices.v[to[side]] - v]
    const length = hypot(du, dv)
    if (twin !== NO_TWIN) faces[face].neighbours.push(faceOf[twin])
    else if (length > tolerance) loose.push({ face, u, v, alongU: du / length, alongV: dv / length, length })
  }

  const lowest = patches.map(({ triangles }) => Math.min(...triangles.filter((_, at) => at % 3 === 2)))
  const highest = patches.map(({ triangles }) => Math.max(...triangles.filter((_, at) => at % 3 === 2)))
  for (const square of bySquare(loose, tolerance)) {
    // In order of height, so that storeys are not all compared with each other.
    square.sort((a, b) => lowest[a.face] - lowest[b.face])
    for (const [index, side] of square.entries()) {
      for (let at = index + 1; at < square.length && lowest[square[at].face] <= highest[side.face] + mostRise; at++) {
        const { face } = square[at]
        const isJoined = overlapOf(side, square[at], tolerance)?.every((distance) => {
          const [u, v] = [side.u + side.alongU * distance, side.v + side.alongV * distance]
          return Math.abs(heightOn(patches[side.face], u, v) - heightOn(patches[face], u, v)) <= mostRise
        })
        if (!isJoined || face === side.face) continue
        faces[side.face].neighbours.push(face)
        faces[face].neighbours.push(side.face)
      }
    }
  }
  for (const face of faces) face.neighbours = [...new Set(face.neighbours)]
  return faces
}
