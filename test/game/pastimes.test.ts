import { removeEntity } from 'bitecs'
import { FAILURE, getStatus, RUNNING, SUCCESS } from 'hordetree'
import { getPatrolRoute, pushNavigator, setPatrolRoute } from 'hordetree/navigation'
import { attachDebugger } from 'hordetree/debug'
import { expect, test } from 'vitest'
import { node } from '../support/trees.ts'
import { at, level } from './levels.ts'
import { key, parade } from './parade.ts'

/** The numbers of the points that an entity comes near, in order. */
function visits(game, eid, points, seconds) {
  const seen = []
  game.run(seconds, () => {
    const near = points.findIndex(({ x, y }) => Math.hypot(x - game.at(eid).x, y - game.at(eid).y) < 1)
    if (near >= 0 && near !== seen.at(-1)) seen.push(near)
  })
  return seen
}

const triangle = (x) => [
  { x, y: 10 },
  { x: x + 10, y: 10 },
  { x, y: 20 },
]

test('one who is within reach of its whole route sleeps at its post, and goes back when it is knocked off', () => {
  const game = parade()
  const eid = game.spawn(5, 5)
  const awake = () => attachDebugger(game.world).crowd().trees[0].awake
  const offPost = () => Math.hypot(game.at(eid).x - 8, game.at(eid).y - 5)
  game.command(eid, node('patrol', { waypoints: [[8, 5]] }))
  game.run(4)
  expect([awake(), offPost() <= 0.75]).toEqual([0, true])
  pushNavigator(game.world, eid, { x: -20, y: 0 })
  game.run(0.5)
  expect(offPost()).toBeGreaterThan(2)
  game.run(6)
  expect([awake(), offPost() <= 0.75]).toEqual([0, true])
})

test('each agent patrols its own route, and a new one from its first point', () => {
  const game = parade()
  const [a, b] = [10, 50].map((x) => game.spawn(x, 5))
  setPatrolRoute(game.world, a, triangle(10))
  setPatrolRoute(game.world, b, triangle(50))
  for (const eid of [a, b]) game.command(eid, node('patrol', { speed: 5 }))
  expect(visits(game, a, triangle(10), 8.5)).toEqual([0, 1, 2, 0])
  expect(visits(game, b, triangle(50), 4.5)).toEqual([1, 2])
  setPatrolRoute(game.world, a, triangle(25))
  expect(visits(game, a, triangle(25), 6)).toEqual([0, 1])
  expect(getPatrolRoute(game.world, a)).toEqual(triangle(25).map((point) => ({ ...point, z: 0 })))
  setPatrolRoute(game.world, a, [])
  game.step()
  expect(getStatus(game.world, a)).toBe(FAILURE)
})

test('`waypoints` count before a route, which a reused id does not get, and a bad point is refused', () => {
  const game = parade()
  const eid = game.command(
    game.spawn(10, 5),
    node('patrol', {
      waypoints: [
        [20, 10],
        [10, 20],
      ],
      speed: 5,
    }),
  )
  setPatrolRoute(game.world, eid, triangle(50))
  expect(visits(game, eid, triangle(10), 6)).toEqual([1, 2])
  expect(() => setPatrolRoute(game.world, eid, [{ x: 1, y: 1 }, { x: 1 }])).toThrow('Point 1 needs finite x and y')
  removeEntity(game.world, eid)
  expect([game.spawn(1, 1), getPatrolRoute(game.world, eid)]).toEqual([eid, []])
})

test.each([
  [{}, {}, 10],
  [{ turnRate: 1 }, {}, 1],
  [{ turnRate: 30 }, {}, 30],
  [{}, { turnRate: 0.5 }, 0.5],
  [{ turnRate: 3 }, { turnRate: 2 }, 2],
])('`face` with %o, on a body with %o, turns the shorter way at %f radians a second', (params, body, rate) => {
  const game = parade()
  const eid = game.command(game.spawn(10, 10, body), node('face', { point: [10, 0], ...params }))
  let frames = 0
  do {
    game.step()
    expect(game.navigation.heading[eid]).toBeCloseTo(Math.max(-Math.PI / 2, (-rate * ++frames) / 60), 3)
  } while (getStatus(game.world, eid) === RUNNING)
  expect([getStatus(game.world, eid), frames]).toEqual([SUCCESS, Math.ceil((60 * Math.PI) / 2 / rate)])
})

test('`face` turns to an entity, and fails without one', () => {
  const game = parade()
  const boss = game.spawn(5, 15)
  const eid = game.command(game.spawn(10, 10), node('face', { target: key('boss') }), boss)
  game.run(1)
  expect(game.navigation.heading[eid]).toBeCloseTo(0.75 * Math.PI)
  const lonely = game.command(game.spawn(20, 10), node('face', { target: key('boss') }))
  game.step()
  expect(getStatus(game.world, lonely)).toBe(FAILURE)
})

test.each([1, 32])('at %i units to the metre, wanderers roam all round home, but not behind a wall', (scale) => {
  const game = parade({ scale, hz: 20, walls: [{ x: 33, y: 5, width: 1, height: 50 }] })
  const eids = [29, 30, 31].map((y) => game.command(game.spawn(30, y), node('wander')))
  const points = []
  game.run(200, () => points.push(...eids.map(game.at)))
  expect(Math.max(...points.map(({ x, y }) => Math.hypot(x - 30, y - 30)))).toBeLessThan(9.2)
  expect(Math.max(...points.map(({ x }) => x))).toBeLessThan(33)
  expect([({ x }) => x < 25, ({ y }) => y < 25, ({ y }) => y > 35].map((isFar) => points.some(isFar))).toEqual([
    true,
    true,
    true,
  ])
})

test('with y up, a wanderer walks to its `home`, and fails if it cannot get near', async () => {
  const scene = await level()
  const [near, far] = [
    [30, 10],
    [300, 10],
  ].map(([x, z]) => scene.spawn(at(10, 10), node('wander', { home: [x, 0, z], radius: 3, speed: 5 })).eid)
  for (let frame = 0; frame < 1200; frame++) scene.step()
  expect(scene.distance(near, at(30, 10))).toBeLessThan(3.6)
  expect([near, far].map((eid) => getStatus(scene.world, eid))).toEqual([RUNNING, FAILURE])
})
