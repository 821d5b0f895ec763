import { navMeshFromGrid, readRows } from 'hordetree/navigation'
import { expect, test } from 'vitest'

test('each character is a tile, of the area that the legend gives it', () => {
  const legend = { '~': 'water', '🌲': 'wall', '@': 'floor', l: 'lava' }
  const navMesh = navMeshFromGrid(readRows(['.#~', '🌲@.'], { tileSize: 16, legend }))
  expect([0, 1].map((row) => [0, 1, 2].map((column) => navMesh.getTile(column, row)))).toEqual([
    ['floor', 'wall', 'water'],
    ['wall', 'floor', 'floor'],
  ])
  expect(navMesh.areaAt({ x: 40, y: 8 })).toBe('water')
  // An area that no tile has yet.
  navMesh.setTile(0, 0, 'lava')
  expect(navMesh.getTile(0, 0)).toBe('lava')
})

test('a legend can give "." and "#" other meanings', () => {
  const navMesh = navMeshFromGrid(readRows(['.#'], { legend: { '.': 'wall', '#': 'road' } }))
  expect([navMesh.getTile(0, 0), navMesh.areaAt({ x: 1.5, y: 0.5 })]).toEqual(['wall', 'road'])
})

test.each([
  ['..\n..', {}, 'takes a list of strings'],
  [[], {}, 'takes a list of strings'],
  [[[0, 1]], {}, 'takes a list of strings'],
  [['...', '..'], {}, 'Row 1 is 2 wide, but row 0 is 3 wide.'],
  [['...', '..x'], {}, 'The tile at column 2, row 1 is "x", which is not in "legend".'],
  [['.'], { legend: { water: '~' } }, 'must be one character, and "water" is not'],
  [['.'], { legend: '~' }, '"legend" must be an object'],
  [['.'], { legend: { '~': 3 } }, 'An area must be named by a string'],
  [['.'], { tilesize: 2 }, 'tileSize'],
])('%j with %j is refused', (rows, options, message) => {
  expect(() => navMeshFromGrid(readRows(rows, options))).toThrow(message)
})
