import { checkOptions } from '../../engine/base/index.ts'
import type { NavMesh } from '../mesh/nav-mesh.ts'
import { surveyPolygons } from './faces/survey-polygons.ts'
import { meshFromSurvey } from './from-survey.ts'
import type { LevelGeometry } from './level-geometry.ts'
import { checkMeshOptions, MESH_OPTIONS, settingsFor, USUAL_AGENT, type MeshOptions } from './mesh-options.ts'
import type { OccluderOptions } from './occluders.ts'

export interface FinishedNavMeshOptions extends MeshOptions, OccluderOptions {
  /**
   * The distance from walls that the mesh was modelled with. Agents keep that far from obstacles too. 0.5 m by default.
   */
  agentRadius?: number
  /** Points further apart in height are on different storeys. 2 m by default. */
  agentHeight?: number
  /** Faces that meet when seen from above are joined up to this far apart in height. 0.5 m by default. */
  stepHeight?: number
}

/**
 * Makes a mesh from the triangles of a finished navmesh, as they are. All of them are floor, whatever their winding.
 */
export function navMeshFromPolygons(level: LevelGeometry, options: FinishedNavMeshOptions = {}): NavMesh {
  checkOptions('navMeshFromPolygons', options, [...MESH_OPTIONS, 'agentHeight', 'stepHeight', 'occluders'])
  const settings = settingsFor('triangles', options, checkMeshOptions(options))
  const { stepHeight = Math.min(USUAL_AGENT.step * settings.unitsPerMetre, settings.agentHeight / 2) } = options
  return meshFromSurvey(surveyPolygons(level, settings, stepHeight), settings)
}
