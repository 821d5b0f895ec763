import * as navcat from 'navcat'
import { generateTiledNavMesh } from 'navcat/blocks'
import type { Mesh } from '../../../src/navigation/mesh/mesh.ts'
import { polygonsOf } from '../../../src/navigation/mesh/picture.ts'
import { Edge } from '../../../src/navigation/mesh/polygons.ts'
import { MOST_CORNERS } from '../../../src/navigation/path/paths.ts'
import { meshOf, RADIUS, type Grid } from '../grids.ts'
import { floorTrianglesOf, REACH, VOXEL, type FindPath } from './set-up.ts'

const TILE_VOXELS = 128
const [HEIGHT_VOXELS, CLIMB_VOXELS] = [10, 2]

function finderOn(navMesh: navcat.NavMesh): FindPath {
  const filter = navcat.DEFAULT_QUERY_FILTER
  return (from, to) => {
    const [start, end] = [from, to].map(({ x, y }) =>
      navcat.findNearestPoly(navcat.createFindNearestPolyResult(), navMesh, [x, 0, y], [REACH, 1, REACH], filter),
    )
    const { path } = navcat.findNodePath(navMesh, start.nodeRef, end.nodeRef, start.position, end.position, filter)
    const corners = navcat.findStraightPath(navMesh, start.position, end.position, path, MOST_CORNERS)
    return start.success && end.success && corners.success && path.at(-1) === end.nodeRef
  }
}

export function navcatOnItsMesh(grid: Grid): FindPath {
  const { navMesh } = generateTiledNavMesh(floorTrianglesOf(grid), {
    cellSize: VOXEL.size,
    cellHeight: VOXEL.height,
    tileSizeVoxels: TILE_VOXELS,
    tileSizeWorld: TILE_VOXELS * VOXEL.size,
    walkableRadiusVoxels: 0,
    walkableRadiusWorld: 0,
    walkableClimbVoxels: CLIMB_VOXELS,
    walkableClimbWorld: CLIMB_VOXELS * VOXEL.height,
    walkableHeightVoxels: HEIGHT_VOXELS,
    walkableHeightWorld: HEIGHT_VOXELS * VOXEL.height,
    walkableSlopeAngleDegrees: 45,
    borderSize: 3,
    minRegionArea: 0,
    mergeRegionArea: 400,
    maxSimplificationError: 1.3,
    maxEdgeLength: 0,
    maxVerticesPerPoly: 6,
    detailSampleDistance: 6,
    detailSampleMaxError: 1,
  })
  return finderOn(navMesh)
}

/** navcat joins polygons by their shared vertices, so a side is split wherever its neighbour changes. */
function ourPolygonsOn(grid: Grid): { polygons: navcat.ExternalPolygon[]; vertices: number[] } {
  const mesh = meshOf(grid) as Mesh
  const { spans, edges } = mesh.surface.polygons
  const vertices: number[] = []
  const numbers = new Map<string, number>()
  function vertexAt(corner: number): number {
    const key = `${edges[corner + Edge.U].toFixed(3)} ${edges[corner + Edge.V].toFixed(3)}`
    if (!numbers.has(key)) numbers.set(key, vertices.push(edges[corner + Edge.U], 0, edges[corner + Edge.V]) / 3 - 1)
    return numbers.get(key)!
  }
  const polygons = polygonsOf(mesh, 0).map((polygon) => {
    const length = (spans[2 * polygon + 1] - spans[2 * polygon]) / Edge.Size
    // Its polygons run the other way round.
    return {
      vertices: Array.from({ length }, (_, at) => vertexAt(spans[2 * polygon + 1] - (at + 1) * Edge.Size)),
      flags: 1,
      area: 0,
    }
  })
  return { polygons, vertices }
}

export function navcatOnOurMesh(grid: Grid): FindPath {
  const { polygons, vertices } = ourPolygonsOn(grid)
  const bounds: navcat.NavMeshTile['bounds'] = [0, -1, 0, grid.width, 1, grid.height]
  const { polys } = navcat.polygonsToNavMeshTilePolys(polygons, vertices, 0, bounds)
  const navMesh = Object.assign(navcat.createNavMesh(), { tileWidth: grid.width, tileHeight: grid.height })
  const tile = navcat.buildTile({
    bounds,
    vertices,
    polys,
    ...navcat.polysToTileDetailMesh(polys),
    tileX: 0,
    tileY: 0,
    tileLayer: 0,
    cellSize: VOXEL.size,
    cellHeight: VOXEL.height,
    walkableHeight: HEIGHT_VOXELS * VOXEL.height,
    walkableRadius: RADIUS,
    walkableClimb: CLIMB_VOXELS * VOXEL.height,
  })
  navcat.addTile(navMesh, tile)
  return finderOn(navMesh)
}
