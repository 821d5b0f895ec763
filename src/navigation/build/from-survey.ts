import { Ground } from '../mesh/ground.ts'
import { Layout } from '../mesh/layout.ts'
import { Mesh } from '../mesh/mesh.ts'
import type { NavMesh } from '../mesh/nav-mesh.ts'
import { Polygons, type Floors } from '../mesh/polygons.ts'
import { stitch } from '../mesh/stitch.ts'
import type { Face, Survey } from '../mesh/survey.ts'
import type { MeshSettings } from './mesh-options.ts'

function floorsOf(polygons: readonly Face[]): Floors {
  const isLevel = (numbers: number[]): boolean => numbers.every((value, at) => at % 3 !== 2 || value === numbers[2])
  const shapes = polygons.map(({ triangles }) => (isLevel(triangles) ? [] : triangles))
  const firstTriangle = new Int32Array(polygons.length + 1)
  for (const [index, shape] of shapes.entries()) firstTriangle[index + 1] = firstTriangle[index] + shape.length
  return {
    level: Float64Array.from(polygons, ({ triangles }) => triangles[2]),
    triangles: Float64Array.from(shapes.flat()),
    firstTriangle,
  }
}

export function meshFromSurvey({ faces, links, cellSize }: Survey, settings: MeshSettings): NavMesh {
  const { up, agentRadius, agentHeight, unitsPerMetre } = settings
  const outlines = faces.map(({ corners }) => corners.flatMap((u, at) => (at % 2 ? [] : [{ u, v: corners[at + 1] }])))
  const furthest = outlines.reduce((most, [{ u, v }]) => Math.max(most, Math.abs(u), Math.abs(v)), 0)
  const tolerance = Math.max(0.001 * Math.min(1, unitsPerMetre), furthest / (1 << 20))
  const edges = faces.map(({ neighbours }, face) =>
    stitch(
      outlines[face],
      neighbours.map((index) => [index, outlines[index]]),
      tolerance,
    ),
  )
  const reading = { polygons: Polygons.of(edges), floors: floorsOf(faces), tolerance, links, agentRadius, cellSize }
  const layout = new Layout(new Ground(reading, agentRadius, agentHeight, unitsPerMetre), up)
  // Detour passes over a link whose ends miss the mesh, and so do we.
  for (const link of links) layout.addLink(link)
  return Mesh.of(layout)
}
