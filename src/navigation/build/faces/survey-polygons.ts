import { hypot } from '../../../engine/base/index.ts'
import { toleranceAt } from '../../mesh/ground.ts'
import type { Survey } from '../../mesh/survey.ts'
import { FLOOR_NAME, WALL_NAME } from '../../mesh/areas.ts'
import { checkGeometry, type LevelGeometry } from '../level-geometry.ts'
import type { MeshSettings } from '../mesh-options.ts'
import { joinFaces } from './join-faces.ts'
import { mergeTriangles, type Floor } from './merge-triangles.ts'
import { Vertices } from './vertices.ts'

/**
 * Welds the triangles and winds them clockwise. Those that are walls, duplicates or only a line from above are left
 * out.
 */
function floorOf(level: LevelGeometry, { up }: MeshSettings, tolerance: number): Floor {
  const { positions, indices, areas = [FLOOR_NAME], triangleAreas } = level
  const vertices = new Vertices(tolerance)
  const { u, v } = vertices
  const [alongV, upwards] = up === 'y' ? [2, 1] : [1, 2]
  const welded = new Int32Array(positions.length / 3).fill(-1)
  const weld = (at: number): number =>
    welded[at] >= 0
      ? welded[at]
      : (welded[at] = vertices.add(positions[3 * at], positions[3 * at + alongV], positions[3 * at + upwards]))

  const floor: Floor = { vertices, corners: [], areas: [] }
  const seen = new Set<string>()
  for (let triangle = 0; triangle < indices.length / 3; triangle++) {
    const area = triangleAreas?.[triangle] ?? 0
    if (areas[area] === WALL_NAME) continue
    const [a, b, c] = [0, 1, 2].map((corner) => weld(indices[3 * triangle + corner])).sort((x, y) => x - y)
    const turn = (u[b] - u[a]) * (v[c] - v[a]) - (v[b] - v[a]) * (u[c] - u[a])
    const longest = Math.max(
      hypot(u[b] - u[a], v[b] - v[a]),
      hypot(u[c] - u[b], v[c] - v[b]),
      hypot(u[a] - u[c], v[a] - v[c]),
    )
    // A thin triangle among others is kept, since a row of them may be all that a floor is made of.
    const key = `${a} ${b} ${c}`
    if (Math.abs(turn) <= (longest * tolerance) / 16 || seen.has(key)) continue
    seen.add(key)
    floor.corners.push(a, turn < 0 ? b : c, turn < 0 ? c : b)
    floor.areas.push(area)
  }
  return floor
}

export function surveyPolygons(level: LevelGeometry, settings: MeshSettings, stepHeight: number): Survey {
  checkGeometry(level ?? {})
  const { positions, indices, areas = [FLOOR_NAME] } = level
  const { up, unitsPerMetre, agentRadius } = settings
  const furthest = Array.from(indices).reduce(
    (most, at) => Math.max(most, Math.abs(positions[3 * at]), Math.abs(positions[3 * at + (up === 'y' ? 2 : 1)])),
    0,
  )
  const tolerance = toleranceAt(furthest, unitsPerMetre)
  const floor = floorOf(level, settings, tolerance)
  if (floor.areas.length === 0)
    throw new RangeError(
      `Every triangle is upright, has no area or is a "wall". Check that "up" is the level's up axis.`,
    )
  const faces = joinFaces(mergeTriangles(floor, tolerance), tolerance, stepHeight + tolerance)
  // The faces are exact, but the walls that they were modelled round are known no better than Recast knows them.
  return { faces, areas: [...areas], links: [], agentRadius, cellSize: agentRadius / 2 }
}
