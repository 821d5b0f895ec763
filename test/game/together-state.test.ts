import { addEntity, createEntityIndex, removeEntity, withVersioning } from 'bitecs'
import { createSnapshot, entityState, loadBehaviors, readBlackboard, saveBehaviors } from 'hordetree'
import { attachDebugger } from 'hordetree/debug'
import {
  addBuilding,
  formationOf,
  getLeader,
  getMembers,
  getPatrolRoute,
  joinFormation,
  leaveFormation,
  pushNavigator,
  removeBuilding,
  setFormation,
  setNavigator,
  setPatrolRoute,
  walkTo,
} from 'hordetree/navigation'
import { expect, test } from 'vitest'
import { sequenceFrom } from '../support/random-trees.ts'
import { node } from '../support/trees.ts'
import { key, parade, wallWithDoor } from './parade.ts'

const ROLES = [
  node(
    'selector',
    node('keepFormation'),
    node('guard', { when: 'leadsFormation()' }, node('patrol', { speed: 3 })),
    node('wander'),
  ),
  node('selector', node('follow', { target: key('boss'), offset: [-1, 2] }), node('wander', { radius: 4 })),
  node(
    'sequence',
    node('face', { target: key('boss') }),
    node('timeout', { seconds: 4 }, node('follow', { target: key('boss') })),
  ),
]

/** Squads, followers and flyers at a door. What the game does to them depends only on the seed and the frame. */
function campaign(seed, sleep) {
  const game = parade({ hz: 20, sleep, capacity: 64, walls: wallWithDoor(3) })
  const { world } = game
  const gate = game.put(addEntity(world), 40.5, 30)
  const trees = ROLES.map(game.treeOf)
  const squads = [20, 30, 40].map((y, nth) => game.squad(9, 30, y, { shape: ['line', 'wedge', 'column'][nth] }))
  const all = squads.flatMap((squad) => squad.all)
  for (const eid of all) {
    game.command(eid, trees[0])
    setPatrolRoute(world, eid, [game.point(55, 20 + (eid % 20)), game.point(25, 30)])
  }
  for (let nth = 0; nth < 10; nth++)
    all.push(game.command(game.spawn(20, 20 + nth, { flies: nth > 6 }), trees[1 + (nth % 2)], all[nth * 3]))
  function play(frame) {
    const next = sequenceFrom(seed * 10_000 + frame)
    next(2)
    const eid = all[next(all.length)]
    const { id } = squads[next(3)]
    const point = game.point(20 + next(40), 15 + next(30))
    const deeds = [
      () => removeEntity(world, next(2) ? eid : getLeader(world, id)),
      () => joinFormation(world, eid, id),
      () => leaveFormation(world, eid),
      () => walkTo(world, eid, point),
      () => game.put(eid, point.x, point.y),
      () => pushNavigator(world, eid, { x: 9, y: 3 }),
      () => setNavigator(world, eid, { flies: next(3) === 0, radius: next(2) ? 0.4 : 0.3 }),
      () => setFormation(world, id, { shape: next(2) ? 'line' : 'wedge', width: 1 + next(5) }),
      () => setPatrolRoute(world, getLeader(world, id), [point, game.point(30, 30)]),
      () => removeBuilding(world, gate) || addBuilding(world, gate, { size: { x: 1, y: 4 }, breakCost: 5 }),
    ]
    if (next(6) === 0 && game.navigation.radius[eid] > 0 && getLeader(world, id)) deeds[next(deeds.length)]()
    game.step()
    return game.hash()
  }
  return { ...game, trees, play, include: { entities: entityState({}), ...game.include } }
}

test.each([1, 2, 3])('they do the same asleep as awake, with seed %i', (seed) => {
  const [sleepless, sleepy] = [false, 'eager'].map((sleep) => campaign(seed, sleep))
  const debug = attachDebugger(sleepy.world)
  let awake = 0
  for (let frame = 0; frame < 800; frame++) {
    expect(sleepy.play(frame), `frame ${frame}`).toBe(sleepless.play(frame))
    awake += debug.crowd().trees.reduce((sum, tree) => sum + tree.awake, 0)
  }
  expect(awake / 800).toBeLessThan(12)
})

test.each([4, 5, 6])('a world that is loaded or rolled back goes on as its twin, with seed %i', (seed) => {
  const game = campaign(seed)
  for (let first = 0; first < 600; first += 75) {
    const loaded = campaign(seed)
    const bytes = saveBehaviors(game.world, { include: game.include })
    loadBehaviors(loaded.world, bytes, { trees: loaded.trees, include: loaded.include })
    const snapshot = createSnapshot(game.world, { include: game.include })
    const playOn = ({ play }) => Array.from({ length: 75 }, (_, frame) => play(first + frame))
    const hashes = playOn(game)
    snapshot.restore()
    expect(playOn(game), `rolled back to ${first}`).toEqual(hashes)
    expect(playOn(loaded), `loaded at ${first}`).toEqual(hashes)
  }
})

test.each([0, 1, 3])('a formation and a route follow their entities to new ids, without its entity %i', (lost) => {
  const [from, to] = [parade(), parade()]
  const { id, leader, all } = from.squad(5, 20, 30, { shape: 'line' })
  setPatrolRoute(from.world, all[2], [{ x: 1, y: 2 }])
  walkTo(from.world, leader, { x: 60, y: 30 })
  from.run(2)
  for (let spare = 0; spare < 3; spare++) addEntity(to.world)
  const kept = all.filter((_, nth) => nth !== lost)
  const entityMap = new Map(kept.map((old) => [old, to.put(addEntity(to.world), from.at(old).x, from.at(old).y)]))
  const bytes = saveBehaviors(from.world, { include: { navigation: from.navigation } })
  loadBehaviors(to.world, bytes, { entityMap, include: { navigation: to.navigation } })
  expect(getMembers(to.world, id)).toEqual([...entityMap.values()])
  expect(getPatrolRoute(to.world, entityMap.get(all[2]))).toEqual([{ x: 1, y: 2, z: 0 }])
  walkTo(to.world, getLeader(to.world, id), { x: 60, y: 30 })
  to.run(18)
  expect(getMembers(to.world, id).map((eid) => Math.round(to.at(eid).x + 0.2))).toEqual([60, 59, 59, 59, 59])
})

test('with versioned ids, whole ids go in and come out', () => {
  const game = parade({ index: createEntityIndex(withVersioning(8)) })
  const { world } = game
  for (const eid of Array.from({ length: 9 }, () => addEntity(world))) removeEntity(world, eid)
  const { id, leader, rest, all } = game.squad(3, 20, 30)
  const dog = game.command(game.spawn(20, 35), node('follow', { target: key('boss'), offset: [0, 3] }), leader)
  game.command(rest[0], node('sequence', node('takeLeader', { into: key('boss') }), node('keepFormation')))
  setPatrolRoute(world, leader, [{ x: 90, y: 30 }])
  game.command(leader, node('patrol'))
  game.run(10)
  expect(leader).toBeGreaterThan(0xffff)
  expect([getMembers(world, id), formationOf(world, rest[1]), readBlackboard(world, rest[0]).boss]).toEqual([
    all,
    id,
    leader,
  ])
  expect(game.at(leader).x).toBeGreaterThan(33)
  expect(game.between(dog, leader)).toBeCloseTo(3, 1)
  removeEntity(world, leader)
  expect(rest).toContain(getLeader(world, id))
})
