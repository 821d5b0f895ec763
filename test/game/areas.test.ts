import { entityState, FAILURE, getStatus, loadBehaviors, saveBehaviors, SUCCESS } from 'hordetree'
import { addSenses, getPath, buildNavMesh, navMeshFromPlan, pushNavigator, setNavigator, steer } from 'hordetree/recast'
import { describe, expect, test } from 'vitest'
import { node } from '../support/trees.ts'
import { drawn, tiled, trip, xy } from './grids.ts'
import { at, decks, level } from './levels.ts'

const pond = (letter) =>
  drawn(30, 20, (column, row) => (column >= 10 && column < 20 && row >= 5 && row < 15 ? letter : '.'))
const river = (letter) => drawn(30, 20, (column) => (column >= 13 && column < 17 ? letter : '.'))
const [WEST, EAST] = [xy(5, 10), xy(25, 10)]

describe('a cost', () => {
  test('sends a walker round mud that it could see across, unless that is further than it is worth', async () => {
    const round = trip(await tiled(pond('m'), { costs: { mud: 6 } }), WEST, EAST)
    expect([round.state, round.seconds.mud, round.length < 25.5]).toEqual(['arrived', undefined, true])
    expect(trip(await tiled(pond('m'), { costs: { mud: 1.2 } }), WEST, EAST).length).toBeCloseTo(19.9, 0)
  })

  test('has mud crossed by a short way', async () => {
    const { seconds } = trip(await tiled(river('m'), { costs: { mud: 10 } }), xy(10, 1), xy(20, 19), { speed: 1 })
    expect(seconds.mud).toBeLessThan(4.7)
  })

  test('below 1 draws a walker onto a road', async () => {
    const scene = await tiled(
      drawn(40, 8, (_, row) => (row === 0 ? '=' : '.')),
      { costs: { road: 0.25 } },
    )
    expect(trip(scene, xy(1, 4), xy(39, 4), { speed: 1 }).seconds.road).toBeGreaterThan(33)
  })

  test("of a navigator's own counts before the level's, also in a crowd that shares fields", async () => {
    const scene = await tiled(pond('m'), { costs: { mud: 6 } })
    const eids = Array.from({ length: 40 }, (_, index) =>
      scene.walker(xy(1 + (index % 5), 6.5 + Math.floor(index / 5)), xy(27, 10), {
        stopDistance: 3,
        costs: index % 2 ? { mud: 1 } : {},
      }),
    )
    const waded = new Set()
    const isDeep = ({ x, y }) => Math.abs(x - 15) < 3.5 && Math.abs(y - 10) < 3.5
    scene.settle(eids, () => eids.forEach((eid, index) => isDeep(scene.pointOf(eid)) && waded.add(index)))
    expect([...waded].sort((a, b) => a - b)).toEqual([...eids.keys()].filter((index) => index % 2))
  })

  test('can differ for each navigator that ever lived, but only for 255 at a time', async () => {
    const scene = await tiled(pond('m'))
    const eids = Array.from({ length: 255 }, (_, index) => scene.walker(WEST, undefined, { costs: { mud: 2 + index } }))
    const last = scene.walker(WEST)
    expect(() => setNavigator(scene.world, last, { costs: { mud: 0.5 } })).toThrow('255 different')
    setNavigator(scene.world, eids[9], { costs: {} })
    setNavigator(scene.world, last, { costs: { mud: 0.5 } })
    expect(() => setNavigator(scene.world, last, { costs: { mood: 1 } })).toThrow('Did you mean "mud"?')
  })
})

test('a speed factor slows a walker and one who is steered, only while they are in the area', async () => {
  const scene = await tiled(river('m'), { speeds: { mud: 0.25 } })
  const { seconds } = trip(scene, WEST, EAST, { speed: 4 })
  expect(seconds).toEqual({ floor: expect.closeTo(4, 1), mud: expect.closeTo(4, 0.7) })
  const eid = scene.walker(xy(14, 10))
  steer(scene.world, eid, xy(4, 0))
  for (let frame = 0; frame < 60; frame++) scene.step()
  expect(scene.pointOf(eid).x).toBeCloseTo(15, 1)
})

describe('a barred area', () => {
  const costs = { water: Infinity }

  test('stops all but swimmers, holds against a push, and can be seen across', async () => {
    const scene = await tiled(river('~'), { costs })
    const { world, spawn, entityAt, step, pointOf } = scene
    expect([{}, { costs: { water: 2 } }].map((body) => trip(scene, WEST, EAST, body).state)).toEqual([
      'unreachable',
      'arrived',
    ])
    const { eid } = spawn(xy(11, 10), node('seesAnyone'))
    addSenses(world, eid)
    entityAt(xy(20, 10), world.perception.Visible)
    pushNavigator(world, eid, xy(50, 0))
    for (let frame = 0; frame < 60; frame++) step()
    expect([pointOf(eid).x, getStatus(world, eid)]).toEqual([expect.closeTo(12.62, 1), SUCCESS])
  })

  test('keeps a fish in its pond', async () => {
    const scene = await tiled(pond('~'))
    const fish = { costs: { floor: Infinity } }
    expect([xy(18, 13), EAST].map((goal) => trip(scene, xy(12, 7), goal, fish).state)).toEqual([
      'arrived',
      'unreachable',
    ])
  })

  test('of a floor plan is crossed by a zone that lies on it, if that is wide enough', async () => {
    const cross = async (height) => {
      const zones = [
        { area: 'water', shape: { x: 13, y: 0, width: 4, height: 20 } },
        { area: 'bridge', shape: { x: 12, y: 2, width: 6, height } },
      ]
      const navMesh = navMeshFromPlan({ floor: { x: 0, y: 0, width: 30, height: 20 }, zones }, { costs })
      return trip(await level(navMesh, { flat: true }), WEST, EAST)
    }
    const wide = await cross(1.2)
    expect([wide.state, wide.seconds.water, (await cross(0.9)).state]).toEqual(['arrived', undefined, 'unreachable'])
  })

  test('of triangles leaves the storey above it open', async () => {
    const quads = decks([0, 10, 0, 8, 0], [10, 14, 0, 8, 0], [14, 24, 0, 8, 0], [0, 24, 0, 8, 4])
    const geometry = { ...quads, areas: ['floor', 'water'], triangleAreas: [0, 0, 1, 1, 0, 0, 0, 0] }
    const { world, spawn, finish } = await level(await buildNavMesh(geometry, { costs }))
    const eids = [0, 4].map((y) => spawn(at(3, 4, y), node('moveTo', { target: at(20, 4, y) })).eid)
    expect(eids.map((eid) => (finish(eid), getStatus(world, eid)))).toEqual([FAILURE, SUCCESS])
  })
})

test("a loaded walker takes today's speed factor, not that of the game that saved it", async () => {
  const MARSH = drawn(30, 20, () => 'm')
  const [old, patched] = [await tiled(MARSH, { speeds: { mud: 0.1 } }), await tiled(MARSH, { speeds: { mud: 0.5 } })]
  const parts = ({ world, position }) => ({
    include: { entities: entityState(), position, navigation: world.navigation },
  })
  const eid = old.walker(WEST, EAST, { speed: 4 })
  for (let frame = 0; frame < 5; frame++) old.step()
  loadBehaviors(patched.world, saveBehaviors(old.world, parts(old)), parts(patched))
  for (let frame = 0; frame < 60; frame++) patched.step()
  expect(patched.pointOf(eid).x - old.pointOf(eid).x).toBeCloseTo(2, 1)
})

test('one who wades turns to a dry way that opens well to the side', async () => {
  const scene = await tiled(river('m'), { costs: { mud: 20 } })
  const eid = scene.walker(xy(5, 2), xy(25, 2))
  scene.step()
  const furthest = () => Math.max(...getPath(scene.world, eid).map(({ y }) => y))
  const before = furthest()
  for (let column = 13; column < 17; column++) scene.navMesh.setTile(column, 18, 'floor')
  scene.step()
  expect([before < 5, furthest() > 17]).toEqual([true, true])
})
