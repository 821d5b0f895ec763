import { hypot } from '../../../engine/base/index.ts'
import type { Patch } from './join-faces.ts'
import { NO_TWIN, twinsOf } from './twins.ts'
import type { Vertices } from './vertices.ts'

/** Clockwise triangles. Side `s` begins at the vertex `corners[s]`, and belongs to triangle `s / 3`. */
export interface Floor {
  vertices: Vertices
  corners: number[]
  areas: number[]
}

/** Limits, since each step of a navigator loops over its face's sides and triangles. */
const MOST_CORNERS = 24
const MOST_BENT_TRIANGLES = 8
/** A turn with a smaller sine is taken for rounding in the file. */
const STRAIGHT = 2e-5
const REMOVED = -1

const triangleOf = (side: number): number => Math.floor(side / 3)

/** Faces as rings of sides. A face is identified by the number of one of its triangles. */
class Rings {
  readonly twins: Int32Array
  private readonly next: Int32Array
  private readonly previous: Int32Array
  private readonly parent: Int32Array
  private readonly cornerCount: Int32Array
  /** The triangles of each face that is not in one plane, and of the others while they are few. */
  private readonly parts: (number[] | undefined)[]
  private readonly isBent: Uint8Array
  private readonly size: Float64Array

  constructor(
    private readonly floor: Floor,
    private readonly tolerance: number,
  ) {
    const { corners, areas } = floor
    this.next = Int32Array.from(corners, (_, side) => (side % 3 === 2 ? side - 2 : side + 1))
    this.previous = this.next.map((side) => this.next[side])
    this.twins = twinsOf(
      corners,
      this.next.map((side) => corners[side]),
    )
    this.parent = Int32Array.from(areas, (_, triangle) => triangle)
    this.cornerCount = new Int32Array(areas.length).fill(3)
    this.parts = areas.map((_, triangle) => [triangle])
    this.isBent = new Uint8Array(areas.length)
    this.size = Float64Array.from(
      areas,
      (_, at) => -this.cross(corners[3 * at], corners[3 * at + 1], corners[3 * at + 2]),
    )
  }

  lengthOf(side: number): number {
    return this.distance(this.floor.corners[side], this.floor.corners[this.next[side]])
  }

  /** Removes the whole run of sides that two faces share, if that leaves one convex face. */
  mergeAcross(side: number, mayBend: boolean): boolean {
    const { next, previous, twins, parts, cornerCount, isBent, size } = this
    if (next[side] === REMOVED) return false
    const [own, other] = [this.faceOf(side), this.faceOf(twins[side])]
    if (own === other || this.floor.areas[own] !== this.floor.areas[other]) return false
    let [first, last] = [side, side]
    while (previous[first] !== last && twins[previous[first]] === next[twins[first]]) first = previous[first]
    while (next[last] !== first && twins[next[last]] === previous[twins[last]]) last = next[last]
    const joints = [
      [previous[first], next[twins[first]]],
      [previous[twins[last]], next[last]],
    ]
    const turns = joints.map(([into, out]) => this.turnBetween(into, out))
    if (turns.some((turn) => turn < -STRAIGHT)) return false
    const corners = cornerCount[own] + cornerCount[other] - 4 + turns.filter((turn) => turn > STRAIGHT).length
    if (corners > MOST_CORNERS) return false

    const [larger, smaller] = size[own] >= size[other] ? [own, other] : [other, own]
    const both = parts[own] && parts[other] && [...parts[own], ...parts[other]]
    const few = both && both.length <= MOST_BENT_TRIANGLES ? both : undefined
    const isFlat = !isBent[own] && !isBent[other] && this.liesIn(larger, smaller === own ? side : twins[side])
    // A side that bent in height would join all of a neighbour that only meets a part of it.
    if (!isFlat && !(mayBend && few && turns.every((turn) => turn > STRAIGHT))) return false

    for (let shared = first, end = next[last]; shared !== end;) {
      const following = next[shared]
      next[shared] = next[twins[shared]] = REMOVED
      shared = following
    }
    for (const [into, out] of joints) [next[into], previous[out]] = [out, into]
    this.parent[smaller] = larger
    cornerCount[larger] = corners
    size[larger] += size[smaller]
    parts[larger] = few
    isBent[larger] = Number(!isFlat)
    return true
  }

  patches(): Patch[] {
    const { corners, vertices, areas } = this.floor
    const pointsOf = (list: number[]): number[] =>
      list.flatMap((at) => [vertices.u[at], vertices.v[at], vertices.height[at]])
    const isDone = new Uint8Array(areas.length)
    const patches: Patch[] = []
    for (let side = 0; side < corners.length; side++) {
      const face = this.faceOf(side)
      if (this.next[side] === REMOVED || isDone[face]) continue
      isDone[face] = 1
      const ring = this.cornersFrom(side)
      const triangles = this.isBent[face]
        ? this.parts[face]!.flatMap((triangle) => corners.slice(3 * triangle, 3 * triangle + 3))
        : ring.slice(2).flatMap((vertex, at) => [ring[0], ring[at + 1], vertex])
      if (ring.length >= 3) patches.push({ corners: pointsOf(ring), triangles: pointsOf(triangles), area: areas[face] })
    }
    return patches
  }

  /** The vertices at which a ring turns, and enough others that a gentle curve is not cut off. */
  private cornersFrom(start: number): number[] {
    const sides = [start]
    for (let side = this.next[start]; side !== start; side = this.next[side]) sides.push(side)
    const ring = sides.map((side) => this.floor.corners[side])
    if (ring.length === 3) return ring
    const isCorner = sides.map((side) => this.turnBetween(this.previous[side], side) > STRAIGHT)
    const turning = [...isCorner.keys()].filter((at) => isCorner[at])
    const runs = turning.map((from, at) => [from, turning[at + 1] ?? turning[0] + ring.length])
    for (const [from, to] of runs) {
      const [a, b] = [ring[from % ring.length], ring[to % ring.length]]
      let [furthest, most] = [-1, (this.distance(a, b) * this.tolerance) / 2]
      for (let at = from + 1; at < to; at++) {
        const off = Math.abs(this.cross(a, b, ring[at % ring.length]))
        if (off > most) [furthest, most] = [at, off]
      }
      if (furthest < 0) continue
      isCorner[furthest % ring.length] = true
      runs.push([from, furthest], [furthest, to])
    }
    return ring.filter((_, at) => isCorner[at])
  }

  private faceOf(side: number): number {
    const { parent } = this
    let face = triangleOf(side)
    while (parent[face] !== face) face = parent[face] = parent[parent[face]]
    return face
  }

  private distance(a: number, b: number): number {
    const { u, v } = this.floor.vertices
    return hypot(u[b] - u[a], v[b] - v[a])
  }

  private cross(a: number, b: number, c: number): number {
    const { u, v } = this.floor.vertices
    return (u[b] - u[a]) * (v[c] - v[a]) - (v[b] - v[a]) * (u[c] - u[a])
  }

  /** The sine of the clockwise turn from one side into another. */
  private turnBetween(into: number, out: number): number {
    const { corners } = this.floor
    const [a, b, c] = [corners[into], corners[out], corners[this.next[out]]]
    return -this.cross(a, b, c) / (this.distance(a, b) * this.distance(b, c))
  }

  /** Whether the ring with that side is in the plane of a triangle. */
  private liesIn(triangle: number, start: number): boolean {
    const { corners, vertices } = this.floor
    const { height } = vertices
    const [a, b, c] = corners.slice(3 * triangle, 3 * triangle + 3)
    const whole = this.cross(a, b, c)
    let side = start
    do {
      const at = corners[side]
      const rise = this.cross(a, at, c) * (height[b] - height[a]) + this.cross(a, b, at) * (height[c] - height[a])
      if (Math.abs(height[a] + rise / whole - height[at]) > this.tolerance / 16) return false
      side = this.next[side]
    } while (side !== start)
    return true
  }
}

/** Merges triangles of one area into convex patches: any number in one plane, then a few that are not. */
export function mergeTriangles(floor: Floor, tolerance: number): Patch[] {
  const rings = new Rings(floor, tolerance)
  const { twins } = rings
  // The longest first, which are the diagonals of quads. Lengths that differ only by rounding keep the file's order.
  const lengths = twins.map((_, side) => Math.round(rings.lengthOf(side) / tolerance))
  const shared = [...twins.keys()]
    .filter((side) => twins[side] !== NO_TWIN && side < twins[side])
    .sort((a, b) => lengths[b] - lengths[a])
  // A merge can make way for one that was tried before it. Few are left after three rounds.
  for (const mayBend of [false, false, false, true]) for (const side of shared) rings.mergeAcross(side, mayBend)
  return rings.patches()
}
