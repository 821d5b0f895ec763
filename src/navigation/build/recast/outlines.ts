import * as recast from 'recast-navigation'
import { square } from '../../../engine/base/index.ts'
import { WALL } from '../../mesh/areas.ts'
import { check, type Frame } from './voxels.ts'

/** One of Recast's convex polygons. */
export interface Outline {
  /** The column, row and height of each corner. */
  corners: number[]
  area: number
}

const MOST_CORNERS = 6
const NO_CORNER = 0xffff
/** In coarse cells. A small platform may be the end of a link. */
const LEAST_ISLAND = 4
const MERGED_UP_TO = 400

/**
 * Watersheds make the best polygons, but can lose a floor that winds over itself or has holes. Monotone regions do
 * neither, and sides that are not straightened cannot cross. The error is in cells.
 */
const ATTEMPTS = [
  { isWatershed: true, error: 0.9 },
  { isWatershed: false, error: 0.9 },
  { isWatershed: false, error: 0 },
]

function read(mesh: recast.RecastPolyMesh, { border, height, cellHeight }: Frame): Outline[] {
  return Array.from({ length: mesh.npolys() }, (_, polygon) => {
    const corners: number[] = []
    for (let corner = 0; corner < MOST_CORNERS; corner++) {
      const vertex = mesh.polys(2 * MOST_CORNERS * polygon + corner)
      if (vertex === NO_CORNER) break
      const [column, layer, row] = [0, 1, 2].map((axis) => mesh.verts(3 * vertex + axis))
      corners.push(column + border, row + border, height + layer * cellHeight)
    }
    return { corners, area: mesh.areas(polygon) }
  })
}

/** Has Recast cover the spans that are kept with polygons. Undefined if it cannot without a loss. */
export function outlinesOf(
  context: recast.RecastBuildContext,
  field: recast.RecastCompactHeightfield,
  frame: Frame,
  kept: Uint8Array,
  area: Uint8Array,
  coarseCell: number,
): Outline[] | undefined {
  // Recast too takes area 0 to be unwalkable.
  for (let span = 0; span < kept.length; span++) field.raw.set_areas(span, kept[span] ? area[span] : WALL)
  check(recast.buildDistanceField(context, field), 'measure a tile')
  const cells = Math.round(square(coarseCell / frame.cellSize))
  for (const { isWatershed, error } of ATTEMPTS) {
    const [contours, mesh] = [recast.allocContourSet(), recast.allocPolyMesh()]
    try {
      context.resetLog()
      const buildRegions = isWatershed ? recast.buildRegions : recast.buildRegionsMonotone
      const isBuilt =
        buildRegions(context, field, frame.border, LEAST_ISLAND * cells, MERGED_UP_TO * cells) &&
        recast.buildContours(context, field, error, 0, contours) &&
        recast.buildPolyMesh(context, contours, MOST_CORNERS, mesh)
      // Recast reports most losses only in its log.
      if (isBuilt && context.logs.every(({ category }) => category === recast.Recast.RC_LOG_PROGRESS))
        return read(mesh, frame)
    } finally {
      recast.freeContourSet(contours)
      recast.freePolyMesh(mesh)
    }
  }
  return undefined
}
