import { addEntity, removeEntity } from 'bitecs'
import {
  addFormation,
  addNavigator,
  formationOf,
  getLeader,
  getMembers,
  getTravelState,
  joinFormation,
  leaveFormation,
  removeFormation,
  setFormation,
  walkTo,
} from 'hordetree/navigation'
import { expect, test, vi } from 'vitest'
import { node } from '../support/trees.ts'
import { drawn, tiled, xy } from './grids.ts'
import { parade, wallWithDoor } from './parade.ts'

/** Ranks of these widths, 1.2 m apart, as [ahead, aside]. */
const ranks = (...widths) =>
  widths.flatMap((width, rank) =>
    Array.from({ length: width }, (_, file) => [-1.2 * (rank + 1), 1.2 * (file - (width - 1) / 2)]),
  )

/** How far the slot that is worst off is from any member, in the leader's frame. */
function misfit(game, id, slots) {
  const heading = game.navigation.heading[getLeader(game.world, id)]
  const [cos, sin] = [Math.cos(heading), Math.sin(heading)]
  const [leader, ...rest] = getMembers(game.world, id).map(game.at)
  expect(rest).toHaveLength(slots.length)
  const nearest = ([ahead, aside]) =>
    Math.min(
      ...rest.map(({ x, y }) =>
        Math.hypot(x - leader.x - ahead * cos + aside * sin, y - leader.y - ahead * sin - aside * cos),
      ),
    )
  return Math.max(...slots.map(nearest))
}

const closest = (game, eids) =>
  Math.min(...eids.flatMap((a) => eids.filter((b) => b > a).map((b) => game.between(a, b))))

const SHAPES = [
  [{ shape: 'line' }, ranks(12)],
  [{ shape: 'line', width: 6 }, ranks(6, 6)],
  [{}, ranks(1, 1, 1, 1, 1, 1)],
  [{ shape: 'column', width: 3 }, ranks(3, 3, 3, 3, 3, 3)],
  [{ shape: 'wedge' }, ranks(2, 3, 4, 5)],
  [
    {
      shape: [
        { x: 2, y: 0 },
        { x: 0, y: 2 },
        { x: 0, y: -2 },
        { x: -2, y: 0 },
      ],
    },
    [
      [2, 0],
      [0, 2],
      [0, -2],
      [-2, 0],
    ],
  ],
]

test.each(SHAPES.flatMap((shape) => [10, 60].map((hz) => [shape[0], hz, shape[1]])))(
  '%j at %i Hz forms, squeezes through a door with few searches, forms again and rests',
  (options, hz, slots) => {
    const game = parade({ hz, walls: wallWithDoor(2) })
    const { id, leader, rest, all } = game.squad(slots.length, 25, 30, options)
    game.run(8)
    expect(misfit(game, id, slots)).toBeLessThan(0.4)
    const searches = vi.spyOn(game.navigation.pathFinder, 'find')
    walkTo(game.world, leader, { x: 90, y: 30 })
    let [furthest, nearest] = [0, Infinity]
    game.run(18, () => {
      furthest = Math.max(furthest, Math.min(...rest.map((eid) => game.between(eid, leader))))
      nearest = Math.min(nearest, closest(game, all))
    })
    expect(furthest).toBeLessThan(4)
    expect(nearest).toBeGreaterThan(0.55)
    expect(searches.mock.calls.length).toBeLessThan(4 * slots.length)
    expect(misfit(game, id, slots)).toBeLessThan(0.3)
    game.run(14)
    expect(game.at(leader).x).toBeGreaterThan(89)
    expect(misfit(game, id, slots)).toBeLessThan(0.4)
    expect(Math.max(...game.speeds(all, 1))).toBe(0)
  },
)

test.each([
  [10, 11],
  [40, 3],
  [25, 40],
])('%i ranks of %i who stand about their slots march off without changing places', (depth, width) => {
  const game = parade({ hz: 20, capacity: 1100, size: [120, 60] })
  const slots = ranks(...Array(depth).fill(width))
  const leader = game.spawn(60, 30)
  const rest = slots.map(([ahead, aside], nth) =>
    game.spawn(60 + ahead + 0.1 * Math.sin(nth), 30 + aside + 0.1 * Math.cos(3 * nth)),
  )
  addFormation(game.world, [leader, ...rest.toReversed()], { shape: 'line', width })
  walkTo(game.world, leader, { x: 110, y: 30 })
  game.run(3)
  const { x, y } = game.at(leader)
  const strayed = rest.map(game.at).map((at, nth) => Math.hypot(at.x - x - slots[nth][0], at.y - y - slots[nth][1]))
  expect(Math.max(...strayed)).toBeLessThan(0.4)
  expect(x).toBeGreaterThan(68)
})

test('it works in pixels as in metres', () => {
  const game = parade({ scale: 32, walls: wallWithDoor(2) })
  const { id, leader } = game.squad(14, 25, 30, { shape: 'wedge' })
  walkTo(game.world, leader, game.point(70, 30))
  game.run(25)
  expect(game.at(leader).x).toBeGreaterThan(69)
  expect(misfit(game, id, ranks(2, 3, 4, 5))).toBeLessThan(0.4)
})

test('ranks close after deaths by each stepping up, and an heir leads on', () => {
  const game = parade()
  const { id, leader, rest } = game.squad(15, 20, 30, { width: 3 })
  game.run(8)
  const front = rest.filter((eid) => game.at(eid).x > 18)
  const before = rest.map(game.at)
  for (const eid of front) removeEntity(game.world, eid)
  game.run(4)
  expect(misfit(game, id, ranks(3, 3, 3, 3))).toBeLessThan(0.4)
  const moves = rest.flatMap((eid, nth) =>
    front.includes(eid) ? [] : Math.hypot(game.at(eid).x - before[nth].x, game.at(eid).y - before[nth].y),
  )
  expect(Math.max(...moves)).toBeLessThan(1.5)

  walkTo(game.world, leader, { x: 70, y: 30 })
  game.run(3)
  removeEntity(game.world, leader)
  for (const eid of getMembers(game.world, id).slice(-2)) removeEntity(game.world, eid)
  game.run(20)
  expect(game.at(getLeader(game.world, id)).x).toBeGreaterThan(69)
  expect(misfit(game, id, ranks(3, 3, 3))).toBeLessThan(0.4)
  for (const eid of getMembers(game.world, id)) removeEntity(game.world, eid)
  expect([getLeader(game.world, id), getMembers(game.world, id)]).toEqual([undefined, []])
})

test.each(SHAPES.slice(0, 4))('in %j nobody crosses over when the leader turns round', (options, slots) => {
  const game = parade()
  const { id, leader, rest } = game.squad(slots.length, 40, 30, options)
  game.run(8)
  walkTo(game.world, leader, { x: 90, y: 30 })
  game.run(5)
  const before = rest.map(game.at)
  walkTo(game.world, leader, { x: 15, y: 30 })
  game.run(20)
  expect(misfit(game, id, slots)).toBeLessThan(0.4)
  const after = rest.map(game.at)
  const swapped = (axis) =>
    before.flatMap((a, i) => before.filter((b, j) => a[axis] - b[axis] > 1 && after[i][axis] - after[j][axis] < -1))
  expect([swapped('x'), swapped('y')]).toEqual([[], []])
})

test('a wedge that turns round forms the other way, and its wings never cross', () => {
  const game = parade()
  const { id, leader, rest } = game.squad(14, 40, 30, { shape: 'wedge' })
  game.run(8)
  const [left, right] = [1, -1].map((side) => rest.filter((eid) => (game.at(eid).y - 30) * side > 1))
  const yOf = (eid) => game.at(eid).y
  walkTo(game.world, leader, { x: 10, y: 30 })
  game.run(15, () => expect(Math.min(...left.map(yOf))).toBeGreaterThan(Math.max(...right.map(yOf))))
  expect(misfit(game, id, ranks(2, 3, 4, 5))).toBeLessThan(0.4)
})

test('a fast leader waits for slow members, but not for one who has another order', () => {
  const game = parade()
  const { id, leader, rest } = game.squad(4, 10, 30)
  for (const eid of rest) game.command(eid, node('keepFormation', { speed: 1 }))
  walkTo(game.world, leader, { x: 95, y: 30 }, 6)
  game.run(20)
  expect(game.at(leader).x).toBeGreaterThan(28)
  expect(Math.max(...rest.map((eid) => game.between(eid, leader)))).toBeLessThan(11)
  for (const eid of rest) leaveFormation(game.world, eid)
  const stray = game.spawn(5, 5)
  joinFormation(game.world, stray, id)
  walkTo(game.world, stray, { x: 5, y: 8 })
  game.run(2)
  expect(Math.min(...game.speeds([leader], 1))).toBeCloseTo(6, 1)
  joinFormation(game.world, stray, id)
  game.run(25)
  expect(misfit(game, id, ranks(1))).toBeLessThan(0.4)
})

test('with `keepSlots`, each has the slot of its place in the list', () => {
  const game = parade()
  const shape = [3, 1, -1, -3].map((y) => ({ x: -2, y }))
  const { rest } = game.squad(4, 20, 30, { shape, keepSlots: true })
  game.run(8)
  expect(rest.map((eid) => Math.round(game.at(eid).y))).toEqual([33, 31, 29, 27])
})

test.each([
  ['with its back to a wall', [{ x: 16, y: 0, width: 1, height: 60 }], 20],
  [
    'in a small room',
    [
      { x: 12, y: 26, width: 10, height: 1 },
      { x: 12, y: 33, width: 10, height: 1 },
      { x: 12, y: 26, width: 1, height: 8 },
      { x: 21, y: 26, width: 1, height: 8 },
    ],
    20,
  ],
])('%s, all come to rest on the floor near the leader', (_name, walls, x) => {
  const game = parade({ walls })
  const { leader, rest, all } = game.squad(8, x, 30)
  game.run(15)
  expect(Math.max(...game.speeds(all, 2))).toBeLessThan(0.01)
  expect(closest(game, all)).toBeGreaterThan(0.7)
  expect(Math.max(...rest.map((eid) => game.between(eid, leader)))).toBeLessThan(8)
})

test.each([8, 9, 12])('%i who are squeezed against a wall come to rest, wherever they begin', (count) => {
  for (let x = 20; x < 22; x += 0.25) {
    const game = parade({ walls: [{ x: 16, y: 0, width: 1, height: 60 }] })
    const { all } = game.squad(count, x, 30)
    game.run(25)
    expect([x, Math.max(...game.speeds(all, 2)) < 0.01]).toEqual([x, true])
  }
})

test('two formations pass through each other, and through one door', () => {
  for (const walls of [[], wallWithDoor(3)]) {
    const game = parade({ walls })
    const [east, west] = [20, 65].map((x) => game.squad(12, x, 30, { width: 4 }))
    walkTo(game.world, east.leader, { x: 85, y: 30 })
    walkTo(game.world, west.leader, { x: 10, y: 30 })
    game.run(45)
    expect(game.at(east.leader).x).toBeGreaterThan(84)
    expect(game.at(west.leader).x).toBeLessThan(11)
    expect(misfit(game, east.id, ranks(4, 4, 4))).toBeLessThan(0.5)
    expect(misfit(game, west.id, ranks(4, 4, 4))).toBeLessThan(0.5)
  }
})

test('it crosses a link one by one, and forms again', () => {
  const game = parade({ walls: [{ x: 40, y: 0, width: 4, height: 60 }] })
  game.navigation.navMesh.addLink({ from: xy(39, 30), to: xy(45, 30) })
  const { id, leader } = game.squad(9, 25, 30, { width: 3 })
  walkTo(game.world, leader, xy(70, 30))
  game.run(35)
  expect(game.at(leader).x).toBeGreaterThan(69)
  expect(misfit(game, id, ranks(3, 3, 3))).toBeLessThan(0.4)
})

test('brutes and small ones get through mud, and each by a gap that it fits', async () => {
  const letterAt = (x, y) => (x === 30 && y !== 15 && (y < 22 || y > 25) ? '#' : x > 40 && x < 46 ? 'm' : '.')
  const scene = await tiled(drawn(70, 30, letterAt), { agentRadii: [0.4, 1], speeds: { mud: 0.3 } })
  const leader = scene.walker(xy(15, 15.5), xy(65, 15.5), { speed: 3 })
  const rest = [0, 1, 2, 3, 4, 5].map((nth) =>
    scene.walker(xy(10, 8 + 3 * nth), undefined, nth % 3 ? {} : { radius: 0.9 }),
  )
  addFormation(scene.world, [leader, ...rest], { width: 3 })
  scene.settle([leader, ...rest], undefined, 60)
  expect(scene.pointOf(leader).x).toBeGreaterThan(64)
  expect(Math.max(...rest.map((eid) => scene.distance(eid, scene.pointOf(leader))))).toBeLessThan(7)
})

test('bodies that the game moves by their velocities keep formation too', () => {
  const game = parade({ walls: wallWithDoor(3) })
  const { id, leader, all } = game.squad(6, 25, 30, { width: 3 }, { velocityOnly: true })
  const { velocity } = game.navigation
  walkTo(game.world, leader, xy(70, 30))
  game.run(25, () => {
    for (const eid of all) game.put(eid, game.at(eid).x + velocity.x[eid] / 60, game.at(eid).y + velocity.y[eid] / 60)
  })
  expect(game.at(leader).x).toBeGreaterThan(69)
  expect(misfit(game, id, ranks(3, 3))).toBeLessThan(0.4)
})

test('one tree serves all, and whoever comes to lead takes its other branch', () => {
  const game = parade()
  const { id, leader, all } = game.squad(5, 20, 30, { shape: 'line' })
  const root = node(
    'selector',
    node('keepFormation'),
    node('sequence', node('leadsFormation'), node('moveTo', { target: [60, 30] })),
  )
  for (const eid of all) game.command(eid, root)
  game.run(4)
  removeEntity(game.world, leader)
  game.run(16)
  expect(game.at(getLeader(game.world, id)).x).toBeGreaterThan(59)
  expect(misfit(game, id, ranks(4))).toBeLessThan(0.4)
})

test('it changes its shape, a reused id is no member, and its end stops the members', () => {
  const game = parade()
  const { world } = game
  const { id, leader, rest } = game.squad(7, 20, 30, { width: 2 })
  removeEntity(world, rest[0])
  const newcomer = game.spawn(5, 5)
  expect([newcomer, formationOf(world, newcomer), formationOf(world, leader)]).toEqual([rest[0], undefined, id])
  setFormation(world, id, { shape: 'line' })
  game.run(6)
  expect(misfit(game, id, ranks(6))).toBeLessThan(0.4)
  expect(game.at(newcomer)).toEqual({ x: 5, y: 5 })
  walkTo(world, leader, { x: 90, y: 30 })
  game.run(1)
  expect([removeFormation(world, id), removeFormation(world, id)]).toEqual([true, false])
  expect([leader, rest[1]].map((eid) => getTravelState(world, eid))).toEqual(['walking', 'idle'])
})

test('bad input is refused by name, and changes nothing', () => {
  const game = parade()
  const { world } = game
  const { id, all } = game.squad(1, 20, 30, { shape: [{ x: -1, y: 0 }] })
  const [other, ghost] = [addEntity(world), addEntity(world)]
  addNavigator(world, other)
  const before = game.hash()
  const refusals = [
    [() => addFormation(world, []), 'at least a leader'],
    [() => addFormation(world, all[0]), 'a list of entities'],
    [() => addFormation(world, [...all, all[0]]), 'twice'],
    [() => addFormation(world, [...all, ghost]), 'Call addNavigator'],
    [() => addFormation(world, all, { shape: 'square' }), '"shape" must be'],
    [() => addFormation(world, all, { shape: [[1, 2]] }), 'Slot 0 needs'],
    [() => addFormation(world, all, { gap: 1 }), 'no option "gap"'],
    [() => setFormation(world, id, { spacing: 0 }), '"spacing"'],
    [() => setFormation(world, id, { width: 1.5 }), '"width"'],
    [() => setFormation(world, 9, {}), 'no formation 9'],
    [() => joinFormation(world, other, id), 'too few for 2'],
  ]
  for (const [call, message] of refusals) expect(call).toThrow(message)
  expect(game.hash()).toBe(before)
})
