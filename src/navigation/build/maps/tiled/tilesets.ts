import { quote } from '../../../../engine/base/index.ts'
import { Fields, type Json } from '../fields.ts'
import type { MarkReader, Marks } from './marks.ts'

export interface Tile {
  set: Fields
  /** The size of its image. */
  width: number
  height: number
  marks: Marks
  /** From Tiled's collision editor. */
  shapes: readonly Fields[]
}

/** The four bits above these are flags. */
export const ID_BITS = 0x0fff_ffff

/** A file's name without folders or extension, since the JSON of "../sets/cave.tsx" is likely to be in "cave.tsj". */
const stemOf = (path: string): string => path.replace(/^.*[\\/]/, '').replace(/\.(tsx|tsj|json|xml)$/i, '')

/** Before Tiled 1.2, tiles and their properties were in two objects by id. */
function entriesOf(set: Fields): Map<number, Fields> {
  const place = (id: number | string): string => `The tile ${id} of the tileset ${quote(set.json.name ?? '')}`
  if (Array.isArray(set.json.tiles))
    return new Map(
      set.parts('tiles', 'tile').map((tile) => [tile.whole('id'), new Fields(tile.json, place(tile.whole('id')))]),
    )
  const [tiles, properties] = [set.part('tiles'), set.part('tileproperties')]
  const ids = Object.keys({ ...tiles.json, ...properties.json })
  return new Map(
    ids.map((id) => [Number(id), new Fields({ ...tiles.part(id).json, properties: properties.json[id] }, place(id))]),
  )
}

/** Finds the tile of a global id. A tileset in another file is needed only if the map uses it. */
export class Tilesets {
  private readonly sets: { firstId: number; listed: Fields; find?: (id: number) => Tile | undefined }[]

  constructor(
    private readonly map: Fields,
    files: Json,
    private readonly marks: MarkReader,
  ) {
    const all = map.parts('tilesets', 'tileset', [])
    const sources = all.map((listed) => listed.text('source', ''))
    function fileOf(source: string): unknown {
      if (Object.hasOwn(files, source)) return files[source]
      const isAlike = (path: string): boolean => stemOf(path) === stemOf(source)
      const names = Object.keys(files).filter(isAlike)
      return names.length === 1 && sources.filter(isAlike).length === 1 ? files[names[0]] : undefined
    }
    this.sets = all
      .map((listed, index) => {
        const file = sources[index] ? fileOf(sources[index]) : undefined
        const set = !sources[index] ? listed : file && new Fields(file, `The tileset ${quote(sources[index])}`)
        return { firstId: listed.size('firstgid'), listed, find: set instanceof Fields ? this.finder(set) : undefined }
      })
      .sort((a, b) => a.firstId - b.firstId)
  }

  tileOf(gid: number, user: Fields): Tile {
    const id = gid & ID_BITS
    const set = this.sets.findLast(({ firstId }) => firstId <= id)
    if (set && !set.find) {
      const source = set.listed.text('source')
      const first = /\.(tsx|xml)$/i.test(source) ? 'That is XML: export it as JSON, and give' : 'Give'
      this.map.refuse(
        `uses the tileset ${quote(source)}. ${first} it parsed, as in { tilesets: { ${JSON.stringify(source)}: json } }`,
      )
    }
    return set?.find!(id - set.firstId) ?? user.refuse(`uses the tile ${id}, which is in no tileset`)
  }

  private finder(set: Fields): (id: number) => Tile | undefined {
    const plain: Tile = { set, width: set.number('tilewidth'), height: set.number('tileheight'), marks: {}, shapes: [] }
    const count = set.whole('tilecount', ID_BITS)
    const tiles = new Map<number, Tile>()
    for (const [id, entry] of entriesOf(set)) {
      tiles.set(id, {
        set,
        width: entry.number('width', entry.number('imagewidth', plain.width)),
        height: entry.number('height', entry.number('imageheight', plain.height)),
        marks: this.marks.read(entry),
        shapes: new Fields(entry.part('objectgroup').json, entry.place).parts('objects', 'object', []),
      })
    }
    return (id) => tiles.get(id) ?? (id < count ? plain : undefined)
  }
}
