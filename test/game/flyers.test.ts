import { addEntity } from 'bitecs'
import { getStatus, SUCCESS, agentKey } from 'hordetree'
import { addBuilding, getTravelState, pushNavigator, setNavigator, steer, walkTo } from 'hordetree/navigation'
import { expect, test } from 'vitest'
import { node } from '../support/trees.ts'
import { at, level } from './levels.ts'
import { key, parade } from './parade.ts'

const WALLS = [{ x: 40, y: 0, width: 4, height: 60 }]
const FLYER = { flies: true }
const closest = (game, eids) =>
  Math.min(...eids.flatMap((a) => eids.filter((b) => b > a).map((b) => game.between(a, b))))

test.each([10, 60])(
  'at %i Hz, a flyer goes straight over walls, new obstacles and walkers, and off the level',
  (hz) => {
    const game = parade({ hz, walls: WALLS })
    const walker = game.spawn(35, 30)
    const eid = game.spawn(30, 30, FLYER)
    walkTo(game.world, eid, { x: 110, y: 30 }, 8)
    game.run(1)
    addBuilding(game.world, game.put(addEntity(game.world), 60, 30), { size: { x: 4, y: 4 } })
    for (const speed of game.speeds([eid], 8)) expect(speed).toBeCloseTo(8, 1)
    game.run(2)
    expect([getTravelState(game.world, eid), game.at(eid).y, game.at(walker)]).toEqual([
      'arrived',
      30,
      { x: 35, y: 30 },
    ])
  },
)

test('two flocks that meet over a wall keep apart, and gather at their goals', () => {
  const game = parade({ walls: WALLS })
  const flock = (from, to) =>
    Array.from({ length: 30 }, (_, nth) => {
      const eid = game.spawn(from + (nth % 5), 27 + Math.floor(nth / 5), FLYER)
      walkTo(game.world, eid, { x: to, y: 30 }, 4, 3.5)
      return eid
    })
  const all = [...flock(20, 60), ...flock(60, 20)]
  let nearest = Infinity
  game.run(20, () => (nearest = Math.min(nearest, closest(game, all))))
  expect(nearest).toBeGreaterThan(0.65)
  expect(new Set(all.map((eid) => getTravelState(game.world, eid)))).toEqual(new Set(['arrived']))
})

test('a flock that chases one who is inside a wall surrounds it, and comes to rest', () => {
  const game = parade({ walls: WALLS })
  const prey = game.put(addEntity(game.world), 42, 30)
  const all = Array.from({ length: 30 }, (_, nth) =>
    game.command(
      game.spawn(20 + (nth % 5), 27 + Math.floor(nth / 5), FLYER),
      node('chase', { target: key('boss') }),
      prey,
    ),
  )
  game.run(20)
  expect(Math.max(...all.map((eid) => game.between(eid, prey)))).toBeLessThan(5)
  expect(closest(game, all)).toBeGreaterThan(0.7)
  expect(Math.max(...game.speeds(all, 1))).toBeLessThan(0.1)
})

test('with layers that say so, it goes round a walker', () => {
  const game = parade()
  const walker = game.spawn(35, 30, { pushable: false })
  const eid = game.spawn(30, 30, { ...FLYER, collidesWith: -1 })
  walkTo(game.world, eid, { x: 40, y: 30 })
  game.run(5, () => expect(game.between(eid, walker)).toBeGreaterThan(0.75))
  expect(getTravelState(game.world, eid)).toBe('arrived')
})

test('it works with the leaves that walk, in a formation, and when steered or knocked', () => {
  const game = parade({ walls: WALLS })
  const { world } = game
  const boss = game.spawn(60, 10)
  const building = game.put(addEntity(world), 60, 50)
  addBuilding(world, building, { size: { x: 6, y: 6 } })
  const flyer = (y, root, target = boss) => game.command(game.spawn(30, y, FLYER), root, target)
  const mover = flyer(20, node('moveTo', { target: [42, 20] }))
  const chaser = flyer(50, node('chase', { target: key('boss') }), building)
  const follower = flyer(10, node('follow', { target: key('boss'), offset: [0, 2] }))
  const guard = flyer(
    40,
    node('patrol', {
      waypoints: [
        [50, 40],
        [30, 40],
      ],
      speed: 4,
    }),
  )
  const [steered, knocked] = [game.spawn(30, 58, FLYER), game.spawn(39, 55, FLYER)]
  const { leader, rest } = game.squad(3, 30, 30, { shape: 'line' }, FLYER)
  steer(world, steered, { x: 1, y: 0 })
  pushNavigator(world, knocked, { x: 12, y: 0 })
  walkTo(world, leader, { x: 43, y: 30 })
  walkTo(world, boss, { x: 99, y: 10 }, 1)
  let crossings = 0
  game.run(20, () => (crossings += +(game.at(guard).x > 42 === (crossings % 2 === 0))))
  expect([mover, chaser].map((eid) => getStatus(world, eid))).toEqual([SUCCESS, SUCCESS])
  expect(game.between(chaser, building)).toBeLessThan(1.6)
  expect(game.between(follower, boss)).toBeCloseTo(2, 1)
  for (const speed of game.speeds([follower], 1)) expect(speed).toBeCloseTo(1, 1)
  expect([crossings, Math.round(game.at(steered).x), Math.round(game.at(knocked).x)]).toEqual([4, 51, 42])
  expect(rest.map((eid) => Math.round(game.at(eid).x))).toEqual([41, 41, 41])
})

test('one who takes off crosses a wall, and one who lands walks again', () => {
  const game = parade({ walls: WALLS })
  const eid = game.spawn(30, 30)
  game.step()
  setNavigator(game.world, eid, FLYER)
  walkTo(game.world, eid, { x: 50, y: 30 })
  game.run(8)
  setNavigator(game.world, eid, { flies: false })
  walkTo(game.world, eid, { x: 30, y: 30 })
  game.run(1)
  expect([game.at(eid).x > 49, getTravelState(game.world, eid)]).toEqual([true, 'unreachable'])
  expect([game.navigation.layers[eid], game.navigation.ignoredLayers[eid]]).toEqual([1, 0])
})

test.each([at(35, 5, 12), at(5, 5, 12)])('with heights, it flies a straight line at its speed to %o', async (goal) => {
  const scene = await level()
  const eid = scene.walker(at(5, 5, 2), goal, { ...FLYER, speed: 4 })
  const length = scene.distance(eid, goal)
  const seconds = scene.settle([eid], () =>
    expect(scene.distance(eid, at(5, 5, 2)) + scene.distance(eid, goal)).toBeLessThan(length + 0.01),
  )
  expect(scene.distance(eid, goal)).toBeLessThan(1.1)
  expect(Math.abs(seconds - length / 4)).toBeLessThan(0.3)
  scene.step()
  expect(scene.world.navigation.velocity.y[eid]).toBe(0)
})

test('a flyer follows at a height above its leader', async () => {
  const scene = await level()
  const leader = scene.walker(at(5, 35), at(35, 35), { speed: 2 })
  const root = node('follow', { target: key('boss'), offset: [0, 0, 4] })
  const { eid, tree } = scene.spawn(at(5, 30), root, { boss: { type: 'entity' } })
  agentKey(scene.world, tree, 'boss', 'entity').set(eid, leader)
  setNavigator(scene.world, eid, FLYER)
  for (let frame = 0; frame < 400; frame++) scene.step()
  for (let frame = 0; frame < 800; frame++) {
    scene.step()
    const { x, y, z } = scene.pointOf(leader)
    expect(scene.distance(eid, at(x, z, y + 4))).toBeLessThan(0.4)
  }
})
