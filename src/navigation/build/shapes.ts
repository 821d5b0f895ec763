import earcut from 'earcut'
import { checkFields } from '../../engine/base/index.ts'
import type { Vec2 } from '../../engine/index.ts'
import { WALL } from '../mesh/areas.ts'
import type { FlatLevel } from '../mesh/flat-terrain.ts'
import { boxAround, longerSideOf } from '../shapes/box.ts'
import { asConvex, type Outline } from '../shapes/outline.ts'
import { merged, pieceOf } from '../shapes/pieces.ts'

/** A rectangle from its corner of least x and y, or the corners of a polygon in either order. It may be concave. */
export type Shape = Readonly<{ x: number; y: number; width: number; height: number }> | readonly Readonly<Vec2>[]

/** A part of a flat level that has an area, such as mud. */
export interface Zone {
  area: string
  shape: Shape
}

/** The walls and zones on a floor or on tiles. */
export interface Shapes {
  walls?: readonly Shape[]
  /** A later zone covers an earlier one. */
  zones?: readonly Zone[]
}

function cornersOf(shape: Shape): readonly Vec2[] {
  if (Array.isArray(shape)) return shape as Vec2[]
  const { x, y, width, height } = (shape ?? {}) as Exclude<Shape, readonly unknown[]>
  return [
    { x, y },
    { x, y: y + height },
    { x: x + width, y: y + height },
    { x: x + width, y },
  ]
}

/** `u` and `v` of each corner, without any that repeats the one before. */
export function ringOf(name: string, shape: Shape): number[] {
  const corners = cornersOf(shape)
  if (!corners.every((corner) => Number.isFinite(corner?.x) && Number.isFinite(corner?.y)))
    throw new TypeError(`The level's ${name} must be { x, y, width, height } or a list of { x, y }, in finite numbers.`)
  return corners.flatMap(({ x, y }, at) => (x === corners.at(at - 1)!.x && y === corners.at(at - 1)!.y ? [] : [x, y]))
}

function clockwise(ring: readonly number[]): Outline {
  let turn = 0
  for (let at = 2; at + 2 < ring.length; at += 2)
    turn += (ring[at] - ring[0]) * (ring[at + 3] - ring[1]) - (ring[at + 1] - ring[1]) * (ring[at + 2] - ring[0])
  return turn <= 0 ? ring : ring.map((_, at) => ring[ring.length - 2 - at + 2 * (at % 2)])
}

export function convexPartsOf(name: string, ring: readonly number[]): Outline[] {
  const exactness = longerSideOf(boxAround(ring)) * 1e-12
  const whole = ring.length >= 6 && asConvex(clockwise(ring), exactness)
  if (whole) return [whole]
  const indices = earcut(ring)
  const triangles = Array.from({ length: indices.length / 3 }, (_, at) =>
    asConvex(
      clockwise(indices.slice(3 * at, 3 * at + 3).flatMap((corner) => ring.slice(2 * corner, 2 * corner + 2))),
      exactness,
    ),
  ).filter((triangle) => triangle !== undefined)
  if (triangles.length === 0) throw new RangeError(`The level's ${name} has no area. Even a thin wall needs a width.`)
  return merged(
    triangles.map((triangle) => pieceOf(triangle, WALL)),
    1000 * exactness,
  ).map(({ corners }) => corners)
}

/** The zones' area names. Also checks that `walls` and `zones` are lists. */
export function areasOfZones({ walls = [], zones = [] }: Shapes): string[] {
  if (!Array.isArray(walls)) throw new TypeError(`The level's "walls" must be a list of shapes.`)
  if (!Array.isArray(zones)) throw new TypeError(`The level's "zones" must be a list of { area, shape }.`)
  for (const [at, zone] of zones.entries()) checkFields(`The level's zones[${at}]`, zone, ['area', 'shape'])
  return (zones as Zone[]).map(({ area }) => area)
}

export function convexShapesOf({ walls = [], zones = [] }: Shapes, areas: readonly string[]): FlatLevel['shapes'] {
  const partsOf = (name: string, shape: Shape, area: number): FlatLevel['shapes'] =>
    convexPartsOf(name, ringOf(name, shape)).map((corners) => ({ corners, area }))
  return [
    ...zones.flatMap(({ area, shape }, at) => partsOf(`zones[${at}].shape`, shape, areas.indexOf(area))),
    ...walls.flatMap((wall, at) => partsOf(`walls[${at}]`, wall, WALL)),
  ]
}
