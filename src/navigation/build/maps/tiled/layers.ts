import { quote } from '../../../../engine/base/index.ts'
import type { Vec2 } from '../../../../engine/index.ts'
import { choices, type Fields } from '../fields.ts'
import { chunksOf, type Chunk } from './chunks.ts'
import { overriding, type MarkReader, type Marks } from './marks.ts'

/** A layer, with the offset and marks that it inherits from its groups. */
export interface Layer {
  fields: Fields
  /** In pixels. */
  offset: Vec2
  marks: Marks
  chunks: readonly Chunk[]
  objects: readonly Fields[]
}

const TYPES = ['tilelayer', 'objectgroup', 'imagelayer', 'group']

/** From the bottom up. Hidden layers count, since a collision layer is usually hidden. */
export function layersOf(map: Fields, reader: MarkReader, wallLayers: readonly string[]): Layer[] {
  const layers: Layer[] = []
  function addChildren(parent: Pick<Layer, 'fields' | 'offset' | 'marks'>): void {
    for (const fields of parent.fields.parts('layers', 'layer')) {
      const type = fields.text('type')
      if (!TYPES.includes(type)) fields.refuse(`is of the type ${quote(type)}, which cannot be read`)
      const named = { isWall: wallLayers.includes(fields.text('name', '')) || undefined }
      const layer = {
        fields,
        offset: { x: parent.offset.x + fields.number('offsetx', 0), y: parent.offset.y + fields.number('offsety', 0) },
        marks: overriding(named, overriding(reader.read(fields), parent.marks)),
        chunks: type === 'tilelayer' ? chunksOf(fields) : [],
        objects: type === 'objectgroup' ? fields.parts('objects', 'object') : [],
      }
      layers.push(layer)
      if (type === 'group') addChildren(layer)
    }
  }
  addChildren({ fields: map, offset: { x: 0, y: 0 }, marks: {} })
  const names = namesOf(layers)
  for (const name of wallLayers)
    if (!names.includes(name)) map.refuse(`has no layer ${quote(name)}. It has ${choices(names)}`)
  return layers
}

export const namesOf = (layers: readonly Layer[]): string[] => layers.map(({ fields }) => fields.text('name', ''))
