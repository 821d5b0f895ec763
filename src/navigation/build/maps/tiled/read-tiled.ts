import { checkOptions, quote } from '../../../../engine/base/index.ts'
import type { Vec2 } from '../../../../engine/index.ts'
import type { GridLevel } from '../../grid-level.ts'
import { choices, Fields } from '../fields.ts'
import { FLOOR_NAME } from '../../../mesh/areas.ts'
import { checkTileCount } from '../limits.ts'
import { Canvas, type Stamp } from './canvas.ts'
import { forEachTile } from './chunks.ts'
import { extentOf } from './extent.ts'
import { layersOf, namesOf, type Layer } from './layers.ts'
import { MarkReader } from './marks.ts'
import { PatchReader } from './patches.ts'
import { Tilesets } from './tilesets.ts'

export interface TiledOptions {
  /** The custom property that makes a tile, an object or a layer solid. "collides" by default. */
  wallProperty?: string
  /** The custom property that names an area. "area" by default. */
  areaProperty?: string
  /** The names of layers or groups in which everything is solid. Give an empty list to allow a map with no walls. */
  wallLayers?: readonly string[]
  /** The parsed tilesets that are in files of their own, by file name. */
  tilesets?: Readonly<Record<string, unknown>>
  /** The area of a cell that has no tile on any layer, such as "wall". "floor" by default. */
  emptyArea?: string
  /** How wide a polyline is, in pixels. 1 by default. */
  lineWidth?: number
}

function paint(canvas: Canvas, reader: PatchReader, cell: Vec2, layer: Layer): void {
  const { fields, offset, marks, chunks, objects } = layer
  const stampsByGid = new Map<number, Stamp[]>()
  forEachTile(chunks, (gid, column, row) => {
    let stamps = stampsByGid.get(gid)
    if (!stamps)
      stampsByGid.set(gid, (stamps = reader.ofCell(gid, fields, marks).map((patch) => canvas.stampOf(patch))))
    const x = offset.x + column * cell.x
    const y = offset.y + row * cell.y
    canvas.addFloor(x, y)
    for (const stamp of stamps) canvas.addTile(stamp, x, y)
  })
  for (const object of objects)
    for (const patch of reader.ofObject(object, marks)) canvas.addShape(canvas.stampOf(patch), offset.x, offset.y)
}

function openMap(json: unknown): Fields {
  const map = new Fields(json, 'The Tiled map')
  const type = map.text('type', 'map')
  if (type !== 'map') map.refuse(`is of the type ${quote(type)}, not "map"`)
  if (!map.has('layers')) map.refuse('has no "layers", so it is no .tmj file')
  const orientation = map.text('orientation', 'orthogonal')
  if (orientation !== 'orthogonal') map.refuse(`is ${quote(orientation)}. Only orthogonal maps can be read`)
  if (map.json.infinite !== true) checkTileCount(map.place, map.size('width'), map.size('height'))
  return map
}

/** Reads the walls and areas of a parsed Tiled map, for `navMeshFromGrid`. Its units are the map's pixels. */
export function readTiled(json: unknown, options: TiledOptions = {}): GridLevel {
  const known = ['wallProperty', 'areaProperty', 'wallLayers', 'tilesets', 'emptyArea', 'lineWidth'] as const
  checkOptions('readTiled()', options, known)
  const given = new Fields(options, 'readTiled()')
  const lineWidth = given.number('lineWidth', 1)
  if (lineWidth <= 0) given.refuse(`needs a "lineWidth" above 0, not ${lineWidth}`)
  const emptyArea = given.text('emptyArea', FLOOR_NAME)
  const marks = new MarkReader(given.text('wallProperty', 'collides'), given.text('areaProperty', 'area'))

  const map = openMap(json)
  const cell = { x: map.size('tilewidth'), y: map.size('tileheight') }
  const layers = layersOf(map, marks, given.list('wallLayers', []) as string[])
  const canvas = new Canvas(extentOf(map, cell, layers))
  const reader = new PatchReader(new Tilesets(map, given.part('tilesets').json, marks), marks, cell, lineWidth)
  for (const layer of layers) paint(canvas, reader, cell, layer)
  const level = canvas.finish(emptyArea)

  if (!marks.hasSeenWall && !given.has('wallLayers') && (given.has('wallProperty') || !canvas.hasWalls)) {
    map.refuse(
      `has nothing with the property ${quote(marks.wallProperty)} set. Say what is solid with the option ` +
        `"wallProperty" (it has ${choices(marks.trueNames)}) or "wallLayers" (it has ${choices(namesOf(layers))}). ` +
        'If nothing is, give wallLayers: []',
    )
  }
  return level
}
