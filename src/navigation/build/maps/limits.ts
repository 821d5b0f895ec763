import { quote } from '../../../engine/format/wording.ts'

export const WALL = 'wall'
/** The area of whatever names none. */
export const GROUND = 'ground'

const MOST_TILES = 16_777_216
const MOST_AREAS = 255

export function checkTileCount(place: string, width: number, height: number): void {
  if (width * height > MOST_TILES)
    throw new RangeError(`${place} spans ${width} x ${height} tiles. The most that can be read is 16,777,216.`)
}

/** Adds the name if it is new. */
export function indexOfArea(areas: string[], name: string): number {
  const index = areas.indexOf(name)
  if (index >= 0) return index
  if (areas.length === MOST_AREAS)
    throw new RangeError(`A level can have ${MOST_AREAS} areas, and ${quote(name)} is one too many.`)
  return areas.push(name) - 1
}
