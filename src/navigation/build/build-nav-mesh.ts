import { checkOptions } from '../../engine/base/index.ts'
import type { NavMesh } from '../mesh/nav-mesh.ts'
import { meshFromPlan, type FloorPlan } from './floor-plan.ts'
import { meshFromSurvey } from './from-survey.ts'
import type { LevelGeometry } from './level-geometry.ts'
import { checkMeshOptions, MESH_OPTIONS, settingsFor, USUAL_AGENT, type MeshOptions } from './mesh-options.ts'
import { surveyTriangles } from './recast/survey-triangles.ts'

export interface NavMeshOptions extends MeshOptions {
  /** How far the mesh keeps from walls. By default 0.5 m, and less in the doors and stairs of a house. */
  agentRadius?: number
  /** The headroom that a floor needs. 2 m by default. */
  agentHeight?: number
  /** The highest step that can be climbed. 0.5 m by default. */
  stepHeight?: number
  /** The size of Recast's voxels. By default half the agent's radius, and finer in tight places. Larger is faster. */
  cellSize?: number
}

const isPlan = (level: LevelGeometry | FloorPlan): level is FloorPlan => 'floor' in Object(level)

/** Has Recast find the walkable surface of a level of triangles. A floor plan gets the mesh that `navMeshFromPlan` gives. */
export async function buildNavMesh(level: LevelGeometry | FloorPlan, options: NavMeshOptions = {}): Promise<NavMesh> {
  checkOptions('buildNavMesh', options, [...MESH_OPTIONS, 'agentHeight', 'stepHeight', 'cellSize'])
  if (isPlan(level)) return meshFromPlan(level, options)
  const givenRadius = checkMeshOptions(options)
  const settings = settingsFor('triangles', options, givenRadius)
  const { stepHeight = USUAL_AGENT.step * settings.unitsPerMetre, cellSize = settings.agentRadius / 2 } = options
  const survey = await surveyTriangles(level, {
    ...settings,
    stepHeight,
    cellSize,
    maySqueeze: givenRadius === undefined,
    mayRefine: options.cellSize === undefined,
  })
  return meshFromSurvey(survey, { ...settings, occluders: level })
}
