import type { NavMesh as DetourMesh } from 'recast-navigation'
import { generateTiledNavMesh, getBoundingBox } from 'recast-navigation/generators'
import type { LevelGeometry } from '../level-geometry.ts'
import { USUAL_AGENT } from '../mesh-options.ts'

/** In metres. */
const CELL_HEIGHT = 0.1
/** Recast keeps a floor's headroom in a byte, and finds no floor for an agent that is taller. */
const MOST_HEADROOM_CELLS = 250
/** Large tiles make few polygons, but Recast loses a floor that winds over itself within one. Then the next is tried. */
const TILE_CELLS = [256, 64, 24]
const MOST_TILES = 1 << 14
/** Recast takes about a second for each million. A level with more than this is likely to be in other units. */
const MOST_CELLS = 1 << 27

// The generator only logs what goes wrong in a tile. "Failed to create Detour…" is no loss: a tile with no floor logs it.
const LOST_TILE = /^Could not|^Failed to (?!create Detour)|overlapping regions/
const FLAWED_TILE = /Bad triangulation|Bad outline|Multiple outlines/

interface Lengths {
  agentRadius: number
  agentHeight: number
  stepHeight: number
  cellSize: number
  unitsPerMetre: number
}

/** Runs Recast on triangles with y up. */
export function generateTiles(
  { positions, indices }: LevelGeometry,
  { agentRadius, agentHeight, stepHeight, cellSize, unitsPerMetre }: Lengths,
): DetourMesh {
  const { bbMin, bbMax } = getBoundingBox(positions, indices)
  const [width, depth] = [bbMax[0] - bbMin[0], bbMax[2] - bbMin[2]]
  if ((width * depth) / (cellSize * cellSize) > MOST_CELLS) {
    throw new RangeError(
      `The level is ${width} by ${depth}, which is too large for cells of ${cellSize}. ` +
        `Give "agentRadius" in the level's own units, or a larger "cellSize".`,
    )
  }
  // Heights follow the level's scale only as far as the step does, which would otherwise round down to nothing.
  const stepScale = Math.min(unitsPerMetre, Math.max(1, stepHeight / USUAL_AGENT.step))
  const heightScale = Math.max(stepScale, agentHeight / (MOST_HEADROOM_CELLS * CELL_HEIGHT))
  const config = {
    cs: cellSize,
    ch: CELL_HEIGHT * heightScale,
    walkableRadius: Math.ceil(agentRadius / cellSize),
    walkableHeight: Math.ceil(agentHeight / heightScale / CELL_HEIGHT),
    walkableClimb: Math.floor(stepHeight / heightScale / CELL_HEIGHT),
    walkableSlopeAngle: 45,
    // Long edges make few polygons, and an error under one cell keeps the mesh from cutting the corners of walls.
    maxEdgeLen: 0,
    maxSimplificationError: 0.9,
    // A small platform may be the end of a link.
    minRegionArea: 2,
  }
  const tilesAlong = (length: number, cells: number): number => Math.ceil(length / cellSize / cells)
  const sizes = TILE_CELLS.filter((cells) => tilesAlong(width, cells) * tilesAlong(depth, cells) <= MOST_TILES)
  let loss: string | undefined = 'it has too many tiles'
  let best: { mesh: DetourMesh; flaws: number } | undefined
  for (const tileSize of sizes) {
    const result = generateTiledNavMesh(positions, indices, { ...config, tileSize })
    if (!result.success) throw new Error(`Recast could not build a navmesh (${result.error}).`)
    const messages = result.intermediates.buildContext.logs.map(({ msg }) => msg)
    const flaws = messages.filter((message) => FLAWED_TILE.test(message)).length
    loss = messages.find((message) => LOST_TILE.test(message))
    if (loss || (best && best.flaws <= flaws)) {
      result.navMesh.destroy()
      continue
    }
    best?.mesh.destroy()
    best = { mesh: result.navMesh, flaws }
    if (flaws === 0) break
  }
  if (best) return best.mesh
  throw new Error(`Recast could not build part of the navmesh (${loss}). Try another "cellSize".`)
}
