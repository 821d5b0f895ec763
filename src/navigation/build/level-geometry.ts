import { checkOptions } from '../../engine/base/index.ts'
import type { UpAxis } from '../base/spot.ts'
import type { FloorPlan } from './floor-plan.ts'

/** A level as triangles. Floors are those that are wound anticlockwise when seen from above. */
export interface LevelGeometry {
  /** x, y and z of each vertex. */
  positions: ArrayLike<number>
  /** Three vertices for each triangle. */
  indices: ArrayLike<number>
  /** Up to 255 names. "wall" is solid. Without them, everything is "floor". */
  areas?: readonly string[]
  /** An index into `areas` for each triangle. */
  triangleAreas?: ArrayLike<number>
}

function checkAreas({ indices, areas, triangleAreas }: LevelGeometry): void {
  if (areas === undefined && triangleAreas === undefined) return
  if (!Array.isArray(areas) || !areas.every((name) => typeof name === 'string' && name !== ''))
    throw new TypeError(`The level's "areas" must be a list of names, for "triangleAreas" to index.`)
  if (triangleAreas?.length !== indices.length / 3)
    throw new RangeError(`The level's "triangleAreas" needs a number for each of its ${indices.length / 3} triangles.`)
  const bad = Array.from(triangleAreas).findIndex((area) => !(Number.isInteger(area) && area in areas))
  if (bad >= 0) throw new RangeError(`The level's triangleAreas[${bad}] names no area.`)
}

export function checkGeometry(level: LevelGeometry): void {
  const { positions, indices } = level
  if (positions || indices)
    checkOptions('A level of triangles', level, ['positions', 'indices', 'areas', 'triangleAreas'])
  else checkOptions<Partial<LevelGeometry & FloorPlan>>('A level', level, ['positions', 'indices', 'floor', 'walls'])
  if (!positions || !indices)
    throw new TypeError('A level is either triangles, { positions, indices }, or a floor plan, { floor, walls }.')
  if (indices.length === 0 || indices.length % 3 !== 0 || positions.length % 3 !== 0) {
    throw new RangeError(
      'A level needs at least one triangle, with three numbers for each vertex and for each triangle.',
    )
  }
  const badPosition = Array.from(positions).findIndex((value) => !Number.isFinite(value))
  if (badPosition >= 0) throw new RangeError(`The level's positions[${badPosition}] is not a finite number.`)
  const badIndex = Array.from(indices).findIndex(
    (index) => !(Number.isInteger(index) && index >= 0 && index * 3 < positions.length),
  )
  if (badIndex >= 0) throw new RangeError(`The level's indices[${badIndex}] names no vertex.`)
  checkAreas(level)
}

/** Swaps the last two of every three values: y with z, or a triangle's winding, which that mirroring would reverse. */
const swapLastTwo = (values: ArrayLike<number>): number[] =>
  Array.from(values, (_, index) => values[index + [0, 1, -1][index % 3]])

/** Recast's up axis is always y. */
export const withYUp = (level: LevelGeometry, up: UpAxis): LevelGeometry =>
  up === 'y' ? level : { ...level, positions: swapLastTwo(level.positions), indices: swapLastTwo(level.indices) }
