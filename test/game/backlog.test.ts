import { addEntity, createWorld } from 'bitecs'
import {
  addBehavior,
  agentKey,
  compileTree,
  createBehaviorSystem,
  createSnapshot,
  hashState,
  loadBehaviors,
  saveBehaviors,
} from 'hordetree'
import {
  addNavigator,
  createNavigation,
  createNavigationSystem,
  getPath,
  navigationLeaves,
  navMeshFromPlan,
  walkTo,
} from 'hordetree/navigation'
import { expect, test } from 'vitest'
import { GOALS_AT_ONCE, TURNS } from '../../src/navigation/crowd/backlog.ts'
import { documentOf, node } from '../support/trees.ts'
import { distanceToBox, xy } from './grids.ts'

const MANY = 3000
const WALL = { x: 100, y: 10, width: 2, height: 180 }
const floor = { x: 0, y: 0, width: 200, height: 200 }

/** They stand two metres apart on the left of a wall. */
function army(count, { searchBudget, sleep } = {}) {
  const position = { x: new Float32Array(count + 1), y: new Float32Array(count + 1) }
  const navigation = createNavigation({ navMesh: navMeshFromPlan({ floor, walls: [WALL] }), position })
  const world = createWorld({ navigation })
  const systems = [createBehaviorSystem(world, { sleep }), createNavigationSystem(world, { searchBudget })]
  const eids = Array.from({ length: count }, (_, at) => {
    const eid = addEntity(world)
    position.x[eid] = 2 + 2 * (at % 45)
    position.y[eid] = 10 + 2 * Math.floor(at / 45)
    addNavigator(world, eid)
    return eid
  })
  const options = { include: { position, navigation } }
  const pointOf = (eid) => xy(position.x[eid], position.y[eid])
  return {
    world,
    eids,
    options,
    pointOf,
    beside: (eid, dx, dy = 0) => xy(position.x[eid] + dx, position.y[eid] + dy),
    step: () => systems.forEach((system) => system(world, 1 / 60)),
    pathless: () => eids.filter((eid) => getPath(world, eid).length === 0),
    hash: () => hashState(world, options),
  }
}

test('within the ration, every order in plain sight is taken up in its first frame', () => {
  const { world, eids, step, beside, pathless } = army(GOALS_AT_ONCE)
  for (const eid of eids) walkTo(world, eid, beside(eid, 5))
  step()
  expect(pathless()).toEqual([])
})

test('beyond it, orders are spread over frames, and a fresh one does not wait behind them', () => {
  const { world, eids, step, beside, pathless } = army(MANY)
  const last = eids.at(-1)
  for (const eid of eids.slice(0, -1)) walkTo(world, eid, beside(eid, 5))
  step()
  expect(pathless().length).toBeGreaterThan(MANY / 10)
  walkTo(world, last, beside(last, 5))
  step()
  expect(pathless()).not.toContain(last)
  for (let frame = 2; frame < TURNS; frame++) step()
  expect(pathless()).toEqual([])
})

test('nobody starves, though all get another goal in every frame', () => {
  const { world, eids, step, beside } = army(MANY)
  const served = new Set()
  for (let frame = 0; frame < TURNS; frame++) {
    for (const eid of eids) walkTo(world, eid, beside(eid, frame % 2 ? 5 : 3, frame % 2 ? 3 : -3))
    step()
    for (const eid of eids) if (getPath(world, eid).length > 0) served.add(eid)
  }
  expect(served.size).toBe(MANY)
})

test('nor does any who needs a search, though its goal is never the same in two frames', () => {
  const { world, eids, step, beside } = army(MANY)
  let left = eids
  for (let frame = 0; frame < 30 && left.length > 0; frame++) {
    for (const eid of eids) walkTo(world, eid, beside(eid, 105, frame % 2 ? 8 : -8))
    step()
    left = left.filter((eid) => getPath(world, eid).length === 0)
  }
  expect(left).toEqual([])
})

test('those who wait for a search walk their old path to its end, and all are served', () => {
  const { world, eids, step, beside, pointOf } = army(MANY, { searchBudget: 60 })
  const ends = eids.map((eid) => beside(eid, 1.5))
  for (const [at, eid] of eids.entries()) walkTo(world, eid, ends[at], 2, 0.1)
  for (let frame = 0; frame < 10; frame++) step()
  for (const eid of eids) walkTo(world, eid, beside(eid, 105), 2)
  const hasWay = (eid) => getPath(world, eid).at(-1)?.x > WALL.x
  for (let frame = 0; frame < 90; frame++) step()
  // Some have been pushed by those who have set out.
  const resting = eids.filter((eid) => !hasWay(eid) && Math.abs(pointOf(eid).x - ends[eid - 1].x) < 0.05)
  expect(resting.length).toBeGreaterThan(MANY / 3)
  let left = eids
  for (let frame = 0; frame < 600 && left.length > 0; frame++) {
    step()
    left = left.filter((eid) => !hasWay(eid))
  }
  expect(left).toEqual([])
  expect(eids.filter((eid) => distanceToBox(pointOf(eid), WALL) === 0)).toEqual([])
})

test('in a backlog, a world that sleeps and is saved and rolled back stays equal to one that is not', () => {
  const root = node('moveTo', { target: { key: 'goal' } })
  const tree = compileTree(documentOf(root, { blackboard: { goal: { type: 'vec2' } } }), { nodes: navigationLeaves })
  const start = (sleep) => army(MANY, { searchBudget: 300, sleep })
  const twin = start(false)
  let scene = start(true)
  for (const { world, eids, beside } of [twin, scene])
    for (const eid of eids) addBehavior(world, eid, tree, { values: { goal: beside(eid, eid % 3 ? 105 : 5) } })
  function redirect({ world, eids, beside }, dy) {
    const goal = agentKey(world, tree, 'goal', 'vec2')
    for (const eid of eids) goal.set(eid, beside(eid, eid % 4 ? 103 : 4, dy))
  }
  for (let frame = 0; frame < 80; frame++) {
    for (const each of [twin, scene]) {
      if (frame === 40) redirect(each, 8)
      if (frame % 20 === 1) each.world.navigation.navMesh.addObstacle({ center: xy(frame + 20, 9), size: xy(1, 4) })
    }
    if (frame % 20 === 2) {
      const bytes = saveBehaviors(scene.world, scene.options)
      scene = start(true)
      loadBehaviors(scene.world, bytes, { ...scene.options, trees: [tree] })
    } else if (frame % 20 === 0) {
      const snapshot = createSnapshot(scene.world, scene.options)
      redirect(scene, -8)
      scene.step()
      snapshot.restore()
    }
    for (const each of [twin, scene]) each.step()
    if (frame % 4 !== 3) continue
    expect([frame, scene.hash()]).toEqual([frame, twin.hash()])
  }
})

test('after a load, an obstacle far along a path of several corners still has it planned again', () => {
  const [first, second] = [army(1), army(1)]
  const [eid] = first.eids
  first.options.include.position.x[eid] = 98
  first.options.include.position.y[eid] = 12
  walkTo(first.world, eid, xy(190, 100))
  first.step()
  loadBehaviors(second.world, saveBehaviors(first.world, first.options), second.options)
  for (const { world, step } of [first, second]) {
    const corners = getPath(world, eid).length
    world.navigation.navMesh.addObstacle({ center: xy(170, 80), size: xy(10, 10) })
    step()
    expect(getPath(world, eid).length).toBeGreaterThan(corners)
  }
})
