import { quote } from '../../engine/base/index.ts'
import type { UpAxis } from '../base/spot.ts'
import { checkFactors, indexOfArea, type AreaFactors } from '../mesh/areas.ts'
import { Ground, type Blueprint } from '../mesh/ground.ts'
import { Layout } from '../mesh/layout.ts'
import type { LevelGeometry } from './level-geometry.ts'
import { occludersOf } from './occluders.ts'

/** The options for every kind of level. */
export interface MeshOptions {
  /** The up axis. By default "z" for a grid or a floor plan, and "y" for any other level. */
  up?: UpAxis
  /**
   * How many of the level's units make a metre, for the defaults of all lengths and speeds. By default 1, or twice
   * `agentRadius` where that is 3 or more in a grid or a floor plan, or 6 or more in any other level.
   */
  unitsPerMetre?: number
  /** How far the mesh keeps from walls. */
  agentRadius?: number
  /** Instead of `agentRadius`: a radius for each size of agent. A navigator gets the smallest that its body fits. */
  agentRadii?: readonly number[]
  /** By area name: the path cost of a unit of length there, which is 1 unless listed. Infinity keeps navigators out. */
  costs?: AreaFactors
  /** By area name: the factor on a navigator's speed there. */
  speeds?: AreaFactors
  /** Areas that do not block sight, such as "fence". On a flat level, only "wall" ever blocks it. */
  seeThrough?: readonly string[]
}

export const MESH_OPTIONS = [
  'up',
  'unitsPerMetre',
  'agentRadius',
  'agentRadii',
  'costs',
  'speeds',
  'seeThrough',
] as const

/** The options of any kind of level, with their defaults filled in. `agentRadius` is the smallest. */
export interface MeshSettings extends MeshOptions {
  up: UpAxis
  unitsPerMetre: number
  agentRadius: number
  agentHeight: number
  occluders?: LevelGeometry
}

/** A person, in metres. */
export const USUAL_AGENT = { radius: 0.5, height: 2, step: 0.5 }

/** Radii from here up are taken not to be metres. Floor plans are often in pixels, and triangles seldom. */
export const LEAST_RADIUS_IN_OTHER_UNITS = { plan: 3, triangles: 6 }

/** In units other than metres, an agent is taken to be the size of a person. */
const guessUnitsPerMetre = (level: 'plan' | 'triangles', agentRadius = USUAL_AGENT.radius): number =>
  agentRadius < LEAST_RADIUS_IN_OTHER_UNITS[level] ? 1 : agentRadius / USUAL_AGENT.radius

export function checkLength(name: string, value: unknown): void {
  if (!(Number.isFinite(value) && (value as number) > 0))
    throw new RangeError(`"${name}" must be a number above 0, not ${quote(value)}.`)
}

const LENGTHS = ['unitsPerMetre', 'agentRadius', 'agentHeight', 'stepHeight', 'cellSize']

/** Returns the smallest radius, if any is given. */
export function checkMeshOptions(options: MeshOptions): number | undefined {
  const { up, agentRadius, agentRadii } = options
  if (up !== undefined && up !== 'y' && up !== 'z') throw new RangeError('"up" must be "y" or "z".')
  for (const [name, value] of Object.entries(options))
    if (value !== undefined && LENGTHS.includes(name)) checkLength(name, value)
  if (agentRadii === undefined) return agentRadius
  if (agentRadius !== undefined) throw new TypeError('Give either "agentRadius" or "agentRadii", not both.')
  if (!Array.isArray(agentRadii) || agentRadii.length === 0)
    throw new TypeError(`"agentRadii" must be a list of numbers, such as [8, 24], not ${quote(agentRadii)}.`)
  for (const [at, radius] of agentRadii.entries()) checkLength(`agentRadii[${at}]`, radius)
  return Math.min(...agentRadii)
}

/** Fills in the defaults. A grid has those of a floor plan, and any level with heights those of triangles. */
export function settingsFor(
  level: 'plan' | 'triangles',
  options: MeshOptions & { agentHeight?: number },
  radius: number | undefined,
): MeshSettings {
  const {
    up = level === 'plan' ? 'z' : 'y',
    unitsPerMetre = guessUnitsPerMetre(level, radius),
    agentHeight = USUAL_AGENT.height * unitsPerMetre,
  } = options
  return { ...options, up, unitsPerMetre, agentHeight, agentRadius: radius ?? USUAL_AGENT.radius * unitsPerMetre }
}

/** `areas` are as `listAreas` gives them. */
export function layoutOf(level: Blueprint['level'], areas: string[], settings: MeshSettings): Layout {
  const { up, unitsPerMetre, agentRadius, agentHeight, costs = {}, speeds = {} } = settings
  checkFactors('costs', costs, areas)
  checkFactors('speeds', speeds, areas)
  const { seeThrough = [] } = settings
  if (!Array.isArray(seeThrough))
    throw new TypeError(`"seeThrough" must be a list of areas, such as ["fence"], not ${quote(seeThrough)}.`)
  const occluders = settings.occluders === undefined ? undefined : occludersOf(settings.occluders, up, seeThrough)
  for (const name of seeThrough) indexOfArea([...areas, ...(settings.occluders?.areas ?? [])], name)
  const sight = { ...(occluders && { occluders }), ...(seeThrough.length > 0 && { seeThrough: [...seeThrough] }) }
  const agentRadii = [...new Set([agentRadius, ...(settings.agentRadii ?? [])])].sort((a, b) => a - b)
  const factors = { costs: { ...costs }, speeds: { ...speeds } }
  return new Layout(new Ground({ up, unitsPerMetre, agentRadii, agentHeight, areas, ...factors, ...sight, level }))
}
