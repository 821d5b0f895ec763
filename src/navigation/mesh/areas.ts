import { isRecord, quote, suggestion } from '../../engine/base/index.ts'

/** The first of every level's areas. It is never walkable. */
export const WALL = 0
export const WALL_NAME = 'wall'
/** The default area. */
export const FLOOR_NAME = 'floor'

const MOST_AREAS = 255
/** Costs and speed factors further from 1 than this would swamp a 32-bit sum. */
const MOST_FACTOR = 1e6

/** A factor for each area, by the area's name. */
export type AreaFactors = Readonly<Record<string, number>>

/** A level's areas as the mesh numbers them: the wall first, and each name once. */
export function listAreas(names: readonly string[]): string[] {
  const odd = names.findIndex((name) => typeof name !== 'string' || name === '')
  if (odd >= 0) throw new TypeError(`An area must be named by a string, not ${quote(names[odd])}.`)
  const nearMiss = names.find((name) => name !== WALL_NAME && /^\s*walls?\s*$/i.test(name))
  if (nearMiss)
    throw new RangeError(
      `The area ${quote(nearMiss)} would be walked on. Name it "wall" if it is solid, and something else if not.`,
    )
  const areas = [...new Set([WALL_NAME, ...names])]
  checkAreaCount(areas)
  return areas
}

/** Takes distinct names, with the wall among them. An area's number must fit a byte. */
export function checkAreaCount(areas: readonly string[]): void {
  if (areas.length > MOST_AREAS + 1)
    throw new RangeError(
      `A level can have ${MOST_AREAS} areas beside "wall", and ${quote(areas[MOST_AREAS + 1])} is one too many.`,
    )
}

export function indexOfArea(areas: readonly string[], name: string): number {
  const area = areas.indexOf(name)
  if (area >= 0) return area
  throw new RangeError(`The level has no area ${quote(name)}.${suggestion(String(name), areas)}`)
}

/** A cost of Infinity bars an area. */
export function checkFactors(option: 'costs' | 'speeds', factors: AreaFactors, areas: readonly string[]): void {
  if (!isRecord(factors) || factors instanceof Map)
    throw new TypeError(`"${option}" must be an object with a number for each area, not ${quote(factors)}.`)
  for (const [name, factor] of Object.entries(factors)) {
    const isBar = option === 'costs' && factor === Infinity
    if (indexOfArea(areas, name) === WALL && !isBar)
      throw new RangeError(`"wall" is solid, so it takes no "${option}". Give such tiles an area of another name.`)
    if (isBar || (typeof factor === 'number' && factor >= 1 / MOST_FACTOR && factor <= MOST_FACTOR)) continue
    const orBar = option === 'costs' ? ', or Infinity to bar it' : ''
    throw new RangeError(
      `"${option}" of ${quote(name)} must be a number from ${1 / MOST_FACTOR} to ${MOST_FACTOR}${orBar}, not ${quote(factor)}.`,
    )
  }
}

/** JSON has no Infinity, so a bar is stored as null. */
export const fromStored = (factors: Readonly<Record<string, number | null>>): AreaFactors =>
  Object.fromEntries(Object.entries(factors).map(([name, factor]) => [name, factor ?? Infinity]))

/** For each area, its factor or else 1. */
export const factorsByArea = (factors: AreaFactors, areas: readonly string[]): Float64Array =>
  Float64Array.from(areas, (name) => (Object.hasOwn(factors, name) ? factors[name] : 1))
