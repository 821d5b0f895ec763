import { init, RecastBuildContext } from 'recast-navigation'
import { LEAST_STOP_DISTANCE, toleranceAt } from '../../mesh/ground.ts'
import type { Survey } from '../../mesh/survey.ts'
import { joinFaces, type Patch } from '../faces/join-faces.ts'
import { checkGeometry, withYUp, type LevelGeometry } from '../level-geometry.ts'
import type { MeshSettings } from '../mesh-options.ts'
import { buildTile, reachOf, SMALL_TILE, type Job } from './tile.ts'
import { grown, type Box } from '../../shapes/box.ts'
import { Triangles } from './triangles.ts'

export interface SurveySettings extends MeshSettings {
  stepHeight: number
  cellSize: number
  /** Whether the mesh may come nearer to walls than `agentRadius`, to get through a house's doors and stairs. */
  maySqueeze: boolean
  /** Whether tight places get smaller cells. */
  mayRefine: boolean
}

/** The side of a tile, in coarse cells. Large tiles make few polygons. */
const TILE = { largest: 256, least: 4 }
const FINENESS = 3
/** Each million cells takes most of a second. A level with more than this is likely to be in other units. */
const MOST_CELLS = 1 << 27

/** It holds only the current tile's log. Builds share one, since recast-navigation 0.43 cannot free it. */
let context: RecastBuildContext | undefined

/**
 * Builds a square with `cells` cells on a side, or the part of it within the level. It is split in four if it must be.
 */
function buildSquare(job: Job, level: Box, u: number, v: number, cells: number, candidates: number[]): Patch[] {
  const { triangles, cellSize } = job
  const endOf = (start: number, most: number): number =>
    start + Math.min(cells, Math.ceil((most - start) / cellSize)) * cellSize
  if (u >= level.mostU || v >= level.mostV) return []
  const box = { leastU: u, leastV: v, mostU: endOf(u, level.mostU), mostV: endOf(v, level.mostV) }
  const list = triangles.within(candidates, grown(box, reachOf(job) + cellSize))
  if (list.length === 0) return []

  if (cells <= TILE.largest) {
    let result = buildTile(job, box, list, cellSize)
    if (result === 'has tight places' && cells <= SMALL_TILE)
      result = buildTile(job, box, list, cellSize / job.fineness)
    if (typeof result !== 'string') return result
    if (cells <= TILE.least) {
      const advice = result === 'is too tall' ? 'Its floors wind up too far in one place.' : 'Try another "cellSize".'
      throw new RangeError(`The level ${result} for Recast near ${u}, ${v} on the ground. ${advice}`)
    }
  }
  const half = (cells / 2) * cellSize
  return [0, 1, 2, 3].flatMap((at) =>
    buildSquare(job, level, u + (at & 1) * half, v + (at >> 1) * half, cells / 2, list),
  )
}

function nowhereToWalk(): never {
  throw new Error(
    `Recast found nowhere to walk. Check that "up" is the level's up axis, that floors run anticlockwise when seen ` +
      'from above, and that "agentRadius" is in the units of the level.',
  )
}

/** Has Recast find the walkable surface of a level, tile by tile. */
export async function surveyTriangles(level: LevelGeometry, settings: SurveySettings): Promise<Survey> {
  const { up, unitsPerMetre, agentRadius, agentHeight, stepHeight, cellSize, maySqueeze, mayRefine } = settings
  checkGeometry(level ?? {})
  const triangles = new Triangles(withYUp(level, up))
  const all = Array.from({ length: triangles.count }, (_, triangle) => triangle)
  const floors = all.filter((triangle) => triangles.isFloor(triangle))
  if (floors.length === 0) nowhereToWalk()
  const box = triangles.boxOf(floors)
  const [width, depth] = [box.mostU - box.leastU, box.mostV - box.leastV]
  if ((width * depth) / (cellSize * cellSize) > MOST_CELLS) {
    throw new RangeError(
      `The level is ${width} by ${depth}, which is too large for cells of ${cellSize}. ` +
        `Give "agentRadius" in the level's own units, or a larger "cellSize".`,
    )
  }
  const tolerance = toleranceAt(Math.max(...Object.values(box).map(Math.abs)), unitsPerMetre)
  // The side of a cell must still count as an opening.
  const finest = Math.max(1, Math.min(FINENESS, Math.floor(cellSize / (2 * LEAST_STOP_DISTANCE * tolerance))))
  let cells = SMALL_TILE
  while (cells * cellSize < Math.max(width, depth)) cells *= 2

  await init()
  const job: Job = {
    context: (context ??= new RecastBuildContext()),
    triangles,
    agentRadius,
    maySqueeze,
    agentHeight,
    stepHeight,
    cellSize,
    fineness: mayRefine ? finest : 1,
  }
  const patches = buildSquare(job, box, box.leastU, box.leastV, cells, all)
  if (patches.length === 0) nowhereToWalk()
  // Floors that cannot be stepped between stay a radius apart, so faces that meet need only be told from other storeys.
  const faces = joinFaces(patches, tolerance, Math.max(agentHeight / 2, stepHeight + cellSize))
  return { faces, areas: triangles.areas, links: [], agentRadius, cellSize }
}
