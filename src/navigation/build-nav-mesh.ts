import { init } from 'recast-navigation'
import { generateSoloNavMesh } from 'recast-navigation/generators'
import { RecastMesh, type NavMesh } from './nav-mesh.ts'
import type { UpAxis } from './spot.ts'

/** Triangles, in metres. Floors are those that run anticlockwise when seen from above. */
export interface LevelGeometry {
  /** x, y and z of each vertex. */
  positions: ArrayLike<number>
  /** Three vertices for each triangle. */
  indices: ArrayLike<number>
}

export interface NavMeshOptions {
  /** "y" by default. */
  up?: UpAxis
  /** How far the mesh keeps from walls. 0.5 m by default. */
  agentRadius?: number
  /** The headroom that a floor needs. 2 m by default. */
  agentHeight?: number
  /** The highest step that can be climbed. 0.5 m by default. */
  stepHeight?: number
  /** The size of Recast's voxels. Half the agent's radius by default; a larger one builds faster. */
  cellSize?: number
}

const CELL_HEIGHT = 0.1

function checkGeometry({ positions, indices }: LevelGeometry): void {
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
}

/** Swaps the last two of every three values: y with z, or a triangle's winding, which that mirroring would reverse. */
const swapLastTwo = (values: ArrayLike<number>): number[] =>
  Array.from(values, (_, index) => values[index + [0, 1, -1][index % 3]])

/** Has Recast find the walkable surface of a level. */
export async function buildNavMesh(geometry: LevelGeometry, options: NavMeshOptions = {}): Promise<NavMesh> {
  const { up = 'y', agentRadius = 0.5, agentHeight = 2, stepHeight = 0.5, cellSize = agentRadius / 2 } = options
  if (up !== 'y' && up !== 'z') throw new RangeError('"up" must be "y" or "z".')
  for (const [name, value] of Object.entries({ agentRadius, agentHeight, stepHeight, cellSize })) {
    if (!(Number.isFinite(value) && value > 0))
      throw new RangeError(`"${name}" must be a number above 0, not ${value}.`)
  }
  checkGeometry(geometry)
  await init()

  const [positions, indices] = [geometry.positions, geometry.indices].map((values) =>
    up === 'y' ? values : swapLastTwo(values),
  )
  const result = generateSoloNavMesh(positions, indices, {
    cs: cellSize,
    ch: CELL_HEIGHT,
    walkableRadius: Math.ceil(agentRadius / cellSize),
    walkableHeight: Math.ceil(agentHeight / CELL_HEIGHT),
    walkableClimb: Math.floor(stepHeight / CELL_HEIGHT),
    walkableSlopeAngle: 45,
    // Long edges make few polygons, and an error under one cell keeps the mesh from cutting the corners of walls.
    maxEdgeLen: 0,
    maxSimplificationError: 0.9,
  })
  if (result.success) return new RecastMesh(result.navMesh, up, agentHeight, agentRadius + 3 * cellSize)
  throw new Error(
    `Recast could not build a navmesh (${result.error}). Check that "up" is the level's up axis, that floors run ` +
      'anticlockwise when seen from above, and that the level is in metres. A very large level needs a larger "cellSize".',
  )
}
