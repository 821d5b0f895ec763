import { removeEntity } from 'bitecs'
import {
  addBehavior,
  compileTree,
  createSnapshot,
  entityState,
  hashState,
  loadBehaviors,
  saveBehaviors,
  sharedKey,
} from 'hordetree'
import { buildNavMesh, navigationLeaves, pushNavigator, steer, walkTo } from 'hordetree/recast'
import { expect, test } from 'vitest'
import { centreOf, generate, mainFloorOf, meshOf } from '../../bench/levels/grids.ts'
import { MOVERS } from '../../bench/navigation/movers.ts'
import { createScene } from '../../bench/navigation/scenes.ts'
import { Siege } from '../../bench/navigation/siege.ts'
import { Walk } from '../../bench/navigation/walk.ts'
import { documentOf, node } from '../support/trees.ts'
import { at, geometryOf, level } from './levels.ts'
import { deepestOverlap, ground, OPEN_FLOOR, rows } from './mobs.ts'

const open = await buildNavMesh(geometryOf(OPEN_FLOOR))
const MIDDLE = at(30, 30)

const bout = node(
  'sequence',
  node('chase', { target: { key: 'prey' }, stopDistance: 1.2 }),
  node('wait', { seconds: 0.5 }),
)
const chaser = compileTree(documentOf(bout, { blackboard: { prey: { type: 'entity', scope: 'shared' } } }), {
  nodes: navigationLeaves,
})

async function mob(navMesh = open, { dt = 1 / 60 } = {}) {
  const game = await ground(navMesh, { dt })
  const play = (seconds, each = () => {}) => {
    for (let frame = 0; frame < seconds / dt; frame++) {
      each()
      game.step()
    }
  }
  return {
    ...game,
    play,
    chase(prey, points) {
      sharedKey(game.world, chaser, 'prey', 'entity').set(prey)
      return points.map((point) => {
        const eid = game.walker(point)
        addBehavior(game.world, eid, chaser)
        return eid
      })
    },
    /** Over the next two seconds. */
    meanSpeed(eids) {
      const { x, z } = game.world.navigation.velocity
      let sum = 0
      play(2, () => eids.forEach((eid) => (sum += Math.hypot(x[eid], z[eid]) * dt)))
      return sum / 2 / eids.length
    },
  }
}

test.each([
  ['streams', 300],
  ['counterflow', 200],
  ['circle', 250],
])('in %s, %i pass each other without overlapping, speeding or dithering', async (name, agents) => {
  const scene = await createScene(name, agents, 4)
  const { arrived, overlapping, topSpeed, reversals } = new Walk(scene, MOVERS.hordetree(scene)).verdict(60)
  expect(arrived).toBe(1)
  expect(overlapping).toBeLessThan(0.003)
  expect(topSpeed).toBeLessThan(4.4)
  expect(reversals).toBeLessThan(0.05)
})

test('a siege packs round the player, rests, and moves up when those in reach die', async () => {
  const scene = await createScene('siege', 400, 4)
  const { standing, dying } = new Siege(scene, MOVERS.hordetree(scene)).verdict(25)
  expect(standing.packing).toBeGreaterThan(0.65)
  expect([standing.inReach >= 5, dying.fewestBack >= 4]).toEqual([true, true])
  expect([standing.meanSpeed < 0.05, standing.meanOverlap < 0.01, dying.meanOverlap < 0.01]).toEqual([true, true, true])
})

test.each([10, 60, 144])(
  'at %i Hz, a mob from one side closes the ring, and does not carry the player off',
  async (hertz) => {
    const game = await mob(open, { dt: 1 / hertz })
    const player = game.walker(MIDDLE)
    const eids = game.chase(player, rows(80, 6, at(5, 27)))
    game.play(30)
    expect(game.distance(player, MIDDLE)).toBeLessThan(0.1)
    expect(eids.filter((eid) => game.distance(eid, MIDDLE) < 1.25).length).toBeGreaterThanOrEqual(5)
    expect(eids.filter((eid) => game.pointOf(eid).x > 30).length).toBeGreaterThan(20)
    expect(eids.filter((eid) => game.stateOf(eid) === 'walking').length).toBeGreaterThan(70)
    expect(deepestOverlap(game, eids)).toBeLessThan(0.05)
    expect(game.meanSpeed(eids)).toBeLessThan(0.05)
  },
)

test('nor does one that is sent to where the player is in every frame', async () => {
  const game = await mob()
  const player = game.walker(MIDDLE)
  const eids = rows(80, 6, at(5, 27)).map((point) => game.walker(point))
  game.play(30, () => eids.forEach((eid) => walkTo(game.world, eid, game.pointOf(player), 4, 0.1)))
  expect(game.distance(player, MIDDLE)).toBeLessThan(1.5)
  expect(game.meanSpeed(eids)).toBeLessThan(0.05)
})

test('an unpushable player walks through its mob with nobody inside it, and the mob comes to rest again', async () => {
  const game = await mob()
  const player = game.walker(MIDDLE, undefined, { pushable: false })
  const eids = game.chase(player, [...rows(100, 14, at(18, 23)), ...rows(100, 14, at(35, 23))])
  game.play(10)
  steer(game.world, player, at(3, 0))
  let nearest = Infinity
  game.play(4, () => (nearest = Math.min(nearest, ...eids.map((eid) => game.distance(eid, game.pointOf(player))))))
  steer(game.world, player, at(0, 0))
  game.play(90)
  expect([game.pointOf(player).x, nearest > 0.75]).toEqual([expect.closeTo(42, 1), true])
  expect(deepestOverlap(game, eids)).toBeLessThan(0.05)
  expect(game.meanSpeed(eids)).toBeLessThan(0.05)
})

test('those whose goals differ a little queue too, and strangers get through them', async () => {
  const game = await mob()
  const eids = [...rows(150, 20, at(14, 19)), ...rows(150, 20, at(38, 19))].map((from, index) =>
    game.walker(from, at(28.5 + ((index * 7) % 31) / 10, 28.5 + ((index * 11) % 29) / 10)),
  )
  game.play(25)
  expect(deepestOverlap(game, eids)).toBeLessThan(0.1)
  expect(game.meanSpeed(eids)).toBeLessThan(0.05)
  const strangers = rows(5, 5, at(5, 28)).map((from) => game.walker(from, at(55, from.z)))
  expect(game.settle(strangers)).toBeLessThan(45)
})

test('a formation fills its inner places, through those who have taken the outer ones', async () => {
  const game = await mob()
  const places = rows(100, 10, at(35, 25))
  const eids = rows(100, 10, at(5, 25), 1.5).map((from, index) =>
    game.walker(from, places[(index * 37) % 100], { stopDistance: 0.3 }),
  )
  expect(game.settle(eids)).toBeLessThan(40)
})

test.each([
  ['one goal', () => at(50, 10), 9],
  ['goals of their own', (from) => at(60 - from.x, from.z), 1],
])('a horde with %s rounds an open corner many abreast', async (_, goalOf, stopDistance) => {
  const game = await mob(await buildNavMesh(geometryOf({ size: 60, walls: [[29, 0, 2, 35]] })))
  const eids = rows(200, 14, at(8, 8), 1.3).map((from) => game.walker(from, goalOf(from), { speed: 4, stopDistance }))
  game.play(22)
  // In single file five a second pass at most, and so fewer than 100 by now.
  expect(eids.filter((eid) => game.pointOf(eid).x > 31).length).toBeGreaterThan(120)
})

test('a horde from one side fills a wide goal, does not plug its rim, and comes to rest', async () => {
  const game = await mob()
  const eids = rows(350, 25, at(2, 17)).map((from) => game.walker(from, at(45, 30), { speed: 4, stopDistance: 11 }))
  expect(game.settle(eids)).toBeLessThan(25)
  game.play(5)
  expect(game.meanSpeed(eids)).toBeLessThan(0.01)
})

test('a crowd waits at a door that an unpushable bars, and goes through once it has gone', async () => {
  const walls = [
    [29.5, 0, 1, 28.75],
    [29.5, 31.25, 1, 28.75],
  ]
  const game = await mob(await buildNavMesh(geometryOf({ size: 60, walls })))
  const guard = game.walker(MIDDLE, undefined, { radius: 1, pushable: false })
  const eids = rows(80, 10, at(10, 25)).map((from) => game.walker(from, at(from.x + 30, 2 * from.z - 30)))
  game.play(20)
  expect(Math.max(...eids.map((eid) => game.pointOf(eid).x))).toBeLessThan(30)
  expect(game.meanSpeed(eids)).toBeLessThan(0.1)
  removeEntity(game.world, guard)
  expect(game.settle(eids)).toBeLessThan(45)
})

test('a mob that is rolled back, or loaded into a new world, in any frame goes on as one that is not', async () => {
  const games = await Promise.all([0, 1, 2].map(() => mob(open.clone())))
  const includes = games.map(({ world, position }) => ({
    entities: entityState(),
    position,
    navigation: world.navigation,
  }))
  const [steady, rolled, loaded] = games
  for (const game of [steady, rolled]) {
    game.chase(game.walker(MIDDLE, undefined, { pushable: false }), rows(60, 8, at(18, 26)))
    rows(12, 6, at(38, 27), 2).forEach((from, index) =>
      game.walker(
        from,
        at(10, from.z),
        [{ radius: 0.9 }, { acceleration: 3, turnRate: 2 }, { speed: 1 }, { layers: 2 }][index % 4],
      ),
    )
  }
  function advance({ world, step, walker }, frame) {
    if (frame % 40 === 0) pushNavigator(world, 2 + (frame % 50), at(9, frame % 7))
    if (frame % 90 === 0) steer(world, 1, at(frame % 180 ? 2 : 0, 0))
    if (frame % 70 === 0) removeEntity(world, 62 + frame / 70)
    if (frame % 70 === 0) walker(at(29, 29), at(50, 50))
    step()
  }
  const snapshot = createSnapshot(rolled.world, { include: includes[1] })
  for (let frame = 0; frame < 600; frame++) {
    snapshot.capture()
    for (let ahead = 1; ahead <= frame % 5; ahead++) advance(rolled, frame + 3 * ahead)
    snapshot.restore()
    if (frame % 23 === 0) {
      const bytes = saveBehaviors(steady.world, { include: includes[0] })
      loadBehaviors(loaded.world, bytes, { trees: [chaser], include: includes[2] })
    }
    for (const game of games) advance(game, frame)
    if (frame % 23 !== 22) continue
    const [expected, ...others] = games.map(({ world }, index) => hashState(world, { include: includes[index] }))
    expect([frame, ...others]).toEqual([frame, expected, expected])
  }
})

test.each([19, 21, 23])(
  'a horde with one goal never locks a junction of a maze of %i, where no two fit abreast',
  async (size) => {
    const grid = generate('maze', size)
    const floor = mainFloorOf(grid)
    const { world, walker, step, stateOf } = await level(meshOf(grid), { flat: true, dt: 1 / 30 })
    const starts = floor.filter((_, index) => index % 2).map((tile) => centreOf(grid, tile))
    const walking = new Set(starts.map((start) => walker(start, centreOf(grid, floor.at(-1)), { speed: 4 })))
    for (let frame = 0; frame < 60 * 30 && walking.size > 0; frame++) {
      step()
      for (const eid of walking) if (stateOf(eid) === 'arrived' && walking.delete(eid)) removeEntity(world, eid)
    }
    expect(walking.size).toBe(0)
  },
)
