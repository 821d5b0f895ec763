import { init, NavMeshQuery } from 'recast-navigation'
import { generateTiledNavMesh } from 'recast-navigation/generators'
import { MOST_CORNERS } from '../../../src/navigation/path/paths.ts'
import type { Grid } from '../grids.ts'
import { floorTrianglesOf, REACH, VOXEL, type FindPath } from './set-up.ts'

/** The most that Detour can number. */
const MOST_NODES = 65_535
/** Each search allocates this many, so it is no more than the longest corridor needs. */
const MOST_CORRIDOR = 8192

/** On Recast's mesh, in tiles of `tileSize` voxels. Ours has polygons with more than the six neighbours that Detour allows. */
export async function detourOn(grid: Grid, tileSize: number): Promise<FindPath> {
  await init()
  const { positions, indices } = floorTrianglesOf(grid)
  const built = generateTiledNavMesh(positions, indices, {
    bounds: [
      [0, -1, 0],
      [grid.width, 1, grid.height],
    ],
    cs: VOXEL.size,
    ch: VOXEL.height,
    tileSize,
    walkableRadius: 0,
    maxEdgeLen: 0,
    minRegionArea: 0,
  })
  if (!built.success) throw new Error(`Recast could not build the level (${built.error}).`)
  const query = new NavMeshQuery(built.navMesh, { maxNodes: MOST_NODES })
  query.defaultQueryHalfExtents = { x: REACH, y: 1, z: REACH }
  return (from, to) => {
    const [start, end] = [from, to].map(({ x, y }) => query.findNearestPoly({ x, y: 0, z: y }))
    const ends = [start.nearestPoint, end.nearestPoint] as const
    const { polys } = query.findPath(start.nearestRef, end.nearestRef, ...ends, { maxPathPolys: MOST_CORRIDOR })
    const corners = query.findStraightPath(...ends, polys, { maxStraightPathPoints: MOST_CORNERS })
    // Detour reports success for a partial path, and for a point off the mesh.
    const isWhole = corners.success && end.nearestRef !== 0 && polys.get(polys.size - 1) === end.nearestRef
    for (const array of [polys, corners.straightPath, corners.straightPathFlags, corners.straightPathRefs])
      array.destroy()
    return isWhole
  }
}
