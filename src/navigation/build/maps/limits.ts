import { quote } from '../../../engine/base/index.ts'
import { MOST_AREAS } from '../../mesh/areas.ts'
import { MOST_TILES } from '../../mesh/tile-grid.ts'

export function checkTileCount(place: string, width: number, height: number): void {
  if (width * height > MOST_TILES)
    throw new RangeError(`${place} spans ${width} x ${height} tiles. The most that can be read is 16,777,216.`)
}

/** Adds the name if it is new. */
export function numberArea(areas: string[], name: string): number {
  const index = areas.indexOf(name)
  if (index >= 0) return index
  if (areas.length === MOST_AREAS)
    throw new RangeError(`A level can have ${MOST_AREAS} areas, and ${quote(name)} is one too many.`)
  return areas.push(name) - 1
}
