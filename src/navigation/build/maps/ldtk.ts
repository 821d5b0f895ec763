import { checkOptions, quote } from '../../../engine/base/index.ts'
import type { GridLevel } from '../grid-level.ts'
import { choices, Fields } from './fields.ts'
import { areasOfValues, isWallName } from './ldtk-values.ts'
import { FLOOR_NAME, WALL_NAME } from '../../mesh/areas.ts'
import { checkTileCount, numberArea } from './limits.ts'

export interface LdtkOptions {
  /**
   * A level's identifier or iid, or the parsed `.ldtkl` of a level that is saved in its own file. Needed if there are
   * several.
   */
  level?: string | object
  /** A world's identifier or iid. Needed if several have a level of that name. */
  world?: string
  /** An IntGrid layer's identifier. By default the only one, or the one with a name such as "Collisions". */
  layer?: string
  /** The solid values, by number or identifier; 0 is an empty cell. By default those with a name such as "walls". */
  walls?: readonly (number | string)[]
}

function choose(option: string, kind: string, all: readonly Fields[], wanted: unknown, field = 'identifier'): Fields {
  const found = wanted === undefined ? all : all.filter(({ json }) => json[field] === wanted || json.iid === wanted)
  if (found.length === 1) return found[0]
  const names = choices(all.map(({ json }) => json[field]))
  if (all.length === 0) throw new TypeError(`The LDtk project has no ${kind}.`)
  if (wanted === undefined) throw new TypeError(`Say which ${kind} to read, with the option "${option}": ${names}.`)
  throw new TypeError(`The LDtk project has no ${kind} ${quote(wanted)}. It has ${names}.`)
}

function levelOf(project: Fields, { level: wanted, world }: LdtkOptions): Fields {
  const worlds = project.parts('worlds', 'world', [])
  const homes = world !== undefined ? [choose('world', 'world', worlds, world)] : worlds.length > 0 ? worlds : [project]
  const levelsOf = (home: Fields): Fields[] => home.parts('levels', 'level')
  if (typeof wanted === 'object') {
    const file = new Fields(wanted, 'The option "level"')
    const isListed = ({ json }: Fields): boolean => json.uid === file.json.uid && json.iid === file.json.iid
    if (!homes.flatMap(levelsOf).some(isListed)) file.refuse('is no level of this project')
    return new Fields(wanted, `The level ${quote(file.json.identifier)}`)
  }
  const holders = homes.filter((home) => levelsOf(home).some(({ json }) => json.identifier === wanted))
  if (holders.length > 1) choose('world', 'world', holders, undefined)
  return choose('level', 'level', homes.flatMap(levelsOf), wanted)
}

function layerOf(level: Fields, wanted: string | undefined): Fields {
  if (!level.has('layerInstances') && level.has('externalRelPath'))
    level.refuse(`is saved in ${quote(level.json.externalRelPath)}. Parse that file, and give it as the option "level"`)
  const grids = level.parts('layerInstances', 'layer').filter(({ json }) => json.__type === 'IntGrid')
  const likely = grids.filter(({ json }) => isWallName(json.__identifier))
  if (wanted === undefined && likely.length === 1) return likely[0]
  return choose('layer', 'IntGrid layer', grids, wanted, '__identifier')
}

/**
 * Reads one IntGrid layer of a parsed LDtk project, for `navMeshFromGrid`. Its units are pixels from the top left of
 * the level.
 */
export function readLdtk(project: unknown, options: LdtkOptions = {}): GridLevel {
  checkOptions('readLdtk()', options, ['level', 'world', 'layer', 'walls'])
  const root = new Fields(project, 'The LDtk project')
  if (root.has('layerInstances')) root.refuse('is only a level. Give the .ldtk file, and this as the option "level"')
  if (!root.has('defs')) root.refuse('has no "defs", so it is no .ldtk file')
  const layer = layerOf(levelOf(root, options), options.layer)
  const definitions = root.part('defs').parts('layers', 'layer')
  const definition =
    definitions.find(({ json }) => json.uid === layer.json.layerDefUid) ?? layer.refuse('is not defined in the project')

  const [width, height] = [layer.size('__cWid'), layer.size('__cHei')]
  checkTileCount(layer.place, width, height)
  if (!layer.has('intGridCsv') && layer.has('intGrid')) layer.refuse('is from before LDtk 0.8. Save it in a later LDtk')
  const cells = layer.list('intGridCsv')
  if (cells.length !== width * height) layer.refuse(`has ${cells.length} cells, but is ${width} x ${height}`)

  const areas = [FLOOR_NAME, WALL_NAME]
  const indices = new Map<unknown, number>()
  for (const [value, area] of areasOfValues(definition, options.walls)) indices.set(value, numberArea(areas, area))
  const tiles = new Uint8Array(cells.length)
  for (let at = 0; at < tiles.length; at++)
    tiles[at] = indices.get(cells[at]) ?? layer.refuse(`holds ${quote(cells[at])}, which is none of its values`)
  const origin = { x: layer.number('__pxTotalOffsetX', 0), y: layer.number('__pxTotalOffsetY', 0) }
  return { width, height, tileSize: layer.size('__gridSize'), tiles, areas, origin }
}
