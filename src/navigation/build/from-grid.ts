import { checkOptions, countOf, quote } from '../../engine/base/index.ts'
import { listAreas } from '../mesh/areas.ts'
import { Mesh } from '../mesh/mesh.ts'
import type { NavMesh } from '../mesh/nav-mesh.ts'
import { MOST_TILES, type TileGrid } from '../mesh/tile-grid.ts'
import type { GridLevel } from './grid-level.ts'
import {
  checkLength,
  checkMeshOptions,
  LEAST_RADIUS_IN_OTHER_UNITS,
  layoutOf,
  MESH_OPTIONS,
  settingsFor,
  USUAL_AGENT,
  type MeshOptions,
} from './mesh-options.ts'
import { areasOfZones, convexShapesOf } from './shapes.ts'

/** As a share of a tile: a body of 12 pixels on tiles of 16. */
const USUAL_RADIUS = 3 / 8

function tilesOf({ width, height, tiles, areas: names }: GridLevel, areas: readonly string[]): Uint8Array {
  if (tiles?.length !== width * height) {
    const given = typeof tiles?.length === 'number' ? tiles.length : quote(tiles)
    throw new RangeError(
      `A grid of ${width} by ${height} needs one flat list of ${width * height} "tiles", not ${given}.`,
    )
  }
  const numbers = names.map((name) => areas.indexOf(name))
  const converted = new Uint8Array(tiles.length)
  for (let tile = 0; tile < tiles.length; tile++) {
    const area = typeof tiles[tile] === 'number' ? numbers[tiles[tile]] : undefined
    if (area === undefined) {
      const place = `column ${tile % width}, row ${Math.floor(tile / width)}`
      throw new RangeError(
        `The tile at ${place} is ${quote(tiles[tile])}, which is no index into the ${countOf(names.length, 'name')} of "areas".`,
      )
    }
    converted[tile] = area
  }
  return converted
}

function gridOf(level: GridLevel, areas: readonly string[]): TileGrid {
  const { width, height, tileSize, origin = { x: 0, y: 0 } } = level
  for (const name of ['width', 'height'] as const) {
    if (!(Number.isInteger(level[name]) && level[name] > 0))
      throw new RangeError(`A grid's "${name}" must be a whole number of tiles, not ${quote(level[name])}.`)
  }
  if (width * height > MOST_TILES)
    throw new RangeError(`A grid of ${width} by ${height} is too large. The most is ${MOST_TILES} tiles.`)
  const { x: tileU, y: tileV } = typeof tileSize === 'object' && tileSize ? tileSize : { x: tileSize, y: tileSize }
  for (const side of [tileU, tileV]) checkLength('tileSize', side)
  if (!Number.isFinite(origin?.x) || !Number.isFinite(origin?.y))
    throw new RangeError(`A grid's "origin" needs finite x and y.`)
  return { width, height, tileU, tileV, originU: origin.x, originV: origin.y, tiles: tilesOf(level, areas) }
}

/** Where tiles are in metres, or a scale is given, an agent is no larger than a person. */
function usualRadius({ tileU, tileV }: TileGrid, { unitsPerMetre }: MeshOptions): number {
  const radius = USUAL_RADIUS * Math.min(tileU, tileV)
  if (unitsPerMetre === undefined && radius >= LEAST_RADIUS_IN_OTHER_UNITS.plan) return radius
  return Math.min(radius, USUAL_AGENT.radius * (unitsPerMetre ?? 1))
}

/** Makes the exact mesh of a level of tiles. */
export function navMeshFromGrid(level: GridLevel, options: MeshOptions = {}): NavMesh {
  checkOptions('navMeshFromGrid', options, MESH_OPTIONS)
  checkOptions('A grid', level, ['width', 'height', 'tileSize', 'tiles', 'areas', 'origin', 'walls', 'zones'])
  const givenRadius = checkMeshOptions(options)
  if (!Array.isArray(level.areas))
    throw new TypeError(
      `A grid's "areas" must be a list of names, such as ["floor", "wall"], not ${quote(level.areas)}.`,
    )
  const areas = listAreas([...level.areas, ...areasOfZones(level)])
  const grid = gridOf(level, areas)
  const flat = { grid, floor: [], shapes: convexShapesOf(level, areas) }
  return Mesh.of(layoutOf(flat, areas, settingsFor('plan', options, givenRadius ?? usualRadius(grid, options))))
}
