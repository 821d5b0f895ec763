import { removeEntity } from 'bitecs'
import {
  addBuilding,
  addNavigator,
  buildNavMesh,
  getTarget,
  hasLineOfSight,
  navMeshFromBytes,
  navMeshFromGrid,
  navMeshFromPlan,
  navMeshFromPolygons,
} from 'hordetree/recast'
import { describe, expect, test } from 'vitest'
import { at, decks, geometryOf } from '../game/levels.ts'
import { field, plan, rect } from './field.ts'

const xy = (x, y) => ({ x, y })

/** Both ways, which must agree. */
function isInSight(navMesh, from, to) {
  expect(navMesh.isInSight(to, from)).toBe(navMesh.isInSight(from, to))
  return navMesh.isInSight(from, to)
}

function tiled(rows, options) {
  const tiles = rows.flatMap((row) => row.split('').map((sign) => '.#~'.indexOf(sign)))
  const grid = { width: rows[0].length, height: rows.length, tileSize: 16, tiles, areas: ['floor', 'wall', 'water'] }
  return navMeshFromGrid(grid, { costs: { water: Infinity }, ...options })
}

describe('on tiles', () => {
  const rows = ['..#..', '..~..', '.#...', '#....']

  test('walls block sight and water does not, as they are now', () => {
    const navMesh = tiled(rows)
    const across = () => [8, 24].map((y) => isInSight(navMesh, xy(8, y), xy(72, y)))
    expect(across()).toEqual([false, true])
    navMesh.setTile(2, 0, 'floor')
    navMesh.setTile(2, 1, 'wall')
    expect(across()).toEqual([true, false])
    expect(isInSight(tiled(rows, { seeThrough: ['wall'] }), xy(8, 8), xy(72, 8))).toBe(true)
  })

  test('no line slips between two walls that meet at a corner', () => {
    expect(isInSight(tiled(rows), xy(8, 40), xy(24, 56))).toBe(false)
  })

  test('one who leans on a wall sees away from it only, and one who stands on it sees both ways', () => {
    const navMesh = tiled(rows)
    const seen = [32, 40, 48].map((x) => [8, 72].map((other) => isInSight(navMesh, xy(x, 8), xy(other, 8))))
    expect(seen).toEqual([
      [true, false],
      [true, true],
      [false, true],
    ])
  })
})

describe('on a floor plan', () => {
  test('no line slips along the seam between two walls', () => {
    expect(isInSight(plan([rect(20, 0, 1, 10), rect(20, 10, 1, 10)]), xy(15, 10), xy(25, 10))).toBe(false)
  })

  test('a slit that is too narrow to walk through can be seen through', () => {
    expect(isInSight(plan([rect(20, 0, 1, 9.9), rect(20, 10.1, 1, 10)]), xy(15, 10), xy(25, 10))).toBe(true)
  })

  test('one who leans on a wall sees along it and away from it', () => {
    const navMesh = plan([rect(20, 0, 1, 30)])
    const seen = [xy(10, 10), xy(19.9, 25), xy(30, 10)].map((other) => isInSight(navMesh, xy(20, 10), other))
    expect(seen).toEqual([true, true, false])
  })

  test("the floor's own corner blocks sight, and a pit does not", () => {
    const floor = [xy(0, 0), xy(20, 0), xy(20, 5), xy(5, 5), xy(5, 20), xy(0, 20)]
    const zones = [{ area: 'pit', shape: rect(8, 0, 3, 5) }]
    const navMesh = navMeshFromPlan({ floor, zones }, { costs: { pit: Infinity } })
    const seen = [xy(2, 18), xy(2, 2), xy(1, 5.5)].map((other) => isInSight(navMesh, xy(18, 2), other))
    expect(seen).toEqual([false, true, true])
  })
})

describe('an obstacle', () => {
  test('that is see-through stops feet alone, also in bytes', () => {
    const navMesh = plan()
    navMesh.addObstacle({ center: xy(20, 30), size: xy(0.2, 60), seeThrough: true })
    for (const each of [navMesh, navMeshFromBytes(navMesh.toBytes()), navMesh.clone()])
      expect([isInSight(each, xy(15, 9), xy(25, 9)), each.raycast(xy(15, 9), xy(25, 9)).isClear]).toEqual([true, false])
  })

  test('hides those on its storey however low it is, and is looked over from above', () => {
    const navMesh = plan()
    const id = navMesh.addObstacle({ center: { x: 20, y: 30, z: 0.5 }, size: { x: 1, y: 60, z: 1 } })
    const seen = () => [0, 1, 6].map((z) => isInSight(navMesh, { x: 15, y: 9, z }, xy(25, 9)))
    expect(seen()).toEqual([false, false, true])
    navMesh.removeObstacle(id)
    expect(seen()).toEqual([true, true, true])
  })
})

describe('a building', () => {
  test.each([false, true])('stays put, sees all round and is seen (navigator: %s)', (isNavigator) => {
    const { world, watcher, pointOf, step } = field()
    const turret = watcher([30, 30], 0)
    addBuilding(world, turret, { size: xy(4, 4) })
    if (isNavigator) addNavigator(world, turret)
    for (const place of [
      [38, 30],
      [22, 30],
      [30, 38],
      [25, 25],
    ]) {
      const foe = watcher(place, 1)
      step()
      expect([getTarget(world, turret), getTarget(world, foe)]).toEqual([foe, turret])
      removeEntity(world, foe)
    }
    expect(pointOf(turret)).toEqual({ x: 30, y: 30, z: 0 })
  })

  test('is seen by its nearest face, though its middle is out of range, and hides what is behind it', () => {
    const { world, watcher, dummy, step } = field()
    const [eid, keep, behind] = [watcher([5, 30], 0, { sightRange: 6 }), dummy([30, 30], 1), dummy([55, 30], 1)]
    addBuilding(world, keep, { size: xy(40, 40) })
    step()
    expect([getTarget(world, eid), hasLineOfSight(world, eid, behind)]).toEqual([keep, false])
    addBuilding(world, keep, { size: xy(40, 40), seeThrough: true })
    expect(hasLineOfSight(world, eid, behind)).toBe(true)
  })

  test('is seen through a gap, though a wall hides its middle and a crowd', () => {
    const { world, watcher, dummy, step } = field(plan([rect(12, 11, 1, 40)]))
    const [eid, keep] = [watcher([10, 10.5], 0), dummy([21, 25], 1)]
    addBuilding(world, keep, { size: xy(2, 32) })
    for (let count = 0; count < 20; count++) dummy([14, 15 + count / 10], 1)
    step()
    expect(getTarget(world, eid)).toBe(keep)
  })

  test('in a row of them is seen from a slant', () => {
    const { world, watcher, dummy } = field()
    const eid = watcher([28, 10], 0)
    const walls = [11, 13, 15].map((y) => dummy([30, y], 1))
    for (const wall of walls) addBuilding(world, wall, { size: xy(2, 2) })
    expect(walls.map((wall) => hasLineOfSight(world, eid, wall))).toEqual([true, true, true])
  })
})

describe('on triangles', () => {
  const walled = geometryOf({
    size: 40,
    walls: [
      [0, 0, 10, 40],
      [25, 0, 1, 40],
    ],
  })

  test.each(['y', 'z'])('an archer on a ledge sees the ground, but not under its feet (%s up)', async (up) => {
    const swapped = (values) => values.map((_, index) => values[index + [0, 1, -1][index % 3]])
    const level = up === 'y' ? walled : { positions: swapped(walled.positions), indices: swapped(walled.indices) }
    const built = await buildNavMesh(level, { up })
    const place = (x, height) => (up === 'y' ? [x, height, 20] : [x, 20, height])
    for (const navMesh of [built, navMeshFromBytes(built.toBytes())]) {
      const { world, soldier, dummy, step } = field(navMesh)
      const [archer, ...others] = [soldier(place(8, 3), 0), ...[10.6, 18, 27].map((x) => dummy(place(x, 0), 1))]
      step()
      expect(getTarget(world, archer)).toBe(others[1])
      expect(others.map((other) => hasLineOfSight(world, archer, other))).toEqual([false, true, false])
    }
  })

  test('a pit does not block sight, and a floor does', async () => {
    const navMesh = await buildNavMesh(decks([0, 10, 0, 10, 0], [14, 24, 0, 10, 0], [0, 10, 0, 10, 2.4]))
    // The second is kept by its centre, so that its eyes would be above the ceiling.
    const seen = [at(20, 5), at(8, 5, 1), at(8, 5, 2.4)].map((other) => isInSight(navMesh, at(3, 5), other))
    expect(seen).toEqual([true, true, false])
  })

  test('a fence is a see-through area', async () => {
    const triangleAreas = Array.from({ length: walled.indices.length / 3 }, (_, triangle) => +(triangle >= 12))
    const level = { ...walled, areas: ['floor', 'fence'], triangleAreas }
    const [solid, open] = await Promise.all([[], ['fence']].map((seeThrough) => buildNavMesh(level, { seeThrough })))
    expect([solid, open].map((navMesh) => isInSight(navMesh, at(20, 20), at(30, 20)))).toEqual([false, true])
    expect(open.raycast(at(20, 20), at(30, 20)).isClear).toBe(false)
    await expect(buildNavMesh(level, { seeThrough: ['fense'] })).rejects.toThrow('no area "fense"')
    expect(() => plan([], { seeThrough: 'wall' })).toThrow('must be a list of areas')
  })

  test("a finished mesh's edges block sight, unless it is given the level", () => {
    const floors = decks([0, 12, 0, 10, 0], [15, 24, 0, 10, 0], [27, 40, 0, 10, 0])
    const occluders = geometryOf({ size: 40, walls: [[25, 0, 1, 40]] })
    const seen = [{}, { occluders }].map((options) =>
      [8, 20, 30].map((x) => isInSight(navMeshFromPolygons(floors, options), at(3, 5), at(x, 5))),
    )
    expect(seen).toEqual([
      [true, false, false],
      [true, true, false],
    ])
  })
})
