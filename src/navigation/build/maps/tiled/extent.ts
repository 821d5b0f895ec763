import type { Vec2 } from '../../../../engine/index.ts'
import type { Fields } from '../fields.ts'
import { checkTileCount } from '../limits.ts'
import { forEachTile } from './chunks.ts'
import type { Layer } from './layers.ts'

/** Where a level's grid lies. `width` and `height` are in cells, and the rest in pixels. */
export interface Extent {
  width: number
  height: number
  cell: Vec2
  origin: Vec2
}

/** The grid moves with the tile layers if all have one offset. An infinite map ends at its outermost tiles. */
export function extentOf(map: Fields, cell: Vec2, layers: readonly Layer[]): Extent {
  const tiled = layers.filter(({ chunks }) => chunks.length > 0)
  const [first] = tiled
  const isShared = first && tiled.every(({ offset }) => offset.x === first.offset.x && offset.y === first.offset.y)
  const shift = isShared ? first.offset : { x: 0, y: 0 }

  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity]
  for (const { chunks, offset } of map.json.infinite === true ? tiled : []) {
    const [across, down] = [(offset.x - shift.x) / cell.x, (offset.y - shift.y) / cell.y]
    forEachTile(chunks, (_gid, column, row) => {
      left = Math.min(left, Math.floor(column + across))
      top = Math.min(top, Math.floor(row + down))
      right = Math.max(right, Math.ceil(column + across) + 1)
      bottom = Math.max(bottom, Math.ceil(row + down) + 1)
    })
  }
  if (left > right) [left, top, right, bottom] = [0, 0, map.size('width'), map.size('height')]
  const [width, height] = [right - left, bottom - top]
  checkTileCount(map.place, width, height)
  return { width, height, cell, origin: { x: shift.x + left * cell.x, y: shift.y + top * cell.y } }
}
