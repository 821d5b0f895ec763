import { addPrefab, entityExists, removeEntity } from 'bitecs'
import {
  action,
  addBehavior,
  compileTree,
  createSnapshot,
  entityState,
  FAILURE,
  getStatus,
  hashState,
  loadBehaviors,
  removeBehavior,
  RUNNING,
  saveBehaviors,
  SUCCESS,
  agentKey,
} from 'hordetree'
import {
  addBuilding,
  getBlocker,
  navigationLeaves,
  navMeshFromPlan,
  removeBuilding,
  setNavigator,
  walkTo,
} from 'hordetree/navigation'
import { describe, expect, test } from 'vitest'
import { documentOf, node } from '../support/trees.ts'
import { distanceToBox, drawn, tiled, trip, xy } from './grids.ts'
import { at, decks, geometryOf, level } from './levels.ts'

const OPEN = drawn(30, 20, () => '.')
const [WEST, EAST] = [xy(5, 5), xy(25, 5)]

/** A wall of buildings down the middle, from the top. */
async function walled(length, breakCost) {
  const scene = await tiled(OPEN)
  const stones = Array.from({ length }, (_, row) => scene.entityAt(xy(15.5, row + 0.5)))
  for (const eid of stones) addBuilding(scene.world, eid, { size: xy(1, 1), breakCost })
  return { ...scene, stones }
}

function run(scene, point, root, blackboard, nodes, keys = {}) {
  const eid = scene.walker(point)
  const tree = compileTree(documentOf(root, { blackboard }), { nodes: { ...navigationLeaves, ...nodes } })
  addBehavior(scene.world, eid, tree)
  for (const [name, value] of Object.entries(keys)) agentKey(scene.world, tree, name).set(eid, value)
  return eid
}

const chaser = (scene, point, prey, params) =>
  run(scene, point, node('chase', { target: { key: 'prey' }, ...params }), { prey: { type: 'entity' } }, {}, { prey })

describe('a wall that can be broken', () => {
  test.each([
    [5, {}, 'blocked'],
    [30, {}, 'arrived'],
    [5, { breaks: false }, 'arrived'],
  ])('for %i, with a way round, leaves %j %s', async (breakCost, body, state) => {
    expect(trip(await walled(17, breakCost), WEST, EAST, body).state).toBe(state)
  })

  test('stops a walker at its face, says what it is, and lets it go on once that is gone', async () => {
    const { world, navMesh, stones, walker, settle, step, stateOf, pointOf } = await walled(20, 1000)
    const eid = walker(xy(5, 5.5), xy(25, 5.5))
    settle([eid])
    expect([stateOf(eid), pointOf(eid).x, getBlocker(world, eid).entity]).toEqual([
      'blocked',
      expect.closeTo(14.62, 1),
      stones[5],
    ])
    expect([navMesh.raycast(WEST, EAST).isClear, navMesh.nearestPoint(EAST, 1, WEST)]).toEqual([false, undefined])
    removeEntity(world, stones[5])
    step()
    settle([eid])
    expect([stateOf(eid), getBlocker(world, eid)]).toEqual(['arrived', undefined])
  })

  test('is attacked by a horde, which then pours through', async () => {
    const scene = await walled(20, 30)
    const { world, stones, pointOf, step } = scene
    const blows = new Map()
    const strike = action({
      params: { target: { type: 'entity' } },
      tick(_, eid, { target }) {
        if (target === undefined) return SUCCESS
        expect(scene.distance(eid, pointOf(target))).toBeLessThan(2.5)
        if (blows.set(target, (blows.get(target) ?? 0) + 1).get(target) > 200) removeEntity(world, target)
        return RUNNING
      },
    })
    const wall = { key: 'wall' }
    const attack = node(
      'sequence',
      node('takeBlocker', { into: wall }),
      node('chase', { target: wall, stopDistance: 0.8 }),
      node('strike', { target: wall }),
    )
    const root = node('selector', attack, node('moveTo', { target: [25, 10], stopDistance: 4 }))
    const eids = Array.from({ length: 40 }, (_, at) =>
      run(scene, xy(2 + (at % 5), 6 + Math.floor(at / 5)), root, { wall: { type: 'entity' } }, { strike }),
    )
    for (let frame = 0; frame < 2400; frame++) step()
    expect(eids.filter((eid) => pointOf(eid).x < 16)).toEqual([])
    expect(stones.filter((eid) => !entityExists(world, eid)).length).toBeLessThan(10)
  })

  test.each(['load', 'restore'])('comes back with its owner after a %s, and goes with it again', async (way) => {
    const { world, position, stones, walker, settle, ...scene } = await walled(20, 10)
    const options = { include: { entities: entityState(), position, navigation: world.navigation } }
    const eid = walker(xy(5, 5.5), xy(25, 5.5))
    settle([eid])
    const [bytes, snapshot] = [saveBehaviors(world, options), createSnapshot(world, options)]
    removeEntity(world, stones[5])
    addBuilding(world, scene.entityAt(xy(3, 15)), { size: xy(2, 2) })
    if (way === 'load') loadBehaviors(world, bytes, options)
    else snapshot.restore()
    const count = () => world.navigation.navMesh.picture().obstacles.length
    expect([count(), getBlocker(world, eid).entity]).toEqual([20, stones[5]])
    expect([removeBuilding(world, stones[5]), removeBuilding(world, stones[5]), count()]).toEqual([true, false, 19])
  })
})

describe('chase reaches by its nearest face', () => {
  const KEEP = { x: 9, y: 8, width: 12, height: 4 }
  const center = xy(15, 10)
  const floor = { x: 0, y: 0, width: 30, height: 20 }
  const boxed = async (add) => {
    const scene = await tiled(OPEN)
    const keep = scene.entityAt(center)
    add(scene, keep, xy(KEEP.width, KEEP.height))
    return { ...scene, keep }
  }
  const built = async (scene) => ({ ...(await scene), keep: (await scene).entityAt(center) })

  test.each([
    ['a building', () => boxed(({ world }, keep, size) => addBuilding(world, keep, { size }))],
    ['an entity in an obstacle', () => boxed(({ navMesh }, _, size) => navMesh.addObstacle({ center, size }))],
    ['one in a wall', () => built(level(navMeshFromPlan({ floor, walls: [KEEP] }), { flat: true }))],
    [
      'one in wall tiles',
      () =>
        built(tiled(drawn(30, 20, (column, row) => (distanceToBox(xy(column + 0.5, row + 0.5), KEEP) ? '.' : '#')))),
    ],
  ])('%s', async (_, build) => {
    const scene = await build()
    for (const [from, to] of [
      [xy(2, 10), xy(8, 10)],
      [xy(28, 10), xy(22, 10)],
      [xy(15, 2), xy(15, 7)],
      [xy(15, 18), xy(15, 13)],
    ]) {
      const eid = chaser(scene, from, scene.keep, { stopDistance: 1 })
      scene.finish(eid)
      expect([getStatus(scene.world, eid), scene.distance(eid, to) < 0.15]).toEqual([SUCCESS, true])
    }
  })

  test('one in a box of triangles, but not one on top of it', async () => {
    const scene = await level(geometryOf({ size: 30, walls: [[9, 8, 12, 4]] }))
    const eids = [0, 3].map((y) => chaser(scene, { x: 2, y: 0, z: 10 }, scene.entityAt({ x: 15, y, z: 10 })))
    expect(eids.map((eid) => (scene.finish(eid), getStatus(scene.world, eid)))).toEqual([SUCCESS, FAILURE])
    expect(scene.pointOf(eids[0]).x).toBeCloseTo(7.5, 0)
  })
})

describe('a partial walk', () => {
  const MOAT = drawn(30, 20, (column, row) => (column >= 13 + Math.abs(row - 14) / 2 && column < 22 ? '#' : '.'))
  const BANK = drawn(30, 20, (column) => (column >= 13 && column < 17 ? '#' : '.'))

  test('ends as near as can be, however far its stopping distance', async () => {
    const { world, walker, settle, stateOf, pointOf } = await tiled(MOAT)
    const eid = walker(xy(2, 18))
    walkTo(world, eid, xy(28, 2), { speed: 5, stopDistance: 4, partial: true })
    settle([eid])
    expect([stateOf(eid), pointOf(eid).x > 18.3, pointOf(eid).y < 3]).toEqual(['arrived', true, true])
  })

  test.each([
    ['its own side of a square rock', 4, xy(10.6, 10)],
    ['the nearest side of an oblong one', 2, xy(15, 7.6)],
  ])('ends at %s', async (_, half, end) => {
    const isRock = (column, row) => Math.abs(column - 14.5) < 4 && Math.abs(row - 9.5) < half
    const { world, walker, settle, distance } = await tiled(
      drawn(30, 20, (column, row) => (isRock(column, row) ? '#' : '.')),
    )
    const eid = walker(xy(2, 10))
    walkTo(world, eid, xy(15, 9.99), { partial: true })
    settle([eid])
    expect(distance(eid, end)).toBeLessThan(0.3)
  })

  test('goes on to its goal if a way opens meanwhile', async () => {
    const { world, navMesh, walker, step, settle, distance } = await tiled(BANK)
    const eid = walker(WEST)
    walkTo(world, eid, EAST, { partial: true })
    step()
    for (let column = 13; column < 17; column++) navMesh.setTile(column, 19, 'floor')
    settle([eid])
    expect(distance(eid, EAST)).toBeLessThanOrEqual(0.5)
  })

  test('lets moveTo and chase succeed at the bank, where they would fail', async () => {
    const scene = await tiled(BANK)
    const prey = scene.walker(xy(25, 15))
    const eids = [true, false].flatMap((partial) => [
      run(scene, xy(5, partial ? 4 : 2), node('moveTo', { target: [25, 5], partial })),
      chaser(scene, xy(5, partial ? 10 : 12), prey, { partial }),
    ])
    const ends = eids.map(
      (eid) => (scene.finish(eid), [getStatus(scene.world, eid), Math.round(scene.pointOf(eid).x - 0.2)]),
    )
    expect(ends.map(([status, x]) => [status, x > 11])).toEqual([
      [SUCCESS, true],
      [SUCCESS, true],
      [FAILURE, false],
      [FAILURE, false],
    ])
  })
})

describe('a chase of a building', () => {
  function build(scene, point, options) {
    const eid = scene.entityAt(point)
    addBuilding(scene.world, eid, options)
    return eid
  }

  function chase(scene, from, keep, params, body = {}) {
    const eid = chaser(scene, from, keep, params)
    setNavigator(scene.world, eid, body)
    scene.finish(eid)
    return { eid, status: getStatus(scene.world, eid), ...scene.pointOf(eid) }
  }

  test('goes to its obstacle, wherever the entity is', async () => {
    const scene = await tiled(OPEN)
    const keep = build(scene, xy(1, 1), { center: xy(15, 10), size: xy(4, 4) })
    const end = chase(scene, xy(1.5, 1), keep)
    expect(end.status).toBe(SUCCESS)
    expect(distanceToBox(end, { x: 13, y: 8, width: 4, height: 4 })).toBeLessThan(1.6)
  })

  test.each([1, 4])('ends for each of a crowd who gets near enough to its side of %s m', async (side) => {
    const scene = await tiled(OPEN)
    const keep = scene.entityAt(xy(25.5, 10))
    addBuilding(scene.world, keep, { size: xy(1, side) })
    const crowd = Array.from({ length: 12 }, (_, place) =>
      chaser(scene, xy(1 + place, 10 + (place % 3) / 10), keep, { speed: 2, stopDistance: 0.8 }),
    )
    const arrived = new Set()
    for (let frame = 0; frame < 1200; frame++) {
      scene.step()
      for (const eid of crowd) if (getStatus(scene.world, eid) === SUCCESS) arrived.add(eid)
    }
    const box = { x: 25, y: 10 - side / 2, width: 1, height: side }
    const near = crowd.filter((eid) => distanceToBox(scene.pointOf(eid), box) < 0.7)
    expect(near.length).toBeGreaterThan(2)
    expect(near.filter((eid) => !arrived.has(eid))).toEqual([])
  })

  describe('by a mob from one side', () => {
    /** `strikers` gives those who strike within the next seconds. */
    function besiege(scene, prey, count) {
      const struck = new Set()
      const strike = action({ tick: (_world, eid) => (struck.add(eid), SUCCESS) })
      const closeIn = node('chase', { target: { key: 'prey' }, stopDistance: 0.8 })
      const root = node('sequence', closeIn, 'strike', node('wait', { seconds: 1 }))
      const mob = Array.from({ length: count }, (_, place) =>
        run(scene, xy(1 + (place % 8), 6.2 + (place >> 3)), root, { prey: { type: 'entity' } }, { strike }, { prey }),
      )
      function strikers(seconds) {
        struck.clear()
        for (let frame = 0; frame < seconds * 60; frame++) scene.step()
        return [...struck]
      }
      return { mob, strikers }
    }

    // The last number is how many fit round the building, shoulder to shoulder at the stopping distance.
    test.each([
      [1, 0, 11],
      [4, 0, 26],
      [4, 0.5, 26],
    ])('surrounds one of %s m at the angle %s, and comes to rest', async (side, angle, room) => {
      const scene = await tiled(OPEN)
      const { mob, strikers } = besiege(scene, build(scene, xy(20, 10), { size: xy(side, side), angle }), 60)
      strikers(30)
      const before = mob.map(scene.pointOf)
      expect(strikers(2).length).toBeGreaterThan(0.75 * room)
      const moved = mob
        .map(scene.pointOf)
        .filter(({ x, y }, at) => Math.hypot(x - before[at].x, y - before[at].y) > 0.5)
      expect(moved.length).toBeLessThan(6)
    })

    test('stays on its own side of one that is part of a wall', async () => {
      const scene = await walled(17)
      const { mob, strikers } = besiege(scene, scene.stones[8], 30)
      strikers(20)
      expect(strikers(2).length).toBeGreaterThan(1)
      expect(Math.max(...mob.map((eid) => scene.pointOf(eid).x))).toBeLessThan(15)
    })

    test('goes round in the same way after a rollback', async () => {
      const scene = await tiled(OPEN)
      const { world, position } = scene
      const { strikers } = besiege(scene, build(scene, xy(20, 10), { size: xy(4, 4) }), 40)
      const options = { include: { entities: entityState(), position, navigation: world.navigation } }
      strikers(6)
      const snapshot = createSnapshot(world, options)
      const playOn = () => [strikers(5), hashState(world, options)]
      const first = playOn()
      snapshot.restore()
      expect(playOn()).toEqual(first)
    })
  })

  test('goes to the storey of its obstacle', async () => {
    const scene = await level(decks([0, 40, 0, 20, 0], [0, 15, 0, 20, 4], [15, 25, 0, 4, 4, 0]))
    const keep = build(scene, at(1, 1), { center: at(7, 10, 5), size: at(3, 3, 2) })
    const { status, y } = chase(scene, at(7, 15), keep)
    expect([status, y]).toEqual([SUCCESS, expect.closeTo(4, 1)])
  })

  test.each([
    [0.3, 2.5],
    [2.5, 1.5],
  ])('does not reach through a wall, at radius %d and stopDistance %d', async (radius, stopDistance) => {
    const scene = await tiled(drawn(30, 20, (column) => (column === 12 ? '#' : '.')))
    const keep = build(scene, xy(13.5, 10), { size: xy(1, 1) })
    expect(chase(scene, WEST, keep, { stopDistance }, { radius }).status).toBe(FAILURE)
  })

  test('measures a shot from its face, also across a moat', async () => {
    const scene = await tiled(drawn(30, 20, (column) => (column === 12 ? '#' : '.')))
    const keep = build(scene, xy(20, 10), { size: xy(10, 10) })
    const { status, x } = chase(scene, xy(2, 10), keep, { stopDistance: 6 })
    expect([status, x]).toEqual([SUCCESS, expect.closeTo(9, 0)])
  })

  test.each([undefined, 5])('is blocked by walls that hug it, if its breakCost is %s', async (breakCost) => {
    const scene = await tiled(OPEN)
    const keep = build(scene, xy(15, 10), { size: xy(2, 2), breakCost })
    const [west] = [13.5, 16.5].map((x) => build(scene, xy(x, 10), { size: xy(1, 4), breakCost: 5 }))
    for (const y of [8.5, 11.5]) build(scene, xy(15, y), { size: xy(2, 1), breakCost: 50 })
    const { eid, status } = chase(scene, xy(5, 10), keep)
    expect([status, getBlocker(scene.world, eid)?.entity]).toEqual([FAILURE, west])
    removeEntity(scene.world, west)
    expect(chase(scene, xy(5, 10), keep).status).toBe(SUCCESS)
  })

  test('succeeds where its path is stopped by that very building', async () => {
    // The nearest face that can be stood at is behind a wall, so the cheapest way there is through the building.
    const scene = await tiled(drawn(30, 20, (column, row) => (column === 12 && row < 17 ? '#' : '.')))
    const keep = build(scene, xy(21.5, 12), { size: xy(17, 6), breakCost: 1 })
    const { status, y } = chase(scene, xy(5, 2), keep)
    expect([status, y]).toEqual([SUCCESS, expect.closeTo(15.4, 1)])
  })

  test('does not draw a later walk back to the face', async () => {
    const scene = await tiled(OPEN)
    const { eid } = chase(scene, xy(5, 10), build(scene, xy(15, 10), { size: xy(4, 4) }), { stopDistance: 0.5 })
    removeBehavior(scene.world, eid)
    walkTo(scene.world, eid, xy(11.7, 10), { stopDistance: 0.05 })
    scene.settle([eid])
    expect(scene.pointOf(eid).x).toBeCloseTo(11.7, 0.8)
  })
})

describe('one who is blocked', () => {
  async function blocked() {
    const scene = await walled(17, 1)
    const eid = scene.walker(xy(5, 5.5), xy(25, 5.5))
    scene.settle([eid])
    expect(scene.stateOf(eid)).toBe('blocked')
    return { ...scene, eid }
  }

  test('is so no longer from the moment that it has no blocker', async () => {
    const { world, eid, stateOf } = await blocked()
    removeEntity(world, getBlocker(world, eid).entity)
    expect([stateOf(eid), getBlocker(world, eid)]).toEqual(['walking', undefined])
  })

  test('goes round once it may not break anything', async () => {
    const { world, eid, stateOf, settle } = await blocked()
    setNavigator(world, eid, { breaks: false })
    settle([eid])
    expect(stateOf(eid)).toBe('arrived')
  })
})

test('addBuilding refuses a prefab, and an entity without a position', async () => {
  const { world, entityAt } = await tiled(OPEN)
  expect(() => addBuilding(world, addPrefab(world), { size: xy(1, 1) })).toThrow('is a prefab')
  expect(() => addBuilding(world, entityAt(xy(NaN, 0)), { size: xy(1, 1) })).toThrow('has no position')
})

test('a tower stays on its own building', async () => {
  const { world, walker, step, pointOf } = await tiled(OPEN)
  const eid = walker(xy(15, 10))
  step()
  addBuilding(world, eid, { size: xy(4, 2) })
  step()
  expect(pointOf(eid)).toEqual(xy(15, 10))
})

test('one who is blocked goes on if the game puts it past the wall', async () => {
  const { position, walker, settle, stateOf } = await walled(20, 10)
  const eid = walker(WEST, EAST)
  settle([eid])
  position.x[eid] = 20
  settle([eid])
  expect(stateOf(eid)).toBe('arrived')
})
