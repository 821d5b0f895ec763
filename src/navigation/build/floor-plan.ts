import { checkOptions } from '../../engine/base/index.ts'
import { FLOOR_NAME, listAreas, WALL } from '../mesh/areas.ts'
import { Mesh } from '../mesh/mesh.ts'
import type { NavMesh } from '../mesh/nav-mesh.ts'
import { checkMeshOptions, layoutOf, MESH_OPTIONS, settingsFor, USUAL_AGENT, type MeshOptions } from './mesh-options.ts'
import { areasOfZones, convexPartsOf, convexShapesOf, ringOf, type Shape, type Shapes } from './shapes.ts'

/** A flat level, seen from above. Where "y" is up, a shape's y is the ground's z. */
export interface FloorPlan extends Shapes {
  floor: Shape
}

/** The options' names must have been checked already. */
export function meshFromPlan(plan: FloorPlan, options: MeshOptions): NavMesh {
  checkOptions('A floor plan', plan, ['floor', 'walls', 'zones'])
  const agentRadius = checkMeshOptions(options) ?? USUAL_AGENT.radius * (options.unitsPerMetre ?? 1)
  const areas = listAreas([FLOOR_NAME, ...areasOfZones(plan)])
  const ring = ringOf('floor', plan.floor)
  const edges = Array.from({ length: ring.length / 2 }, (_, edge) => ({
    corners: [0, 1, 2, 3].map((at) => ring[(2 * edge + at) % ring.length]),
    area: WALL,
  }))
  const level = { floor: convexPartsOf('floor', ring), shapes: [...convexShapesOf(plan, areas), ...edges] }
  const mesh = Mesh.of(layoutOf(level, areas, settingsFor('plan', options, agentRadius)))
  if (mesh.ground.pristine.polygons.count > 0) return mesh
  throw new Error(
    'The floor plan has nowhere to walk. Check that the walls leave room, and that "agentRadius" is in the units of the plan.',
  )
}

/** Makes the exact mesh of a floor with walls on it. */
export function navMeshFromPlan(plan: FloorPlan, options: MeshOptions = {}): NavMesh {
  checkOptions('navMeshFromPlan', options, MESH_OPTIONS)
  return meshFromPlan(plan, options)
}
