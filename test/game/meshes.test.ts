import { agentKey, getStatus, SUCCESS } from 'hordetree'
import { buildNavMesh, loadNavMesh, walkTo } from 'hordetree/recast'
import { exportNavMesh, floodFillPruneNavMesh, init, NavMeshQuery } from 'recast-navigation'
import { generateSoloNavMesh, generateTileCache, generateTiledNavMesh } from 'recast-navigation/generators'
import { beforeAll, describe, expect, test } from 'vitest'
import { readDetourMesh } from '../../src/navigation/build/recast/read-detour.ts'
import { node } from '../support/trees.ts'
import { at, decks, geometryOf, isInside, level, WALL } from './levels.ts'
import { groundByArea, joins } from './solids.ts'

const flat = (x, y) => ({ x, y, z: 0 })
const corners = (...numbers) => numbers.flatMap((x, index) => (index % 2 ? [] : [{ x, y: numbers[index + 1] }]))

describe('a floor plan', () => {
  const cup = corners(10, 10, 30, 10, 30, 30, 10, 30, 10, 28, 28, 28, 28, 12, 10, 12)

  test.each([
    ['clockwise', cup.toReversed()],
    ['anticlockwise', cup],
    ['closed', [...cup, cup[0]]],
  ])('takes a concave wall, %s, and leaves no floor inside or on top of it', async (_, wall) => {
    const plan = { floor: { x: 0, y: 0, width: 40, height: 40 }, walls: [wall, { x: 1, y: 33, width: 9, height: 6 }] }
    const { navMesh, walker, settle, stateOf, pointOf } = await level(plan, { flat: true })
    const eid = walker(flat(25, 20), flat(35, 20))
    let leftmost = Infinity
    settle([eid], () => (leftmost = Math.min(leftmost, pointOf(eid).x)))
    expect([stateOf(eid), leftmost < 10]).toEqual(['arrived', true])
    expect(navMesh.nearestPoint(flat(5, 36), 2)).toBeUndefined()
    expect(new Set(navMesh.outlines().flatMap((outline) => outline.map(({ z }) => z)))).toEqual(new Set([0]))
  })

  test('may have a concave floor, and be in pixels', async () => {
    const floor = corners(0, 0, 9000, 0, 9000, 6000, 8000, 6000, 8000, 1000, 0, 1000)
    const { walker, step, settle, stateOf, pointOf, distance } = await level(
      await buildNavMesh({ floor }, { agentRadius: 16 }),
      { flat: true },
    )
    const eids = [0, 1].map(() => walker(flat(100, 500), flat(8500, 5500), { speed: 400, stopDistance: 40 }))
    settle(eids, () => expect(pointOf(eids[0]).x > 8000 || pointOf(eids[0]).y < 1000).toBe(true))
    expect(eids.map(stateOf)).toEqual(['arrived', 'arrived'])
    for (let frame = 0; frame < 10; frame++) step()
    expect(distance(eids[0], pointOf(eids[1]))).toBeGreaterThan(20)
  })

  test.each([
    [{ floor: { x: 0, y: 0, w: 9, h: 9 } }, 'floor must be { x, y, width, height }'],
    [
      {
        floor: cup,
        walls: [
          cup,
          [
            [1, 2],
            [3, 4],
            [5, 9],
          ],
        ],
      },
      'walls[1] must be',
    ],
    [{ floor: cup, walls: [corners(1, 1, 9, 9)] }, 'walls[0] has no area'],
    [{ floor: { x: 0, y: 0, width: 0.9, height: 0.9 } }, 'nowhere to walk'],
    [{ walls: [] }, 'either triangles'],
  ])('that is wrong is refused by name: %#', async (plan, message) => {
    await expect(buildNavMesh(plan)).rejects.toThrow(message)
  })
})

describe('a bridge over a floor', () => {
  const BRIDGE = decks([0, 60, 0, 30, 0], [5, 20, 12, 18, 0, 4], [20, 40, 12, 18, 4])

  test('is reached by its ramp from right below, and left by it again', async () => {
    const { world, walker, settle, pointOf } = await level(BRIDGE)
    const eid = walker(at(35, 15), at(35, 15, 4))
    let height = 0
    const keepsToTheFloor = () => {
      expect(Math.abs(pointOf(eid).y - height)).toBeLessThan(0.7)
      height = pointOf(eid).y
    }
    expect(settle([eid], keepsToTheFloor)).toBeGreaterThan(10)
    expect(height).toBeCloseTo(4, 1)
    walkTo(world, eid, at(35, 15), 5)
    expect(settle([eid], keepsToTheFloor)).toBeGreaterThan(10)
    expect(height).toBeLessThan(0.3)
  })

  test('keeps those on it from pushing those below, and obstacles to their own storey', async () => {
    const { navMesh, walker, step, pointOf } = await level(BRIDGE)
    const eids = [walker(at(30, 15)), walker(at(30.1, 15, 4))]
    navMesh.addObstacle({ center: at(25, 15, 2), size: at(2, 2, 4) })
    navMesh.addObstacle({ center: at(35, 15, 5), size: at(2, 2, 2) })
    for (let frame = 0; frame < 10; frame++) step()
    expect(eids.map((eid) => pointOf(eid).x)).toEqual([30, Math.fround(30.1)])
    const isFree = (point) => navMesh.nearestPoint(point, 0.1) !== undefined
    expect([at(25, 15), at(25, 15, 4), at(35, 15), at(35, 15, 4)].map(isFree)).toEqual([false, true, true, false])
  })
})

test('a spiral ramp is climbed to its top', async () => {
  const pointAt = (radius, step) => [
    radius * Math.cos((step * Math.PI) / 16),
    step / 10,
    radius * Math.sin((step * Math.PI) / 16),
  ]
  const { positions, indices } = decks([-15, 15, -15, 15, 0])
  for (let step = 0; step < 96; step++) {
    const first = positions.length / 3
    positions.push(...pointAt(2, step), ...pointAt(2, step + 1), ...pointAt(6, step + 1), ...pointAt(6, step))
    indices.push(...[0, 1, 2, 0, 2, 3].map((corner) => first + corner))
  }
  const { walker, settle, stateOf, pointOf } = await level({ positions, indices })
  const [x, y, z] = pointAt(4, 93)
  const eid = walker(at(13, -13), { x, y, z })
  settle([eid])
  expect([stateOf(eid), Math.round(pointOf(eid).y)]).toEqual(['arrived', 9])
})

test('a level too far from the origin is refused', async () => {
  await expect(buildNavMesh({ floor: { x: 1e5, y: 0, width: 20, height: 20 } })).rejects.toThrow(
    'too far from the origin',
  )
})

describe('a chase', () => {
  const chase = ({ world, spawn }, from, target) => {
    const { eid, tree } = spawn(from, node('chase', { target: { key: 'foe' } }), { foe: { type: 'entity' } })
    agentKey(world, tree, 'foe', 'entity').set(eid, target)
    return eid
  }

  test.each([0.95, 2.3])('goes for the floor below a target %f m above it, not the one overhead', async (height) => {
    const scene = await level(decks([0, 40, 0, 20, 0], [5, 15, 5, 15, 0, 2.8], [15, 30, 5, 15, 2.8]))
    const target = scene.entityAt(at(25, 10, height))
    const eid = chase(scene, at(25, 10, 2.9), target)
    scene.finish(eid)
    expect([getStatus(scene.world, eid), scene.pointOf(eid).y < 0.3]).toEqual([SUCCESS, true])
  })

  test('goes on while its target is on a link', async () => {
    const scene = await level(decks([0, 20, 0, 10, 0], [30, 40, 0, 10, 0]))
    scene.navMesh.addLink({ from: at(19, 5), to: at(31, 5) })
    const eid = chase(scene, at(2, 5), scene.walker(at(18, 5), at(38, 5)))
    scene.finish(eid)
    expect([getStatus(scene.world, eid), scene.pointOf(eid).x > 35]).toEqual([SUCCESS, true])
  })
})

test.each([0, 8])(
  'there is a way to flee along a corridor that climbs %i m, whatever side the threat is on',
  async (rise) => {
    const { world, spawn, walker, step } = await level(decks([0, 40, 0, 3, 0, rise]))
    const threat = walker(at(3, 1.5, (rise * 3) / 40), undefined, { radius: 0 })
    const eids = Array.from({ length: 9 }, (_, index) => {
      const root = node('canFlee', { from: { key: 'foe' } })
      const { eid, tree } = spawn(at(5, 0.9 + index * 0.15, rise / 8), root, { foe: { type: 'entity' } })
      agentKey(world, tree, 'foe', 'entity').set(eid, threat)
      return eid
    })
    step()
    expect(eids.map((eid) => getStatus(world, eid))).toEqual(eids.map(() => SUCCESS))
  },
)

describe('a baked navmesh', () => {
  const { positions, indices } = geometryOf({ size: 40, walls: [WALL] })
  const config = { cs: 0.25, ch: 0.1, walkableRadius: 2, walkableHeight: 20, walkableClimb: 5 }
  const bake = {
    solo: () => generateSoloNavMesh(positions, indices, config).navMesh,
    tiled: () => generateTiledNavMesh(positions, indices, { ...config, tileSize: 24 }).navMesh,
    'tile cache': () => generateTileCache(positions, indices, { ...config, tileSize: 24 }).navMesh,
    'tiled, as bytes': () => exportNavMesh(bake.tiled()),
    'solo, as a buffer': () => exportNavMesh(bake.solo()).slice().buffer,
  }
  beforeAll(() => init())

  test.each(Object.keys(bake))('%s is walked by a short way, and takes obstacles', async (kind) => {
    const { world, navMesh, walker, settle, stateOf, pointOf } = await level(await loadNavMesh(bake[kind]()))
    const eid = walker(at(10, 10), at(30, 10))
    const seconds = settle([eid], () => expect(isInside(pointOf(eid), WALL)).toBe(false))
    expect(stateOf(eid)).toBe('arrived')
    expect(seconds * 5).toBeLessThan((2 * Math.hypot(9, 20) + 2) * 1.1)
    navMesh.addObstacle({ center: at(20, 35, 1), size: at(1, 10, 2) })
    walkTo(world, eid, at(10, 10), 5)
    expect([settle([eid]), stateOf(eid)]).toEqual([1 / 60, 'unreachable'])
  })

  test('keeps its links, and leaves out the polygons that were pruned', async () => {
    const jump = { startPosition: at(18, 10), endPosition: at(22, 10), radius: 1, bidirectional: false }
    const { navMesh: baked } = generateTiledNavMesh(positions, indices, {
      ...config,
      tileSize: 80,
      offMeshConnections: [jump],
    })
    const { walker, settle } = await level(await loadNavMesh(exportNavMesh(baked)))
    expect(settle([walker(at(10, 10), at(30, 10))])).toBeLessThan(4.2)
    expect(settle([walker(at(30, 10), at(10, 10))])).toBeGreaterThan(9)

    const box = geometryOf({ size: 40, walls: [[10, 10, 20, 20]] })
    const roofed = generateSoloNavMesh(box.positions, box.indices, config).navMesh
    expect((await loadNavMesh(roofed)).nearestPoint(at(20, 20, 3), 1)).toBeDefined()
    floodFillPruneNavMesh(roofed, [new NavMeshQuery(roofed).findNearestPoly(at(5, 5)).nearestRef])
    expect((await loadNavMesh(roofed)).nearestPoint(at(20, 20, 3), 1)).toBeUndefined()
  })

  test.each([
    [9, 0.5, true],
    [11, 2, true],
    [10, 0.1, false],
    [11, 1, false],
  ])('joins a link that ends at %f with a radius of %f as Detour does', async (x, radius, isJoined) => {
    const banks = decks([0, 10, 0, 10, 0], [14, 24, 0, 10, 0])
    const jump = { startPosition: at(x, 5), endPosition: at(24 - x, 5), radius, bidirectional: true }
    const { navMesh } = generateSoloNavMesh(banks.positions, banks.indices, { ...config, offMeshConnections: [jump] })
    const { path } = new NavMeshQuery(navMesh).computePath(at(2, 5), at(22, 5))
    expect([path.at(-1).x > 21, joins(await loadNavMesh(navMesh), at(2, 5), at(22, 5))]).toEqual([isJoined, isJoined])
  })

  test('has the areas that are named, and no polygons of "wall"', async () => {
    const banks = decks([0, 10, 0, 10, 0], [14, 24, 0, 10, 0])
    const { navMesh } = generateSoloNavMesh(banks.positions, banks.indices, { ...config, maxEdgeLen: 0 })
    navMesh.setPolyArea(new NavMeshQuery(navMesh).findNearestPoly(at(19, 5)).nearestRef, 7)
    const { floor } = groundByArea(readDetourMesh(navMesh))
    expect(groundByArea(readDetourMesh(navMesh, { 7: 'mud' }))).toEqual({
      floor: expect.closeTo(floor / 2, -1),
      mud: expect.closeTo(floor / 2, -1),
    })
    const walled = await loadNavMesh(navMesh, { areas: { 7: 'wall' } })
    expect([at(5, 5), at(19, 5)].map((point) => walled.nearestPoint(point, 1) !== undefined)).toEqual([true, false])
    await expect(loadNavMesh(navMesh, { areas: { mud: 7 } })).rejects.toThrow('area ids are 0 to 63')
    await expect(loadNavMesh(navMesh, { areas: { 7: 2 } })).rejects.toThrow('areas[7] must be a name')
  })

  test('that is cut short, damaged or something else is refused', async () => {
    const bytes = exportNavMesh(bake.tiled())
    for (const length of [10, 40, 44, 200, bytes.length - 1])
      await expect(loadNavMesh(bytes.subarray(0, length))).rejects.toThrow('cut short')
    await expect(loadNavMesh(bytes.with(48, 0))).rejects.toThrow('Tile 1 of the baked navmesh is damaged')
    await expect(loadNavMesh(bytes.with(48 + 26, 9))).rejects.toThrow('Tile 1 of the baked navmesh is damaged')
    await expect(loadNavMesh(new TextEncoder().encode('<!doctype html>'))).rejects.toThrow(
      'no navmesh from exportNavMesh',
    )
    await expect(loadNavMesh('level.bin')).rejects.toThrow('the bytes from its exportNavMesh')
  })
})
