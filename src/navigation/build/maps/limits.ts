import { checkAreaCount } from '../../mesh/areas.ts'
import { MOST_TILES } from '../../mesh/tile-grid.ts'

export function checkTileCount(place: string, width: number, height: number): void {
  if (width * height > MOST_TILES)
    throw new RangeError(`${place} spans ${width} x ${height} tiles. The most that can be read is 16,777,216.`)
}

/** Returns an area's index, and adds the name to the list if it is new. */
export function numberArea(areas: string[], name: string): number {
  const index = areas.indexOf(name)
  if (index >= 0) return index
  areas.push(name)
  checkAreaCount(areas)
  return areas.length - 1
}
