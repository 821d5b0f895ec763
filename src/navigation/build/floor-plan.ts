import earcut from 'earcut'
import { checkOptions } from '../../engine/format/options.ts'
import type { Vec2 } from '../../engine/index.ts'

/** A rectangle from its corner of least x and y, or the corners of a polygon in either order. It may be concave. */
export type Shape = Readonly<{ x: number; y: number; width: number; height: number }> | readonly Readonly<Vec2>[]

/** A part of a flat level that is of an area, such as mud. */
export interface Zone {
  area: string
  shape: Shape
}

/** A flat level, seen from above. Where "y" is up, a shape's y is the ground's z. */
export interface FloorPlan {
  floor: Shape
  walls?: readonly Shape[]
}

/** With y up. */
interface Triangles {
  positions: number[]
  indices: number[]
}

function cornersOf(shape: Shape): readonly Vec2[] {
  if (Array.isArray(shape)) return shape as Vec2[]
  const { x, y, width, height } = (shape ?? {}) as Exclude<Shape, readonly unknown[]>
  return [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ]
}

function addShape({ positions, indices }: Triangles, name: string, shape: Shape, height: number, faces: 1 | -1): void {
  const corners = cornersOf(shape)
  const numbers = corners.flatMap((corner) => [corner?.x, corner?.y])
  if (!numbers.every(Number.isFinite))
    throw new TypeError(`The level's ${name} must be { x, y, width, height } or a list of { x, y }, in finite numbers.`)
  const triangles = earcut(numbers)
  if (triangles.length === 0) throw new RangeError(`The level's ${name} has no area. Even a thin wall needs a width.`)
  const first = positions.length / 3
  for (const { x, y } of corners) positions.push(x, height, y)
  for (let at = 0; at < triangles.length; at += 3) {
    const [a, b, c] = triangles.slice(at, at + 3).map((index) => corners[index])
    const isAsWanted = ((b.y - a.y) * (c.x - a.x) - (b.x - a.x) * (c.y - a.y)) * faces > 0
    indices.push(...(isAsWanted ? [0, 1, 2] : [0, 2, 1]).map((corner) => first + triangles[at + corner]))
  }
}

/** A wall becomes a ceiling too low to walk under. Unlike a box, that leaves no floor inside it and no roof on top. */
export function trianglesOf(plan: FloorPlan, ceilingHeight: number): Triangles {
  checkOptions('A floor plan', plan, ['floor', 'walls'])
  const { floor, walls = [] } = plan
  if (!Array.isArray(walls)) throw new TypeError(`The level's "walls" must be a list of shapes.`)
  const triangles: Triangles = { positions: [], indices: [] }
  addShape(triangles, 'floor', floor, 0, 1)
  for (const [index, wall] of walls.entries()) addShape(triangles, `walls[${index}]`, wall, ceilingHeight, -1)
  return triangles
}
