import { quote } from '../../engine/format/wording.ts'
import type { UpAxis } from '../base/spot.ts'

export interface ScaleOptions {
  /**
   * How many of the level's units make a metre, for the defaults of all lengths and speeds. By default 1, or twice
   * `agentRadius` where that is 3 or more in a floor plan, or 6 or more in any other level.
   */
  unitsPerMetre?: number
}

/** The options of any kind of level, with their defaults filled in. */
export interface MeshSettings {
  up: UpAxis
  unitsPerMetre: number
  agentRadius: number
  agentHeight: number
}

/** A person, in metres. */
export const USUAL_AGENT = { radius: 0.5, height: 2, step: 0.5 }

/** Radii from here up are taken not to be metres. Floor plans are often in pixels, and triangles seldom. */
const LEAST_RADIUS_IN_OTHER_UNITS = { plan: 3, triangles: 6 }

/** In other units than metres, an agent is taken to be of a person's size. */
export const guessUnitsPerMetre = (level: 'plan' | 'triangles', agentRadius = USUAL_AGENT.radius): number =>
  agentRadius < LEAST_RADIUS_IN_OTHER_UNITS[level] ? 1 : agentRadius / USUAL_AGENT.radius

export function checkMeshOptions({ up, ...lengths }: { up?: UpAxis } & ScaleOptions): void {
  if (up !== undefined && up !== 'y' && up !== 'z') throw new RangeError('"up" must be "y" or "z".')
  for (const [name, value] of Object.entries(lengths)) {
    if (value !== undefined && !(Number.isFinite(value) && value > 0))
      throw new RangeError(`"${name}" must be a number above 0, not ${quote(value)}.`)
  }
}
