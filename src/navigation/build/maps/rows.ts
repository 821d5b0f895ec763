import { checkOptions, isRecord, quote } from '../../../engine/base/index.ts'
import type { GridLevel } from '../grid-level.ts'
import { checkTileCount, numberArea } from './limits.ts'

export interface RowsOptions {
  /** The side of a tile, or its length along each axis. 1 by default. */
  tileSize?: GridLevel['tileSize']
  /** The area that each character stands for. Unless it says otherwise, "." is floor and "#" is wall. */
  legend?: Readonly<Record<string, string>>
}

function areasBySign(legend: RowsOptions['legend'] = {}): Map<string, string> {
  if (!isRecord(legend))
    throw new TypeError(`"legend" must be an object, as in { "~": "water" }, not ${quote(legend)}.`)
  const odd = Object.keys(legend).find((sign) => Array.from(sign).length !== 1)
  if (odd !== undefined) throw new RangeError(`Each key of "legend" must be one character, and ${quote(odd)} is not.`)
  return new Map(Object.entries({ '.': 'floor', '#': 'wall', ...legend }))
}

/** Turns a map that is drawn as text, with a string for each row and a character for each tile, into a grid. */
export function readRows(rows: readonly string[], options: RowsOptions = {}): GridLevel {
  checkOptions('readRows', options, ['tileSize', 'legend'])
  if (!Array.isArray(rows) || !rows[0] || rows.some((row) => typeof row !== 'string'))
    throw new TypeError(`readRows takes a list of strings, such as ["#..#", "#..#"], not ${quote(rows)}.`)
  const { tileSize = 1, legend } = options
  const areas: string[] = []
  const numbers = new Map(Array.from(areasBySign(legend), ([sign, area]) => [sign, numberArea(areas, area)]))
  const [width, height] = [Array.from(rows[0]).length, rows.length]
  checkTileCount('The map', width, height)

  const tiles = new Uint8Array(width * height)
  for (let row = 0; row < height; row++) {
    const signs = Array.from<string>(rows[row])
    if (signs.length !== width) throw new RangeError(`Row ${row} is ${signs.length} wide, but row 0 is ${width} wide.`)
    for (const [column, sign] of signs.entries()) {
      const area = numbers.get(sign)
      if (area === undefined)
        throw new RangeError(`The tile at column ${column}, row ${row} is ${quote(sign)}, which is not in "legend".`)
      tiles[row * width + column] = area
    }
  }
  return { width, height, tileSize, tiles, areas }
}
