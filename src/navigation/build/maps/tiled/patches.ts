import { quote } from '../../../../engine/base/index.ts'
import type { Vec2 } from '../../../../engine/index.ts'
import type { Fields } from '../fields.ts'
import { WALL_NAME } from '../../../mesh/areas.ts'
import { overriding, type MarkReader, type Marks } from './marks.ts'
import { box, moved, patchesOfShape, placeOf, type Move, type Patch } from './outlines.ts'
import type { Tile, Tilesets } from './tilesets.ts'

const FLIPS_X = 0x8000_0000
const FLIPS_Y = 0x4000_0000
const SWAPS_AXES = 0x2000_0000

/**
 * From a tile's image to where Tiled draws it at some size, with its bottom left corner at 0, 0. The axes are swapped
 * before the flips, and the tileset's offset is neither swapped nor flipped.
 */
function drawn({ set, width, height }: Tile, gid: number, size: Vec2): Move {
  const scale = { x: size.x / width, y: size.y / height }
  if (set.json.fillmode === 'preserve-aspect-fit') scale.x = scale.y = Math.min(scale.x, scale.y)
  const offset = set.part('tileoffset')
  const [across, down] = gid & SWAPS_AXES ? [size.y, size.x] : [size.x, size.y]
  const middle = { x: across / 2 + offset.number('x', 0) * scale.x, y: -down / 2 + offset.number('y', 0) * scale.y }
  return (point) => {
    const [u, v] = [(point.x - width / 2) * scale.x, (point.y - height / 2) * scale.y]
    const [x, y] = gid & SWAPS_AXES ? [v, u] : [u, v]
    return { x: middle.x + (gid & FLIPS_X ? -x : x), y: middle.y + (gid & FLIPS_Y ? -y : y) }
  }
}

/** The point of a tile object that its x and y give, from its bottom left corner. */
function anchorOf({ set }: Tile, size: Vec2): Vec2 {
  const name = set.text('objectalignment', 'unspecified').replace('unspecified', 'bottomleft')
  return {
    x: size.x * (name.endsWith('left') ? 0 : name.endsWith('right') ? 1 : 0.5),
    y: -size.y * (name.startsWith('bottom') ? 0 : name.startsWith('top') ? 1 : 0.5),
  }
}

/** Works out the walls and areas of tiles and objects. */
export class PatchReader {
  constructor(
    private readonly tilesets: Tilesets,
    private readonly marks: MarkReader,
    private readonly cell: Vec2,
    private readonly lineWidth: number,
  ) {}

  /** A tile's patches, relative to the top left corner of its cell. */
  ofCell(gid: number, layer: Fields, layerMarks: Marks): Patch[] {
    const tile = this.tilesets.tileOf(gid, layer)
    const size = tile.set.json.tilerendersize === 'grid' ? this.cell : { x: tile.width, y: tile.height }
    const draw = drawn(tile, gid, size)
    return moved(moved(this.ofImage(tile, layerMarks), draw), ({ x, y }) => ({ x, y: y + this.cell.y }))
  }

  /** An object's patches, in its layer's coordinates. */
  ofObject(object: Fields, layerMarks: Marks): Patch[] {
    const marks = overriding(this.marks.read(object), layerMarks)
    if (object.has('template')) {
      if (marks.isWall === false && marks.area === undefined) return []
      object.refuse(
        `comes from the template ${quote(object.json.template)}, which cannot be read. Export with "Detach templates", ` +
          `or if it is no wall, set ${quote(this.marks.wallProperty)} to false on it or its layer`,
      )
    }
    const gid = object.whole('gid', 0)
    if (gid === 0) {
      const area = marks.isWall ? WALL_NAME : marks.area
      return area === undefined ? [] : patchesOfShape(object, area, this.lineWidth)
    }
    const tile = this.tilesets.tileOf(gid, object)
    const size = { x: object.number('width', 0) || tile.width, y: object.number('height', 0) || tile.height }
    const [anchor, place] = [anchorOf(tile, size), placeOf(object)]
    const patches = moved(this.ofImage(tile, marks), drawn(tile, gid, size))
    return moved(patches, ({ x, y }) => place({ x: x - anchor.x, y: y - anchor.y }))
  }

  /**
   * A tile that is itself marked solid is solid all over, as in most games' physics. Otherwise its collision shapes say
   * where.
   */
  private ofImage(tile: Tile, outerMarks: Marks): Patch[] {
    const { isWall, area } = overriding(outerMarks, tile.marks)
    const parts = tile.shapes.flatMap((shape) => {
      const own = this.marks.read(shape)
      const inside = (own.isWall ?? own.area === undefined) ? (isWall === false ? undefined : WALL_NAME) : own.area
      return inside === undefined ? [] : patchesOfShape(shape, inside, this.lineWidth)
    })
    const outline = box(tile.width, tile.height)
    if (isWall && (tile.marks.isWall || !parts.some((part) => part.area === WALL_NAME)))
      return [{ area: WALL_NAME, outline }]
    return area === undefined ? parts : [{ area, outline }, ...parts]
  }
}
