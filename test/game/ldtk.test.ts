import { readLdtk } from 'hordetree/recast'
import { expect, test } from 'vitest'

const gridOf = (more) => ({
  __identifier: 'Terrain',
  __type: 'IntGrid',
  __cWid: 2,
  __cHei: 2,
  __gridSize: 8,
  layerDefUid: 1,
  intGridCsv: [0, 1, 2, 1],
  ...more,
})
const levelOf = (identifier, ...layers) => ({
  identifier,
  iid: `id of ${identifier}`,
  worldX: 512,
  layerInstances: [{ __identifier: 'Things', __type: 'Entities' }, ...(layers.length > 0 ? layers : [gridOf()])],
})
const projectOf = (more, names = ['Walls', 'mud'], definition = {}) => ({
  defs: {
    layers: [
      {
        uid: 1,
        identifier: 'Terrain',
        intGridValues: names.map((identifier, at) => ({ value: at + 1, identifier, groupUid: at + 1 })),
        ...definition,
      },
    ],
  },
  levels: [levelOf('Cave')],
  worlds: [],
  ...more,
})
const withLayers = (...layers) => ({ levels: [levelOf('Cave', ...layers)] })
const filled = (value, more) => gridOf({ intGridCsv: [value, value, value, value], ...more })
const areasOf = (...args) => {
  const { tiles, areas } = readLdtk(...args)
  return Array.from(tiles, (index) => areas[index]).join(' ')
}
const [USUAL, MUDDY] = ['floor wall mud wall', 'mud mud mud mud']

test('a layer is read in the pixels of its level, with its offset', () => {
  const layer = gridOf({ __cWid: 4, __cHei: 1, __pxTotalOffsetX: 3, __pxTotalOffsetY: -4 })
  expect(readLdtk(projectOf(withLayers(layer)))).toMatchObject({
    width: 4,
    height: 1,
    tileSize: 8,
    origin: { x: 3, y: -4 },
  })
  expect(areasOf(projectOf())).toBe(USUAL)
})

test('walls are the values that say so, by name or group, or a lone one without a name', () => {
  expect(areasOf(projectOf({}, ['mud', 'solid']))).toBe('floor mud wall mud')
  expect(areasOf(projectOf({}, ['rock', 'mud'], { intGridValuesGroups: [{ uid: 1, identifier: 'walls' }] }))).toBe(
    USUAL,
  )
  expect(areasOf(projectOf(withLayers(filled(1)), [null]))).toBe('wall wall wall wall')
})

test.each([[['dirt', 'stone']], [['walls', null]], [['walls', 'stone_wall']], [['floor']]])(
  'the names %j leave a doubt',
  (names) => {
    expect(() => readLdtk(projectOf({}, names))).toThrow(`List them in the option "walls". It has "${names[0]}"`)
  },
)

test('the option names walls by identifier or number, and no other value is one', () => {
  expect(areasOf(projectOf({}, ['dirt', null]), { walls: ['dirt'] })).toBe('floor wall 2 wall')
  expect(areasOf(projectOf({}, ['wall', 'mud']), { walls: [0, 2] })).toBe('wall 1 wall 1')
})

test('a level is chosen by identifier or iid, in any world', () => {
  const levels = [levelOf('Cave'), levelOf('Bog', filled(2))]
  expect(['Cave', 'id of Bog'].map((level) => areasOf(projectOf({ levels }), { level }))).toEqual([USUAL, MUDDY])
  expect(() => readLdtk(projectOf({ levels }))).toThrow('with the option "level": "Cave", "Bog".')
  const worlds = [
    { identifier: 'Over', levels },
    { identifier: 'Under', levels: [levelOf('Cave', filled(2))] },
  ]
  const project = projectOf({ levels: [], worlds })
  expect([areasOf(project, { level: 'Bog' }), areasOf(project, { world: 'Under', level: 'Cave' })]).toEqual([
    MUDDY,
    MUDDY,
  ])
  expect(() => readLdtk(project, { level: 'Cave' })).toThrow('with the option "world": "Over", "Under".')
})

test('a layer is chosen by its name', () => {
  const project = (name) => projectOf(withLayers(gridOf(), filled(2, { __identifier: name })))
  expect([areasOf(project('Collisions')), areasOf(project('Collisions'), { layer: 'Terrain' })]).toEqual([MUDDY, USUAL])
  expect(() => readLdtk(project('Light'))).toThrow('with the option "layer": "Terrain", "Light".')
})

test('a level that is saved apart is given parsed', () => {
  const project = projectOf({
    levels: [{ ...levelOf('Cave'), layerInstances: null, externalRelPath: 'game/Cave.ldtkl' }],
  })
  expect(areasOf(project, { level: levelOf('Cave') })).toBe(USUAL)
  expect(() => readLdtk(project)).toThrow('The level "Cave" is saved in "game/Cave.ldtkl"')
  expect(() => readLdtk(project, { level: levelOf('Bog') })).toThrow('is no level of this project')
})

test.each([
  ['must be an object from JSON.parse, not text', '{}'],
  ['is only a level', levelOf('Cave')],
  ['is no .ldtk file', { layers: [] }],
  ['has no level "cave". It has "Cave"', projectOf(), { level: 'cave' }],
  ['has no IntGrid layer "Things". It has "Terrain"', projectOf(), { layer: 'Things' }],
  ['has no value "lava". It has "Walls", "mud"', projectOf(), { walls: ['lava'] }],
  ['has no option "wall"', projectOf(), { wall: [1] }],
  ['has 4 cells, but is 3 x 2', projectOf(withLayers(gridOf({ __cWid: 3 })))],
  ['holds 7, which is none of its values', projectOf(withLayers(filled(7)))],
  ['is from before LDtk 0.8', projectOf(withLayers(gridOf({ intGridCsv: undefined, intGrid: [] })))],
  ['spans 9000000 x 2 tiles', projectOf(withLayers(gridOf({ __cWid: 9e6 })))],
])('a refusal says: %s', (message, project, options) => {
  expect(() => readLdtk(project, options)).toThrow(message)
})
