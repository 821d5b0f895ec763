import type { DetourMeshTile, NavMesh as DetourMesh } from 'recast-navigation'
import { NO_POLYGON } from './spot.ts'

/** Recast's convex polygons in typed arrays. Edge `e` runs from corner `e` to corner `nextCorner[e]`. */
export interface Polygons {
  count: number
  /** Polygon `p` has the corners from `firstCorner[p]` up to `firstCorner[p + 1]`. */
  firstCorner: Int32Array
  nextCorner: Int32Array
  u: Float64Array
  v: Float64Array
  height: Float64Array
  /** Each edge's outward unit normal, and its distance from the origin along that normal. */
  normalU: Float64Array
  normalV: Float64Array
  offset: Float64Array
  /** The polygon across each edge, or `NO_POLYGON` at a wall. */
  neighbour: Int32Array
  /** Polygons with the same number are connected, so an unreachable goal is known without a search. */
  island: Int32Array
  /** The floor's shape within each polygon: triangles of nine numbers, u, v and height for each corner. */
  triangles: Float64Array
  /** Where each polygon's numbers begin in `triangles`. A level polygon has none. */
  firstTriangle: Int32Array
}

function findIslands(firstCorner: Int32Array, neighbour: Int32Array): Int32Array {
  const island = new Int32Array(firstCorner.length - 1).fill(-1)
  for (let seed = 0; seed < island.length; seed++) {
    for (const open = [seed]; open.length > 0;) {
      const polygon = open.pop()!
      if (polygon === NO_POLYGON || island[polygon] >= 0) continue
      island[polygon] = seed
      open.push(...neighbour.subarray(firstCorner[polygon], firstCorner[polygon + 1]))
    }
  }
  return island
}

/** A polygon's corners say nothing of a hill between them. Recast's detail mesh does. */
function readTriangles(tile: DetourMeshTile, index: number): number[] {
  const polygon = tile.polys(index)
  const detail = tile.detailMeshes(index)
  const size = polygon.vertCount()
  const numbers: number[] = []
  for (let triangle = detail.triBase(); triangle < detail.triBase() + detail.triCount(); triangle++) {
    for (let corner = 0; corner < 3; corner++) {
      const vertex = tile.detailTris(triangle * 4 + corner)
      const coordinate = (axis: number): number =>
        vertex < size
          ? tile.verts(polygon.verts(vertex) * 3 + axis)
          : tile.detailVerts((detail.vertBase() + vertex - size) * 3 + axis)
      numbers.push(coordinate(0), coordinate(2), coordinate(1))
    }
  }
  return numbers.every((value, at) => at % 3 !== 2 || value === numbers[2]) ? [] : numbers
}

/** Reads a mesh of one tile. A polygon's index here is its index in that tile. */
export function readPolygons(mesh: DetourMesh): Polygons {
  const tile = mesh.getTile(0)
  const count = tile.header()!.polyCount()
  const firstCorner = new Int32Array(count + 1)
  const firstTriangle = new Int32Array(count + 1)
  const triangles: number[] = []
  const corners: { vertex: number; next: number; neighbour: number }[] = []
  for (let index = 0; index < count; index++) {
    const polygon = tile.polys(index)
    const size = polygon.vertCount()
    for (let corner = 0; corner < size; corner++) {
      const next = firstCorner[index] + ((corner + 1) % size)
      // Detour counts neighbours from 1, and gives a wall 0.
      corners.push({ vertex: polygon.verts(corner) * 3, next, neighbour: polygon.neis(corner) - 1 })
    }
    firstCorner[index + 1] = corners.length
    firstTriangle[index + 1] = triangles.push(...readTriangles(tile, index))
  }

  const [u, height, v] = [0, 1, 2].map((axis) => Float64Array.from(corners, ({ vertex }) => tile.verts(vertex + axis)))
  const nextCorner = Int32Array.from(corners, ({ next }) => next)
  const neighbour = Int32Array.from(corners, (corner) => corner.neighbour)
  const lengths = u.map((_, edge) => Math.hypot(u[nextCorner[edge]] - u[edge], v[nextCorner[edge]] - v[edge]) || 1)
  const normalU = lengths.map((length, edge) => (v[edge] - v[nextCorner[edge]]) / length)
  const normalV = lengths.map((length, edge) => (u[nextCorner[edge]] - u[edge]) / length)
  const offset = u.map((_, edge) => normalU[edge] * u[edge] + normalV[edge] * v[edge])
  const island = findIslands(firstCorner, neighbour)
  return {
    count,
    firstCorner,
    nextCorner,
    u,
    v,
    height,
    normalU,
    normalV,
    offset,
    neighbour,
    island,
    triangles: Float64Array.from(triangles),
    firstTriangle,
  }
}
