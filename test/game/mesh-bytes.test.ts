import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { saveBehaviors } from 'hordetree'
import { buildNavMesh, navMeshFromBytes, navMeshFromGrid, navMeshFromPlan } from 'hordetree/recast'
import { expect, test } from 'vitest'
import { ROOT } from '../support/commands.ts'
import { gridOf, tiled, trip, xy } from './grids.ts'
import { at, decks, level } from './levels.ts'

const OPTIONS = { agentRadii: [0.3, 0.7], costs: { mud: 3, water: Infinity }, speeds: { mud: 0.5 }, up: 'z' }
const ZONES = ['mud', 'water'].map((area, at) => ({ area, shape: { x: 3, y: 3 * at, width: 2, height: 2 } }))
const RAMP = {
  ...decks([0, 3, 0, 6, 0], [3, 5, 0, 6, 0, 0.5], [5, 8, 0, 6, 0.5]),
  areas: ['floor', 'mud', 'water'],
  triangleAreas: [0, 0, 1, 1, 0, 0],
}

test.each([
  ['tiles', () => navMeshFromGrid(gridOf('...mm... ...mm... ........ ...~~... ...~#... ........'), OPTIONS)],
  ['a floor plan', () => navMeshFromPlan({ floor: { x: 0, y: 0, width: 8, height: 6 }, zones: ZONES }, OPTIONS)],
  ['triangles', () => buildNavMesh(RAMP, { ...OPTIONS, up: 'y' })],
])('the bytes of %s give the same mesh, with its options and changes', async (kind, build) => {
  const navMesh = await build()
  const point = (x, v, height = 0) => (navMesh.up === 'y' ? { x, y: height, z: v } : { x, y: v, z: 0 })
  navMesh.addObstacle({ center: point(1, 4), size: point(1, 1), breakCost: 9 })
  navMesh.addLink({ from: point(2, 5), to: point(6, 5, 0.5), oneWay: true })
  if (kind === 'tiles') navMesh.setTile(7, 5, 'wall')
  const copy = navMeshFromBytes(navMesh.toBytes().buffer)
  expect([copy.picture(), copy.picture(0.7), copy.outlines()]).toEqual([
    navMesh.picture(),
    navMesh.picture(0.7),
    navMesh.outlines(),
  ])
  const [first, second] = await Promise.all(
    [navMesh, copy].map(async (each) => trip(await level(each), point(1, 1), point(7, 1, 0.5))),
  )
  expect([first.state, second]).toEqual(['arrived', first])
})

test('bytes that are damaged anywhere, cut short or of another kind are refused by name', async () => {
  const { world, navMesh } = await tiled('.# ..')
  const bytes = navMesh.toBytes()
  for (let at = 0; at < bytes.length; at++) {
    expect(() => navMeshFromBytes(bytes.with(at, bytes[at] ^ 16))).toThrow(
      /hordetree navmesh|navmesh is (damaged|cut short|of version)/,
    )
    expect(() => navMeshFromBytes(bytes.subarray(0, at))).toThrow('cut short')
  }
  expect(() => navMeshFromBytes(saveBehaviors(world, { include: { navigation: world.navigation } }))).toThrow(
    'no hordetree navmesh',
  )
  expect(() => navMeshFromBytes('text')).toThrow('the Uint8Array that toBytes returned')
  expect(navMeshFromBytes(Buffer.concat([Buffer.of(0), bytes]).subarray(1)).areaAt(xy(0.5, 0.5))).toBe('floor')
})

// Never write these files again: they stand for the meshes that games have baked.
test.each([
  ['grid', '2849b46ef3e90d3cde8b5bd3fe92dbbe8a7462b5b4a9fbba17d9ecdee88b571d'],
  ['plan', 'be35759d56e707856b48910e138412ce5d92816b6defdb00b350f6b7a3067fda'],
  ['triangles', '43aea2960b8692ea75953698db9fb4abd8f327c2a0bd304b68a54064eed68a00'],
])('the bytes of version 1 of a %s open whole', async (kind, sha256) => {
  const bytes = readFileSync(`${ROOT}test/data/frozen/version-1-${kind}.navmesh`)
  expect(createHash('sha256').update(bytes).digest('hex')).toBe(sha256)
  const navMesh = navMeshFromBytes(bytes)
  const { obstacles, links } = navMesh.picture()
  expect([obstacles, links]).toMatchObject([[{ breakCost: 9 }], [{ oneWay: true, to: { x: 6 } }]])
  const places = [at(1, 1), at(4, 1), at(4, 5), at(7.6, 5.6, 0.5)]
  expect(places.map((point) => navMesh.areaAt(point))).toEqual([
    'floor',
    'mud',
    'water',
    kind === 'grid' ? undefined : 'floor',
  ])
  expect(navMesh.nearestPoint(at(4, 5), 0.5)).toBeUndefined()
  const { state, seconds } = trip(await level(navMesh), at(1, 1), at(7, 1, 0.5), { speed: 2, radius: 0.7 })
  expect([state, seconds.mud]).toEqual(['arrived', expect.closeTo(2, 0)])
})
