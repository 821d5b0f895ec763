import { deflateSync, gzipSync } from 'node:zlib'
import { readTiled } from 'hordetree/recast'
import { describe, expect, test } from 'vitest'

const [FLOOR, ROCK, MUD, BRIDGE, POST, BLOCK, SLOPE] = [1, 2, 3, 4, 5, 6, 7]
const [FLIP_X, FLIP_Y, SWAP] = [0x80000000, 0x40000000, 0x20000000]

const marked = (values) => ({ properties: Object.entries(values).map(([name, value]) => ({ name, value })) })
const SOLID = marked({ collides: true })
const rect = (x, y, width, height) => ({ x, y, width, height })
const points = (...pairs) => pairs.map(([x, y]) => ({ x, y }))
const shaped = (...objects) => ({ objectgroup: { objects } })

const SET = {
  name: 'cave',
  tilewidth: 16,
  tileheight: 16,
  tilecount: 8,
  tiles: [
    { id: 1, ...SOLID },
    { id: 2, ...marked({ area: 'mud' }) },
    { id: 3, ...marked({ area: 'bridge' }) },
    { id: 4, ...shaped(rect(1, 2, 3, 5)) },
    { id: 5, ...shaped(rect(0, 0, 16, 16)) },
    { id: 6, ...shaped({ x: 0, y: 16, polygon: points([0, 0], [16, 0], [16, -16]) }) },
  ],
}

const tiles = (rows, more) => ({
  type: 'tilelayer',
  name: 'tiles',
  width: rows[0].length,
  height: rows.length,
  data: rows.flat(),
  ...more,
})
const objects = (list, more) => ({ type: 'objectgroup', name: 'things', objects: list, ...more })
const group = (layers, more) => ({ type: 'group', name: 'group', layers, ...more })
const mapOf = (layers, more) => ({
  type: 'map',
  orientation: 'orthogonal',
  width: layers[0].width ?? 4,
  height: layers[0].height ?? 4,
  tilewidth: 16,
  tileheight: 16,
  tilesets: [{ firstgid: 1, ...SET }],
  layers,
  ...more,
})
const withSet = (more) => ({ tilesets: [{ firstgid: 1, ...SET, ...more }] })

/** The first letter of each tile's area, with a space between rows. */
const picture = ({ tiles, areas, width }) =>
  Array.from(tiles, (index, at) => (at > 0 && at % width === 0 ? ' ' : '') + areas[index][0]).join('')
const draw = (layers, more, options) => picture(readTiled(mapOf(layers, more), options))
const wallsOf = (object, more, options) =>
  readTiled(mapOf([objects([{ id: 9, ...object }], SOLID)], more), options).walls

describe('tile layers', () => {
  test('give walls and areas, whatever the flags', () => {
    const level = readTiled(
      mapOf([
        tiles([
          [FLOOR, ROCK + FLIP_X, 0],
          [MUD + SWAP + FLIP_Y, ROCK + 0x10000000, BLOCK],
        ]),
      ]),
    )
    expect(picture(level)).toBe('fwf mww')
    expect(level).toMatchObject({ width: 3, height: 2, tileSize: 16, origin: { x: 0, y: 0 }, walls: [], zones: [] })
  })

  test('may have 255 areas beside "wall", of which "floor" is one', () => {
    const kinds = Array.from({ length: 254 }, (_, id) => ({ id, ...marked({ area: `a${id}` }) }))
    const row = [ROCK, ...kinds.map(({ id }) => 9 + id), 0]
    const tilesets = [
      ...withSet({ tiles: [SET.tiles[0]] }).tilesets,
      { ...SET, firstgid: 9, tilecount: 254, tiles: kinds },
    ]
    const level = readTiled(mapOf([tiles([row])], { tilesets }))
    expect(Array.from(level.tiles, (index) => level.areas[index])).toEqual([
      'wall',
      ...kinds.map(({ id }) => `a${id}`),
      'floor',
    ])
  })

  test('the top area wins, a plain tile changes none, and nothing covers a wall', () => {
    expect(draw([tiles([[MUD, MUD, ROCK, MUD]]), tiles([[BRIDGE, FLOOR, BRIDGE, ROCK]])])).toBe('bmww')
  })

  test("a layer's properties come before its tiles', and a group's reach its layers, hidden or not", () => {
    const row = [[FLOOR, 0, ROCK]]
    const size = { width: 3, height: 1 }
    expect(draw([group([tiles(row, { visible: false })], SOLID)], size)).toBe('wfw')
    expect(draw([group([tiles(row, marked({ collides: false }))], SOLID)], size)).toBe('fff')
    expect(draw([tiles(row, marked({ area: 'ice' }))])).toBe('ifw')
    expect(draw([group([tiles(row)])], size, { wallLayers: ['group'] })).toBe('wfw')
  })

  test('an empty cell is floor unless an option names its area', () => {
    expect(draw([tiles([[FLOOR, 0, 0]]), tiles([[0, FLOOR, 0]])], {}, { emptyArea: 'wall' })).toBe('ffw')
  })

  test('offsets add up, and move the grid if all layers share them', () => {
    const floor = tiles([[FLOOR, FLOOR, FLOOR]])
    const rocks = (offsetx) => group([tiles([[ROCK, ROCK, 0]], { offsetx })], { offsetx: 6 })
    expect(draw([floor, rocks(10)])).toBe('fww')
    const between = readTiled(mapOf([floor, rocks(2)]))
    expect([picture(between), between.walls]).toEqual(['fff', [rect(8, 0, 32, 16)]])
    const alone = readTiled(mapOf([rocks(2)], { width: 3, height: 1 }))
    expect([picture(alone), alone.origin, alone.walls]).toEqual(['wwf', { x: 8, y: 0 }, []])
  })

  test('tiles need not be square, and a large one stands on the bottom left of its cell', () => {
    const level = readTiled(
      mapOf(
        [
          tiles([
            [0, 0, 0],
            [0, 0, 0],
            [ROCK, 0, 0],
          ]),
        ],
        { tilewidth: 8, tileheight: 8 },
      ),
    )
    expect(picture(level)).toBe('fff wwf wwf')
    const flat = readTiled(mapOf([tiles([[ROCK], [0]])], { tileheight: 8, ...withSet({ tileheight: 8 }) }))
    expect([picture(flat), flat.tileSize, flat.walls]).toEqual(['w f', { x: 16, y: 8 }, []])
    const fitted = { tilewidth: 8, tileheight: 8, ...withSet({ tilerendersize: 'grid' }) }
    expect(
      draw(
        [
          tiles([
            [0, 0],
            [ROCK, 0],
          ]),
        ],
        fitted,
      ),
    ).toBe('ff wf')
  })

  test('an infinite map reaches from its first tile to its last', () => {
    const chunks = [
      { ...rect(-4, -2, 2, 2), data: [0, 0, 0, ROCK] },
      { ...rect(0, 0, 2, 2), data: [MUD, 0, 0, 0] },
    ]
    const level = readTiled(mapOf([{ type: 'tilelayer', chunks }], { infinite: true }))
    expect([picture(level), level.origin]).toEqual(['wfff fffm', { x: -48, y: -16 }])
  })

  const gids = Array.from({ length: 64 }, (_, at) => (at % 3 === 0 ? ROCK + FLIP_X : FLOOR))
  const bytes = Buffer.from(new Uint32Array(gids).buffer)
  const ENCODED = [
    ['', bytes.toString('base64')],
    ['zlib', deflateSync(bytes).toString('base64')],
    ['gzip', gzipSync(bytes).toString('base64')],
    ['zstd', 'KLUv/WQAAI0AAEACAACAAQAAAAIA8RcCW44Lw+NkvQ=='],
  ]

  test.each(ENCODED)(
    'Base64 with the compression "%s" reads as a list does, unless it is cut short',
    (compression, data) => {
      const layer = (more) => [tiles([gids], { encoding: 'base64', compression, data, ...more })]
      expect(draw(layer())).toBe(`${'wff'.repeat(21)}w`)
      expect(() => draw(layer({ data: data.slice(0, 24) }))).toThrow(/^The layer "tiles" has (damaged )?data/)
      expect(() => draw(layer({ width: 63 }))).toThrow(/^The layer "tiles" has (damaged )?data/)
    },
  )
})

describe("a tile's collision shapes", () => {
  test.each([
    [0, rect(17, 2, 3, 5)],
    [FLIP_X, rect(28, 2, 3, 5)],
    [FLIP_Y, rect(17, 9, 3, 5)],
    [FLIP_X + FLIP_Y, rect(28, 9, 3, 5)],
    [SWAP, rect(18, 1, 5, 3)],
    [SWAP + FLIP_X, rect(25, 1, 5, 3)],
    [SWAP + FLIP_Y, rect(18, 12, 5, 3)],
    [SWAP + FLIP_X + FLIP_Y, rect(25, 12, 5, 3)],
  ])('follow the flags %i', (flags, wall) => {
    expect(readTiled(mapOf([tiles([[0, POST + flags]])])).walls).toEqual([wall])
  })

  test('say which part is solid, even in a layer of walls, unless the tile itself is marked', () => {
    const level = readTiled(mapOf([tiles([[SLOPE]], SOLID)]))
    expect(draw([tiles([[SLOPE]])], withSet({ tiles: [{ ...SET.tiles[5], ...SOLID }] }))).toBe('w')
    expect([picture(level), level.walls]).toEqual(['f', [points([0, 16], [16, 16], [16, 0])]])
  })

  test("follow a tall image and its tileset's offset", () => {
    const set = withSet({
      tileoffset: { x: 1, y: 2 },
      tiles: [{ id: 0, imagewidth: 16, imageheight: 48, ...shaped(rect(4, 40, 8, 8)) }],
    })
    expect(readTiled(mapOf([tiles([[1, 0]])], set)).walls).toEqual([rect(5, 10, 8, 8)])
    expect(readTiled(mapOf([tiles([[1 + SWAP, 0]])], set)).walls).toEqual([rect(41, 6, 8, 8)])
  })

  test('can be areas or nothing, by properties of their own', () => {
    const shapes = shaped(
      { ...rect(0, 0, 4, 4), ...marked({ area: 'mud' }) },
      { ...rect(8, 8, 4, 4), ...marked({ collides: false }) },
    )
    const level = readTiled(mapOf([tiles([[1]])], withSet({ tiles: [{ id: 0, ...shapes }] })), { wallLayers: [] })
    expect(level).toMatchObject({ walls: [], zones: [{ area: 'mud', shape: rect(0, 0, 4, 4) }] })
  })
})

describe('objects', () => {
  test("are walls or zones by their own properties or their layer's, and else nothing", () => {
    const list = [
      { ...rect(1, 1, 2, 2), ...SOLID },
      rect(5, 5, 2, 2),
      { ...rect(9, 9, 2, 2), ...marked({ area: 'ice' }) },
    ]
    expect(readTiled(mapOf([objects(list, { offsety: 10 })]))).toMatchObject({
      walls: [rect(1, 11, 2, 2)],
      zones: [{ area: 'ice', shape: rect(9, 19, 2, 2) }],
    })
    expect(readTiled(mapOf([objects(list, marked({ area: 'mud' }))])).zones.map(({ area }) => area)).toEqual([
      'mud',
      'ice',
    ])
  })

  test('turn clockwise about their x and y', () => {
    expect(wallsOf({ ...rect(20, 10, 8, 4), rotation: 90 })).toEqual([rect(16, 10, 4, 8)])
    const [[, corner]] = wallsOf({ ...rect(20, 10, 8, 4), rotation: -30 })
    expect(corner).toEqual({ x: expect.closeTo(20 + 4 * Math.sqrt(3)), y: expect.closeTo(6) })
  })

  test.each([4, 50, 900])('an ellipse %i long is wrapped within a pixel', (long) => {
    const [corners] = wallsOf({ ...rect(-long, -long / 2, 2 * long, long), ellipse: true })
    const reach = (x, y) => Math.hypot(x, 2 * y) - long
    for (const [at, { x, y }] of corners.entries()) {
      const next = corners[(at + 1) % corners.length]
      expect(reach(x, y)).toBeLessThan(1)
      expect(reach((x + next.x) / 2, (y + next.y) / 2)).toBeCloseTo(0)
    }
  })

  test('a line is a strip, and a point or a text is nothing', () => {
    const polyline = points([0, 0], [10, 0], [10, 0], [10, 6])
    expect(wallsOf({ x: 5, y: 5, polyline }, {}, { lineWidth: 2 })).toEqual([rect(4, 4, 12, 2), rect(14, 4, 2, 8)])
    expect(wallsOf(rect(5, 5, 0, 4))).toEqual([rect(4.5, 4.5, 1, 5)])
    expect(wallsOf({ ...rect(5, 5, 0, 0), point: true })).toEqual([])
    expect(wallsOf({ ...rect(5, 5, 9, 9), text: { text: 'Keep out' } })).toEqual([])
  })

  test('a tile object is scaled, flipped, aligned and turned with its shapes', () => {
    const placed = rect(40, 40, 32, 16)
    expect(wallsOf({ ...placed, gid: FLOOR })).toEqual([rect(40, 24, 32, 16)])
    expect(wallsOf({ ...placed, gid: POST + FLIP_X })).toEqual([rect(64, 26, 6, 5)])
    expect(wallsOf({ ...placed, gid: FLOOR, rotation: 90 })).toEqual([rect(40, 40, 16, 32)])
    expect(wallsOf({ ...placed, gid: FLOOR }, withSet({ objectalignment: 'center' }))).toEqual([rect(24, 32, 32, 16)])
    expect(readTiled(mapOf([objects([{ ...placed, gid: ROCK }])])).walls).toEqual([rect(40, 24, 32, 16)])
  })

  test("a higher layer's tile covers a zone", () => {
    const river = objects([rect(0, 0, 16, 16)], marked({ area: 'water' }))
    const level = readTiled(mapOf([river, tiles([[BRIDGE, BRIDGE]])], { width: 2, height: 1 }))
    expect([picture(level), level.zones]).toEqual([
      'bb',
      ['water', 'bridge'].map((area) => ({ area, shape: rect(0, 0, 16, 16) })),
    ])
  })
})

describe('tilesets and properties', () => {
  const row = [tiles([[FLOOR, ROCK]])]

  test('in the form before Tiled 1.2', () => {
    const old = withSet({ tileproperties: { 1: { collides: 'true' } }, tiles: { 0: shaped(rect(1, 1, 2, 2)) } })
    const level = readTiled(mapOf([{ ...row[0], properties: { area: 'ice' } }], old))
    expect([picture(level), level.walls]).toEqual(['iw', [rect(1, 1, 2, 2)]])
  })

  test('by other names, in any letter case', () => {
    const set = withSet({
      tiles: [
        { id: 0, ...marked({ terrain: 'ice' }) },
        { id: 1, ...marked({ Solid: 1 }) },
      ],
    })
    expect(draw(row, set, { wallProperty: 'solid', areaProperty: 'terrain' })).toBe('iw')
    expect(() => draw(row, set)).toThrow('"wallProperty" (it has "Solid") or "wallLayers" (it has "tiles")')
    expect(draw(row, set, { wallLayers: [] })).toBe('ff')
  })

  test('from other files, which are needed only if they are used', () => {
    const apart = {
      tilesets: [
        { firstgid: 1, source: '../sets/cave.tsx' },
        { firstgid: 9, source: ':/automap-tiles.tsx' },
      ],
    }
    for (const name of ['../sets/cave.tsx', 'cave.tsj'])
      expect(draw(row, apart, { tilesets: { [name]: SET } })).toBe('fw')
    expect(() => draw(row, apart)).toThrow('uses the tileset "../sets/cave.tsx". That is XML')
    const twins = {
      tilesets: [
        { firstgid: 1, source: 'a/cave.tsj' },
        { firstgid: 2, source: 'b/cave.tsj' },
      ],
    }
    expect(() => draw(row, twins, { tilesets: { 'a/cave.tsj': SET } })).toThrow('uses the tileset "b/cave.tsj"')
  })
})

const ONE = [tiles([[ROCK]])]
const FAR = [0, 1e6].map((at) => ({ ...rect(at, at, 1, 1), data: [ROCK] }))

test.each([
  ['is XML', '<?xml version="1.0"?><map/>'],
  ['must be an object from JSON.parse, not text', '{}'],
  ['is of the type "tileset"', { type: 'tileset' }],
  ['is "isometric"', mapOf(ONE, { orientation: 'isometric' })],
  ['is "hexagonal"', mapOf(ONE, { orientation: 'hexagonal' })],
  [
    'The object 3 of the layer "things" comes from the template "door.tx"',
    mapOf([objects([{ id: 3, template: 'door.tx' }])]),
  ],
  ['is compressed with "lzma"', mapOf([tiles([[1]], { data: 'AAAA', compression: 'lzma' })])],
  ['has 2 tiles for its 1 cells', mapOf([tiles([[1]], { data: [1, 1] })])],
  ["holds 1.5, which is no tile's id", mapOf([tiles([[1.5]])])],
  ['uses the tile 9, which is in no tileset', mapOf([tiles([[9]])])],
  ['has "colides", but not "collides"', mapOf([tiles([[1]], marked({ colides: true }))])],
  ['needs true or false as "collides", not "top"', mapOf([tiles([[1]], marked({ collides: 'top' }))])],
  ['has nothing with the property "blocks" set', mapOf([tiles([[POST]])]), { wallProperty: 'blocks' }],
  ['has no layer "Walls". It has "tiles"', mapOf(ONE), { wallLayers: ['Walls'] }],
  ['needs a list as its "wallLayers"', mapOf(ONE), { wallLayers: 'tiles' }],
  ['has no option "walls"', mapOf(ONE), { walls: [] }],
  ['spans 1000001 x 1000001 tiles', mapOf([{ type: 'tilelayer', chunks: FAR }], { infinite: true })],
  ['spans 4097 x 4096 tiles', mapOf(ONE, { width: 4097, height: 4096 })],
  [
    '255 areas',
    mapOf([objects(Array.from({ length: 255 }, (_, at) => ({ ...rect(0, 0, 1, 1), ...marked({ area: `a${at}` }) })))]),
  ],
])('a refusal says: %s', (message, map, options) => {
  expect(() => readTiled(map, options)).toThrow(message)
})
