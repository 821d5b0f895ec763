import type { LevelGeometry } from 'hordetree/recast'
import { init, type NavMesh as DetourMesh } from 'recast-navigation'
import { generateTiledNavMesh } from 'recast-navigation/generators'

const CELL_HEIGHT = 0.1

/** Bakes a level in metres, with y up, as a game that uses Detour would. The caller must destroy it. */
export async function buildDetourMesh(
  { positions, indices }: LevelGeometry,
  {
    agentRadius = 0.5,
    cellSize = agentRadius / 2,
    stepHeight = 0.2,
  }: Partial<Record<'agentRadius' | 'cellSize' | 'stepHeight', number>>,
): Promise<DetourMesh> {
  await init()
  const result = generateTiledNavMesh(positions, indices, {
    cs: cellSize,
    ch: CELL_HEIGHT,
    walkableRadius: Math.ceil(agentRadius / cellSize),
    walkableHeight: 2 / CELL_HEIGHT,
    walkableClimb: Math.floor(stepHeight / CELL_HEIGHT),
    // Large tiles and long edges make few polygons, and an error under one cell keeps off the corners of walls.
    tileSize: 256,
    maxEdgeLen: 0,
    maxSimplificationError: 0.9,
    minRegionArea: 2,
  })
  if (!result.success) throw new Error(`Recast could not build a navmesh (${result.error}).`)
  return result.navMesh
}
