import { gunzipSync, unzlibSync } from 'fflate'
import { decompress } from 'fzstd'
import { messageOf, quote } from '../../../../engine/base/index.ts'
import type { Fields } from '../fields.ts'
import { checkTileCount } from '../limits.ts'

/** A rectangle of cells, from the first column and row that it holds. */
export interface Block {
  column: number
  row: number
  width: number
  height: number
}

export interface Chunk extends Block {
  /** Row by row, global tile ids with their flags. */
  gids: Uint32Array
}

/** `room` limits the output, so that damaged data cannot claim all memory. */
const UNPACKERS: Record<string, (packed: Uint8Array, room: number) => Uint8Array> = {
  '': (packed) => packed,
  zlib: (packed, room) => unzlibSync(packed, { out: new Uint8Array(room) }),
  gzip: (packed, room) => gunzipSync(packed, { out: new Uint8Array(room) }),
  zstd: (packed) => decompress(packed),
}

function unpack(layer: Fields, text: string, room: number): Uint8Array {
  const compression = layer.text('compression', '')
  if (!Object.hasOwn(UNPACKERS, compression))
    layer.refuse(`is compressed with ${quote(compression)}, which cannot be read. Use zlib, gzip or zstd`)
  try {
    const letters = atob(text)
    const packed = new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at))
    return UNPACKERS[compression](packed, room)
  } catch (error) {
    return layer.refuse(`has damaged data (${messageOf(error).replace(/\.$/, '')})`)
  }
}

function gidsOf(layer: Fields, holder: Fields, count: number): Uint32Array {
  if (typeof holder.json.data === 'string') {
    const bytes = unpack(layer, holder.json.data, 4 * count + 1)
    if (bytes.length !== 4 * count) holder.refuse(`has data of the wrong length for its ${count} cells`)
    const view = new DataView(bytes.buffer, bytes.byteOffset)
    return new Uint32Array(count).map((_, at) => view.getUint32(4 * at, true))
  }
  const data = holder.list('data')
  if (data.length !== count) holder.refuse(`has ${data.length} tiles for its ${count} cells`)
  return new Uint32Array(count).map((_, at) => {
    const gid = data[at]
    // A script that sets the top flag with `|` writes a negative number.
    if (typeof gid === 'number' && (gid === gid >>> 0 || gid === (gid | 0))) return gid
    return holder.refuse(`holds ${quote(gid)}, which is no tile's id`)
  })
}

/** A tile layer of a finite map is one chunk. */
export function chunksOf(layer: Fields): Chunk[] {
  return (layer.has('chunks') ? layer.parts('chunks', 'chunk') : [layer]).map((holder) => {
    const [width, height] = [holder.size('width'), holder.size('height')]
    checkTileCount(holder.place, width, height)
    const gids = gidsOf(layer, holder, width * height)
    return { column: holder.whole('x', 0), row: holder.whole('y', 0), width, height, gids }
  })
}

export function forEachTile(chunks: readonly Chunk[], visit: (gid: number, column: number, row: number) => void): void {
  for (const { column, row, width, height, gids } of chunks) {
    for (let down = 0, at = 0; down < height; down++)
      for (let across = 0; across < width; across++, at++)
        if (gids[at] !== 0) visit(gids[at], column + across, row + down)
  }
}
