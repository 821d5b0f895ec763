import { addEntity, removeEntity } from 'bitecs'
import { FAILURE, getStatus, RUNNING, agentKey } from 'hordetree'
import { addBuilding, getBlocker, getTravelState, pushNavigator, steer, walkTo } from 'hordetree/navigation'
import { expect, test } from 'vitest'
import { node } from '../support/trees.ts'
import { at, decks, level } from './levels.ts'
import { key, parade, wallWithDoor } from './parade.ts'

const follow = (params) => node('follow', { target: key('boss'), ...params })
const spread = (values, from) => Math.max(...values.map((value) => Math.abs(value - from)))
const off = (game, eid, x, y) => Math.hypot(game.at(eid).x - x, game.at(eid).y - y)

test.each([10, 20, 30, 60, 144].flatMap((hz) => [1, 32].map((scale) => [hz, scale])))(
  'at %i Hz and %i units to the metre, a follower keeps its place at a steady speed, and rests with its leader',
  (hz, scale) => {
    const game = parade({ hz, scale })
    const leader = game.spawn(10, 30)
    const eid = game.command(game.spawn(5, 25), follow({ offset: [-2 * scale, scale] }), leader)
    walkTo(game.world, leader, game.point(50, 30), 3 * scale)
    game.run(6)
    expect(spread(game.speeds([eid], 5), 3)).toBeLessThan(0.03)
    expect(off(game, eid, game.at(leader).x - 2, 31)).toBeLessThan(0.05)
    game.run(4)
    expect(spread(game.speeds([eid], 2), 0)).toBe(0)
    expect(off(game, eid, game.at(leader).x - 2, 31)).toBeLessThan(0.4)
    expect([getStatus(game.world, eid), getTravelState(game.world, eid)]).toEqual([RUNNING, 'arrived'])
  },
)

test.each(['navigation', 'the game'])(
  'its speed is steady in frames of uneven length, behind one whom %s moves',
  (mover) => {
    const game = parade()
    const leader = mover === 'the game' ? game.put(addEntity(game.world), 10, 30) : game.spawn(10, 30)
    const eid = game.command(game.spawn(8, 30), follow(), leader)
    if (mover !== 'the game') steer(game.world, leader, { x: 2, y: 0 })
    const speeds = Array.from({ length: 600 }, (_, frame) => {
      const dt = [1 / 60, 1 / 30, 1 / 100][frame % 3]
      const before = game.at(eid).x
      if (mover === 'the game') game.position.x[leader] += 2 * dt
      game.step(dt)
      return (game.at(eid).x - before) / dt
    })
    expect(spread(speeds.slice(300), 2)).toBeLessThan(0.1)
  },
)

test.each([{ acceleration: 4 }, { turnRate: 2 }, { acceleration: 4, turnRate: 2 }])(
  'one with %o is steady too, and stops',
  (body) => {
    const game = parade()
    const leader = game.spawn(10, 30)
    const eid = game.command(game.spawn(5, 25, body), follow({ offset: [-3, 0] }), leader)
    walkTo(game.world, leader, { x: 60, y: 30 })
    game.run(11)
    expect(spread(game.speeds([eid], 4), 3)).toBeLessThan(0.1)
    game.run(12)
    expect(spread(game.speeds([eid], 2), 0)).toBe(0)
    expect(game.between(eid, leader)).toBeCloseTo(3, 0)
  },
)

test("the offset turns with the leader's way, and with its heading while it stands", () => {
  const game = parade()
  const leader = game.spawn(20, 10)
  const eid = game.command(game.spawn(18, 10), follow({ offset: [-2, 1] }), leader)
  walkTo(game.world, leader, { x: 20, y: 40 })
  game.run(14)
  expect(off(game, eid, 19, game.at(leader).y - 2)).toBeLessThan(0.3)
  expect(game.navigation.heading[eid]).toBeCloseTo(Math.PI / 2, 1)
  game.navigation.heading[leader] = -Math.PI / 2
  game.run(5)
  expect(off(game, eid, 21, game.at(leader).y + 2)).toBeLessThan(0.4)
})

test.each([
  [-2, 0],
  [0, 3],
  [2, -2],
])('at an offset of %i, %i it gets through a door, and back after a knock', (ahead, aside) => {
  const game = parade({ walls: wallWithDoor(1.6) })
  const leader = game.spawn(30, 30)
  const eid = game.command(game.spawn(28, 33), follow({ offset: [ahead, aside] }), leader)
  walkTo(game.world, leader, { x: 60, y: 30 })
  game.run(16)
  pushNavigator(game.world, eid, { x: 0, y: 8 * Math.sign(aside || 1) })
  game.run(4)
  expect(off(game, eid, game.at(leader).x + ahead, game.at(leader).y + aside)).toBeLessThan(0.4)
})

test("a place in a wall is kept on the leader's side of it", () => {
  const game = parade({ walls: [{ x: 10, y: 31, width: 40, height: 0.5 }] })
  const leader = game.spawn(20, 30)
  const eid = game.command(game.spawn(20, 34), follow({ offset: [0, 4] }), leader)
  game.run(15)
  expect(game.at(eid).y).toBeLessThan(31)
  expect(game.between(eid, leader)).toBeLessThan(2)
})

test('it follows up a ramp, and does not stay on the floor below', async () => {
  const scene = await level(decks([0, 40, 0, 20, 0], [5, 20, 20, 26, 0, 5], [20, 30, 8, 26, 5], [0, 5, 20, 26, 0]))
  const leader = scene.walker(at(25, 12, 5))
  const { eid, tree } = scene.spawn(at(23, 12), follow(), { boss: { type: 'entity' } })
  agentKey(scene.world, tree, 'boss', 'entity').set(eid, leader)
  for (let frame = 0; frame < 1500; frame++) scene.step()
  expect(scene.distance(eid, scene.pointOf(leader))).toBeLessThan(2.5)
})

test('it keeps to its `speed`, and fails once the leader is gone', () => {
  const game = parade()
  const leader = game.spawn(50, 30)
  const eid = game.command(game.spawn(10, 30), follow({ speed: 2 }), leader)
  expect(spread(game.speeds([eid], 3), 2)).toBeLessThan(0.01)
  removeEntity(game.world, leader)
  expect(spread(game.speeds([eid], 1), 0)).toBe(0)
  expect(getStatus(game.world, eid)).toBe(FAILURE)
})

test('it waits at a closed door, and comes when that opens', () => {
  const game = parade({ walls: wallWithDoor(2) })
  const door = game.navigation.navMesh.addObstacle({ center: { x: 40.5, y: 30 }, size: { x: 1, y: 3 } })
  const leader = game.spawn(50, 45)
  const eid = game.command(game.spawn(30, 45), follow(), leader)
  game.run(6)
  expect([getStatus(game.world, eid), Math.floor(game.at(eid).x)]).toEqual([RUNNING, 39])
  game.navigation.navMesh.removeObstacle(door)
  game.run(14)
  expect(game.between(eid, leader)).toBeLessThan(2.5)
})

test('the last of a chain of followers is steady too', () => {
  const game = parade()
  const chain = [game.spawn(45, 30)]
  for (let nth = 1; nth <= 20; nth++) chain.push(game.command(game.spawn(45 - 2 * nth, 30), follow(), chain.at(-1)))
  walkTo(game.world, chain[0], { x: 95, y: 30 })
  game.run(10)
  expect(spread(game.speeds(chain, 4), 3)).toBeLessThan(0.1)
  game.run(14)
  expect(spread(game.speeds(chain, 1), 0)).toBe(0)
})

test('it fails at a wall that it would have to break', () => {
  const game = parade({ walls: wallWithDoor(2) })
  const gate = game.put(addEntity(game.world), 40.5, 30)
  addBuilding(game.world, gate, { size: { x: 1, y: 3 }, breakCost: 5 })
  const eid = game.command(game.spawn(30, 30), follow(), game.spawn(50, 30))
  const statuses = new Set()
  game.run(5, () => statuses.add(getStatus(game.world, eid) === FAILURE && getBlocker(game.world, eid)?.entity))
  expect(statuses).toContain(gate)
})
