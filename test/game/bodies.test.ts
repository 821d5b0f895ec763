import { addComponent, addEntity, addPrefab, IsA, removeEntity } from 'bitecs'
import { agentKey, getStatus, SUCCESS } from 'hordetree'
import { addNavigator, addSenses, buildNavMesh, pushNavigator, setNavigator, steer, walkTo } from 'hordetree/recast'
import { describe, expect, test } from 'vitest'
import { node } from '../support/trees.ts'
import { at, decks, geometryOf, isInside, WALL } from './levels.ts'
import { deepestOverlap, ground, OPEN_FLOOR, rows } from './mobs.ts'

const open = await buildNavMesh(geometryOf(OPEN_FLOOR))
const walled = await buildNavMesh(geometryOf({ size: 40, walls: [WALL] }))

const run = ({ step }, frames, each = () => {}) => {
  for (let frame = 0; frame < frames; frame++) {
    step()
    each()
  }
}

describe('who moves whom', () => {
  test.each([
    ['large', { radius: 0.8 }],
    ['heavy', { mass: 2 }],
    ['unpushable', { pushable: false }],
  ])('a stream of small ones goes round one who is %s, and does not move it', async (_, options) => {
    const game = await ground(open)
    const brute = game.walker(at(30, 30), undefined, options)
    const small = rows(40, 4, at(10, 28.5)).map((from) => game.walker(from, at(from.x + 30, from.z)))
    let nearest = Infinity
    game.settle(small, () => (nearest = Math.min(nearest, ...small.map((eid) => game.distance(eid, at(30, 30))))))
    expect(game.pointOf(brute)).toMatchObject({ x: 30, z: 30 })
    expect(nearest).toBeGreaterThan(0.95 * (0.4 + (options.radius ?? 0.4)))
  })

  test('a brute ploughs straight through small ones at its own speed, with radii ten times apart', async () => {
    const game = await ground(open)
    const small = rows(390, 13, at(22, 27), 0.45).map((from) => game.walker(from, undefined, { radius: 0.2 }))
    const brute = game.walker(at(15, 30), undefined, { radius: 2 })
    steer(game.world, brute, at(3, 0))
    let nearest = Infinity
    run(game, 600, () => (nearest = Math.min(nearest, ...small.map((eid) => game.distance(eid, game.pointOf(brute))))))
    expect(game.distance(brute, at(45, 30))).toBeLessThan(0.3)
    expect(nearest).toBeGreaterThan(2.05)
  })

  test('two unpushables stop short of each other', async () => {
    const game = await ground(open)
    const [still, runner] = [30, 25].map((x) => game.walker(at(x, 30), undefined, { pushable: false }))
    steer(game.world, runner, at(5, 0))
    run(game, 120)
    expect([game.pointOf(still).x, game.pointOf(runner).x]).toEqual([30, expect.closeTo(29.2, 1)])
  })

  test('ghosts pass through the living and keep clear of each other, also when one becomes a ghost on its way', async () => {
    const GHOST = { layers: 0b10, collidesWith: 0b10 }
    const game = await ground(open)
    const living = game.walker(at(20, 30))
    const ghost = game.walker(at(10, 30), at(40, 30))
    game.walker(at(30, 30), undefined, { ...GHOST, pushable: false })
    run(game, 10)
    setNavigator(game.world, ghost, GHOST)
    const nearest = [Infinity, Infinity]
    game.settle([ghost], () =>
      [20, 30].forEach((x, i) => (nearest[i] = Math.min(nearest[i], game.distance(ghost, at(x, 30))))),
    )
    expect([nearest[0] < 0.1, nearest[1] > 0.79, game.pointOf(living).x]).toEqual([true, true, 20])
  })

  test('those on another storey are not in the way', async () => {
    const game = await ground(decks([0, 30, 0, 10, 0], [0, 30, 0, 10, 4]))
    const above = game.walker(at(15, 5, 4))
    const below = game.walker(at(5, 5), at(25, 5))
    game.settle([below], () => expect(game.pointOf(below).z).toBeCloseTo(5, 3))
    expect(game.pointOf(above)).toMatchObject({ x: 15, z: 5 })
  })

  test('a chaser arrives once it touches a target that is wider than its stopping distance', async () => {
    const game = await ground(open)
    const giant = game.walker(at(30, 30), undefined, { radius: 3 })
    const { eid, tree } = game.spawn(at(20, 30), node('chase', { target: { key: 'foe' } }), { foe: { type: 'entity' } })
    agentKey(game.world, tree, 'foe', 'entity').set(eid, giant)
    game.finish(eid)
    expect([getStatus(game.world, eid), game.distance(eid, at(30, 30))]).toEqual([SUCCESS, expect.closeTo(3.45, 1)])
  })

  test('300 who begin on one point come apart', async () => {
    const game = await ground(open)
    const eids = Array.from({ length: 300 }, () => game.walker(at(30, 30)))
    run(game, 900)
    expect(deepestOverlap(game, eids)).toBeLessThan(0.1)
  })
})

describe('pushNavigator', () => {
  test.each([10, 60, 144])(
    'carries a quarter of a second of its velocity at %i Hz, and keeps the order',
    async (hertz) => {
      const game = await ground(open, { dt: 1 / hertz })
      const [idle, walker] = [game.walker(at(10, 10)), game.walker(at(10, 30), at(20, 30))]
      for (const eid of [idle, walker]) pushNavigator(game.world, eid, at(0, 12))
      let furthest = 0
      run(game, 4 * hertz, () => (furthest = Math.max(furthest, game.pointOf(walker).z)))
      expect([game.distance(idle, at(10, 13)), game.stateOf(walker)]).toEqual([expect.closeTo(0, 2), 'arrived'])
      expect(furthest).toBeGreaterThan(32)
    },
  )

  test('passes to neighbours, but not to one who is unpushable, and nobody is driven through that one', async () => {
    const game = await ground(open)
    const [first, second] = [10, 11].map((x) => game.walker(at(x, 10)))
    const [bullet, post] = [game.walker(at(10, 30)), game.walker(at(15, 30), undefined, { pushable: false })]
    pushNavigator(game.world, first, at(20, 0))
    pushNavigator(game.world, bullet, at(1000, 0))
    pushNavigator(game.world, post, at(0, 50))
    run(game, 240)
    expect(game.pointOf(second).x).toBeGreaterThan(13)
    expect(game.pointOf(second).x - game.pointOf(first).x).toBeGreaterThan(0.79)
    expect([game.pointOf(bullet).x, game.pointOf(post)]).toEqual([
      expect.closeTo(14.2, 1),
      expect.objectContaining({ x: 15, z: 30 }),
    ])
  })

  test.each([1 / 144, 1 / 10, 5])(
    'never crosses a wall or reaches through it, at any speed, with a dt of %f',
    async (dt) => {
      const game = await ground(walled, { dt })
      const beyond = game.walker(at(21.8, 10))
      for (const speed of [30, 1e3, 1e6, 1e14]) {
        const eid = game.walker(at(17, 10))
        pushNavigator(game.world, eid, at(speed, 0))
        run(game, 60, () => expect(game.pointOf(eid).x).toBeLessThan(19))
        removeEntity(game.world, eid)
      }
      expect(game.pointOf(beyond).x).toBeCloseTo(21.8, 3)
    },
  )

  test('shows in the velocity of one that the game moves', async () => {
    const game = await ground(open)
    const eid = game.walker(at(10, 10), undefined, { velocityOnly: true })
    pushNavigator(game.world, eid, at(8, 0))
    let carried = 0
    run(game, 180, () => (carried += game.world.navigation.velocity.x[eid] / 60))
    expect([carried, game.pointOf(eid).x]).toEqual([expect.closeTo(2, 3), 10])
  })
})

describe.each([10, 60, 144])('a vehicle at %i Hz', (hertz) => {
  test('changes its velocity no faster than its acceleration, and comes to rest at its goal', async () => {
    const game = await ground(open, { dt: 1 / hertz })
    const eid = game.walker(at(5, 30), at(45, 30), { acceleration: 2, speed: 6 })
    const { x } = game.world.navigation.velocity
    let [before, fastest] = [0, 0]
    run(game, 14 * hertz, () => {
      expect(Math.abs(x[eid] - before) * hertz).toBeLessThan(2.01)
      fastest = Math.max(fastest, (before = x[eid]))
    })
    expect([fastest, x[eid], game.stateOf(eid)]).toEqual([expect.closeTo(6, 3), 0, 'arrived'])
    expect(game.distance(eid, at(45, 30))).toBeLessThan(0.55)
  })

  test('turns no faster than its rate, goes the way that it faces, and gets round a wall to a goal behind it', async () => {
    const game = await ground(walled, { dt: 1 / hertz })
    const eid = game.walker(at(30, 10), at(10, 10), { turnRate: 1 })
    const { heading, velocity } = game.world.navigation
    let before = 0
    game.settle([eid], () => {
      const [now, x, z] = [heading[eid], velocity.x[eid], velocity.z[eid]]
      expect(Math.abs(Math.sin(now - before)) * hertz).toBeLessThan(1.01)
      expect(Math.abs(x * Math.sin(now) - z * Math.cos(now))).toBeLessThan(0.02)
      expect(isInside(game.pointOf(eid), WALL)).toBe(false)
      before = now
    })
    expect(game.stateOf(eid)).toBe('arrived')
  })
})

test("an entity has its prefab's options and senses, and nothing of whoever had its id", async () => {
  const game = await ground(open)
  const { world } = game
  const Orc = addPrefab(world)
  addNavigator(world, Orc, { radius: 2, pushable: false })
  addSenses(world, Orc, { sightRange: 7 })
  const former = game.walker(at(10, 10), at(40, 40))
  game.step()
  removeEntity(world, former)
  const orc = game.entityAt(at(10, 10))
  addComponent(world, orc, IsA(Orc))
  const small = game.walker(at(11, 10))
  run(game, 60)
  expect([orc, game.stateOf(orc), game.pointOf(orc).x, world.perception.sightRange[orc]]).toEqual([
    former,
    'idle',
    10,
    7,
  ])
  expect(game.distance(small, at(10, 10))).toBeGreaterThan(2.35)
})

test.each([
  ['mass', 0],
  ['mass', Infinity],
  ['acceleration', -1],
  ['turnRate', NaN],
  ['layers', 1.5],
  ['collidesWith', 2 ** 32],
])('a %s of %d is refused, and changes nothing', async (name, value) => {
  const { world, walker, stateOf } = await ground(open)
  const eid = walker(at(10, 10), at(20, 20))
  for (const call of [addNavigator, setNavigator])
    expect(() => call(world, eid, { [name]: value })).toThrow(`"${name}" must be`)
  expect(stateOf(eid)).toBe('walking')
  expect(() => pushNavigator(world, addEntity(world), at(1, 0))).toThrow('Call addNavigator')
})

test('a walk round many corners takes as long at 10 Hz as at 120 Hz', async () => {
  const tower = Array.from({ length: 48 }, (_, i) => ({
    x: 15 + 10 * Math.cos(i / 7.64),
    y: 15 + 10 * Math.sin(i / 7.64),
  }))
  const navMesh = await buildNavMesh({ floor: { x: 0, y: 0, width: 30, height: 30 }, walls: [tower] }, { up: 'y' })
  const seconds = []
  for (const hertz of [120, 10]) {
    const game = await ground(navMesh, { dt: 1 / hertz })
    seconds.push(game.settle([game.walker(at(4, 15), at(26, 15), { speed: 6 })]))
  }
  expect(Math.abs(seconds[0] - seconds[1])).toBeLessThan(0.11)
})

test("a leaf's infinite speed gets there at once, by way of its path", async () => {
  const game = await ground(walled)
  const root = node(
    'sequence',
    node('set', { key: 'speed', value: '10 / speed' }),
    node('moveTo', { target: at(30, 10), speed: { key: 'speed' } }),
  )
  const { eid } = game.spawn(at(10, 10), root, { speed: { type: 'f32' } })
  expect(game.finish(eid)).toBeLessThan(5)
  expect(game.distance(eid, at(30, 10))).toBeLessThan(0.55)
  expect(() => walkTo(game.world, eid, at(5, 5), Infinity)).toThrow('"speed" must be at most')
})

test.each([
  ['exactly in its line', [at(30, 30)]],
  ['in a row', rows(4, 4, at(30, 28.7), 0.85)],
  ['in a long row', rows(12, 12, at(30, 25.4), 0.85)],
])('a walker gets round unpushables who stand %s', async (_, points) => {
  const game = await ground(open)
  for (const point of points) game.walker(point, undefined, { pushable: false })
  const eids = [29.55, 30, 30.9].map((z, index) => game.walker(at(20 - 3 * index, z), at(40, z), { stopDistance: 1.5 }))
  expect(game.settle(eids, undefined, 30)).toBeLessThan(15)
})
