import { init, type NavMesh as DetourMesh } from 'recast-navigation'
import { checkOptions } from '../../engine/format/options.ts'
import type { UpAxis } from '../base/spot.ts'
import type { NavMesh } from '../mesh/nav-mesh.ts'
import { meshFromPlan, type FloorPlan } from './floor-plan.ts'
import { generateTiles } from './recast/generate-tiles.ts'
import { checkGeometry, withYUp, type LevelGeometry } from './level-geometry.ts'
import { checkMeshOptions, guessUnitsPerMetre, USUAL_AGENT, MESH_OPTIONS, type MeshOptions } from './mesh-options.ts'
import { readDetourMesh } from './recast/read-detour.ts'
import { meshFromSurvey } from './from-survey.ts'

export interface NavMeshOptions extends MeshOptions {
  /** By default "y" for triangles, and "z" for a floor plan. */
  up?: UpAxis
  /** How far the mesh keeps from walls. 0.5 m by default. */
  agentRadius?: number
  /** The headroom that a floor needs. 2 m by default. */
  agentHeight?: number
  /** The highest step that can be climbed. 0.5 m by default. */
  stepHeight?: number
  /** The size of Recast's voxels. Half the agent's radius by default; a larger one builds faster. */
  cellSize?: number
}

const isPlan = (level: LevelGeometry | FloorPlan): level is FloorPlan => 'floor' in Object(level)

function settingsFor(
  level: LevelGeometry | FloorPlan,
  options: NavMeshOptions,
): Required<Omit<NavMeshOptions, 'agentRadii' | 'costs' | 'speeds'>> {
  const given = checkMeshOptions(options)
  const {
    up = isPlan(level) ? 'z' : 'y',
    unitsPerMetre = guessUnitsPerMetre(isPlan(level) ? 'plan' : 'triangles', given),
    agentRadius = given ?? USUAL_AGENT.radius * unitsPerMetre,
    agentHeight = USUAL_AGENT.height * unitsPerMetre,
    stepHeight = USUAL_AGENT.step * unitsPerMetre,
    cellSize = agentRadius / 2,
  } = options
  return { up, unitsPerMetre, agentRadius, agentHeight, stepHeight, cellSize }
}

/** Exported for the benchmark, which gives Detour's Crowd the same mesh. The caller must destroy it. */
export async function buildDetourMesh(level: LevelGeometry, options: NavMeshOptions): Promise<DetourMesh> {
  const settings = settingsFor(level, options)
  await init()
  checkGeometry(level ?? {})
  return generateTiles(withYUp(level, settings.up), settings)
}

/** Has Recast find the walkable surface of a level. */
export async function buildNavMesh(level: LevelGeometry | FloorPlan, options: NavMeshOptions = {}): Promise<NavMesh> {
  checkOptions('buildNavMesh', options, [...MESH_OPTIONS, 'agentHeight', 'stepHeight', 'cellSize'])
  if (isPlan(level)) return meshFromPlan(level, options)
  const { up, unitsPerMetre, agentRadius, agentHeight } = settingsFor(level, options)
  const detourMesh = await buildDetourMesh(level, options)
  const survey = readDetourMesh(detourMesh)
  detourMesh.destroy()
  if (!survey) {
    const advice = isPlan(level)
      ? 'the walls leave room, and that "agentRadius" is in the units of the plan'
      : `"up" is the level's up axis, that floors run anticlockwise when seen from above, and that "agentRadius" is in the units of the level`
    throw new Error(`Recast found nowhere to walk. Check that ${advice}.`)
  }
  return meshFromSurvey(survey, { ...options, up, unitsPerMetre, agentRadius, agentHeight })
}
