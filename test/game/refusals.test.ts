import { agentKey, hashState } from 'hordetree'
import * as recast from 'hordetree/recast'
import { expect, test } from 'vitest'
import { node } from '../support/trees.ts'
import { at, decks, level } from './levels.ts'

const { addNavigator, addSenses, buildNavMesh, makeNoise, steer, walkTo } = recast
const { world, position, navMesh, walker } = await level()
const eid = walker(at(10, 10))
const floor = { x: 0, y: 0, width: 20, height: 20 }
const box = { center: at(5, 5), size: at(1, 1, 1) }
const link = { from: at(5, 5), to: at(9, 5) }
const hash = () => hashState(world, { include: { navigation: world.navigation, perception: world.perception } })

/** The message of a call that throws and changes nothing. */
async function refusalOf(call) {
  const before = hash()
  try {
    await call()
    return 'accepted'
  } catch (error) {
    return hash() === before ? error.message : 'half done'
  }
}

test.each([
  ['wall', () => buildNavMesh({ floor, wall: [] })],
  ['floors', () => buildNavMesh({ floors: floor })],
  ['walls', () => buildNavMesh({ ...decks([0, 9, 0, 9, 0]), walls: [] })],
  ['radius', () => buildNavMesh({ floor }, { radius: 1 })],
  ['cellSize', () => recast.loadNavMesh(new Uint8Array(), { cellSize: 1 })],
  ['rotation', () => navMesh.addObstacle({ ...box, rotation: 1 })],
  ['cost', () => navMesh.addObstacle({ ...box, cost: 5 })],
  ['oneway', () => navMesh.addLink({ ...link, oneway: true })],
  ['size', () => recast.createNavigation({ navMesh, position, size: 9 })],
  ['budget', () => recast.createNavigationSystem(world, { budget: 9 })],
  ['period', () => recast.createPerceptionSystem(world, { period: 1 })],
  ['speed', () => addNavigator(world, eid, { speed: 1 })],
  ['range', () => addSenses(world, eid, { range: 1 })],
])('the unknown field "%s" is refused', async (name, call) => expect(await refusalOf(call)).toContain(`"${name}"`))

test("shapes and points may be the game's own objects", async () => {
  const rich = (fields) => ({ ...fields, name: 'crate', length: () => 1 })
  const mesh = await buildNavMesh({ floor: rich(floor), walls: [rich({ x: 9, y: 0, width: 2, height: 20 })] })
  const [left, right] = [5, 15].map((x) => rich({ x, y: 5, z: 0 }))
  expect(mesh.raycast(left, right).isClear).toBe(false)
  expect([mesh.addLink({ from: left, to: right }), mesh.addObstacle({ center: left, size: right })]).toEqual([1, 2])
})

const AMOUNTS = [
  ['radius', (radius) => addNavigator(world, eid, { radius })],
  ['speed', (speed) => walkTo(world, eid, at(5, 5), speed)],
  ['stopDistance', (stopDistance) => walkTo(world, eid, at(5, 5), 1, stopDistance)],
]

test.each([
  ...AMOUNTS,
  ...['sightRange', 'fieldOfView', 'closeRange', 'grace'].map((name) => [
    name,
    (value) => addSenses(world, eid, { [name]: value }),
  ]),
  ['radius', (radius) => makeNoise(world, at(5, 5), radius)],
  ['radius', (radius) => navMesh.nearestPoint(at(5, 5), radius)],
  ['searchBudget', (searchBudget) => recast.createNavigationSystem(world, { searchBudget })],
  ['interval', (interval) => recast.createPerceptionSystem(world, { interval })],
  ['unitsPerMetre', (unitsPerMetre) => buildNavMesh({ floor }, { unitsPerMetre })],
  ['pushable', (pushable) => addNavigator(world, eid, { pushable })],
  ['velocityOnly', (velocityOnly) => addNavigator(world, eid, { velocityOnly })],
  ['oneWay', (oneWay) => navMesh.addLink({ ...link, oneWay })],
])('"%s" takes no NaN, negative number or text (%#)', async (name, call) => {
  for (const value of [NaN, -1, '3']) expect(await refusalOf(() => call(value))).toContain(`"${String(name)}" must be`)
})

test.each([
  ...AMOUNTS,
  ['velocity', (x) => steer(world, eid, at(x, 0))],
  ['goal', (x) => walkTo(world, eid, at(x, 0), 1)],
])('a %s that 32 bits cannot hold is refused', async (_, call) => {
  for (const value of [Infinity, 1e39])
    expect(await refusalOf(() => call(value))).toMatch(/must be at most|needs finite/)
})

const FOE = { key: 'foe' }

test.each([
  ['moveTo', 'speed', { target: at(5, 5) }],
  ['chase', 'stopDistance', { target: FOE }],
  ['patrol', 'speed', { waypoints: [at(5, 5)] }],
  ['flee', 'speed', { from: FOE }],
  ['flee', 'distance', { from: FOE }],
  ['lookAround', 'seconds', {}],
])('%s refuses a negative %s from a key, and moves nobody', async (leaf, param, others) => {
  const { world, spawn, entityAt, step, pointOf } = await level(navMesh.clone())
  const keys = { foe: { type: 'entity' }, amount: { type: 'f64', default: -1 } }
  const { eid, tree } = spawn(at(10, 10), node(leaf, { ...others, [param]: { key: 'amount' } }), keys)
  agentKey(world, tree, 'foe', 'entity').set(eid, entityAt(at(10, 5)))
  expect(step).toThrow(`"${param}" must be`)
  expect(pointOf(eid)).toMatchObject({ x: 10, z: 10 })
})
