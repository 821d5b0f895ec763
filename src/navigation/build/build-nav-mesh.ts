import { init, type NavMesh as DetourMesh } from 'recast-navigation'
import { checkOptions } from '../../engine/format/options.ts'
import type { UpAxis } from '../base/spot.ts'
import type { NavMesh } from '../mesh/nav-mesh.ts'
import type { Survey } from '../mesh/survey.ts'
import { trianglesOf, type FloorPlan } from './floor-plan.ts'
import { generateTiles } from './recast/generate-tiles.ts'
import { checkGeometry, withYUp, type LevelGeometry } from './level-geometry.ts'
import { checkMeshOptions, guessUnitsPerMetre, USUAL_AGENT, type ScaleOptions } from './mesh-options.ts'
import { readDetourMesh } from './recast/read-detour.ts'
import { surveyTriangles } from './recast/survey-triangles.ts'
import { meshFromSurvey } from './from-survey.ts'

export interface NavMeshOptions extends ScaleOptions {
  /** By default "y" for triangles, and "z" for a floor plan. */
  up?: UpAxis
  /** How far the mesh keeps from walls. By default 0.5 m, and less in the doors and stairs of a house. */
  agentRadius?: number
  /** The headroom that a floor needs. 2 m by default. */
  agentHeight?: number
  /** The highest step that can be climbed. 0.5 m by default. */
  stepHeight?: number
  /** The size of Recast's voxels. By default half the agent's radius, and finer in tight places. Larger is faster. */
  cellSize?: number
}

/** A floor plan has no heights, so any will do that keep its walls above a step and below a head. */
const PLAN_HEIGHTS = { agentHeight: 2, stepHeight: 0.2, ceiling: 1, unitsPerMetre: 1 }

const isPlan = (level: LevelGeometry | FloorPlan): level is FloorPlan => 'floor' in Object(level)

function settingsFor(level: LevelGeometry | FloorPlan, options: NavMeshOptions): Required<NavMeshOptions> {
  checkMeshOptions(options)
  const {
    up = isPlan(level) ? 'z' : 'y',
    unitsPerMetre = guessUnitsPerMetre(isPlan(level) ? 'plan' : 'triangles', options.agentRadius),
    agentRadius = USUAL_AGENT.radius * unitsPerMetre,
    agentHeight = USUAL_AGENT.height * unitsPerMetre,
    stepHeight = USUAL_AGENT.step * unitsPerMetre,
    cellSize = agentRadius / 2,
  } = options
  return { up, unitsPerMetre, agentRadius, agentHeight, stepHeight, cellSize }
}

/** Exported for the benchmark, which gives Detour's Crowd the same mesh. The caller must destroy it. */
export async function buildDetourMesh(level: LevelGeometry | FloorPlan, options: NavMeshOptions): Promise<DetourMesh> {
  const settings = settingsFor(level, options)
  await init()
  if (isPlan(level)) return generateTiles(trianglesOf(level, PLAN_HEIGHTS.ceiling), { ...settings, ...PLAN_HEIGHTS })
  checkGeometry(level ?? {})
  return generateTiles(withYUp(level, settings.up), settings)
}

async function surveyPlan(plan: FloorPlan, options: NavMeshOptions): Promise<Survey> {
  const detourMesh = await buildDetourMesh(plan, options)
  const survey = readDetourMesh(detourMesh)
  detourMesh.destroy()
  if (!survey) {
    throw new Error(
      'Recast found nowhere to walk. Check that the walls leave room, and that "agentRadius" is in the units of the plan.',
    )
  }
  // Recast rounds heights up to its voxels.
  for (const face of survey.faces) face.triangles = face.triangles.map((value, at) => (at % 3 === 2 ? 0 : value))
  return survey
}

/** Has Recast find the walkable surface of a level. */
export async function buildNavMesh(level: LevelGeometry | FloorPlan, options: NavMeshOptions = {}): Promise<NavMesh> {
  checkOptions('buildNavMesh', options, ['up', 'unitsPerMetre', 'agentRadius', 'agentHeight', 'stepHeight', 'cellSize'])
  const settings = settingsFor(level, options)
  const { up, unitsPerMetre, agentRadius, agentHeight } = settings
  const survey = isPlan(level)
    ? await surveyPlan(level, options)
    : await surveyTriangles(level, {
        ...settings,
        maySqueeze: options.agentRadius === undefined,
        mayRefine: options.cellSize === undefined,
      })
  return meshFromSurvey(survey, { up, unitsPerMetre, agentRadius, agentHeight })
}
