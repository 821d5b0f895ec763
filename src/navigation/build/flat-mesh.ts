import type { FlatLevel } from '../mesh/flat-terrain.ts'
import { Mesh } from '../mesh/mesh.ts'
import { guessUnitsPerMetre, layoutOf, USUAL_AGENT, type MeshOptions } from './mesh-options.ts'

/** `agentHeight` only says how far above or below the floor a point may be. */
export function flatMesh(
  level: FlatLevel,
  areas: string[],
  agentRadius: number,
  options: MeshOptions & { agentHeight?: number },
): Mesh {
  const {
    up = 'z',
    unitsPerMetre = guessUnitsPerMetre('plan', agentRadius),
    agentHeight = USUAL_AGENT.height * unitsPerMetre,
  } = options
  return Mesh.of(layoutOf(level, areas, { ...options, up, unitsPerMetre, agentRadius, agentHeight }))
}
