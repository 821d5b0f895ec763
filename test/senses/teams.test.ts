import { addComponent, addEntity, addPrefab, IsA, removeComponent, removeEntity } from 'bitecs'
import { FAILURE, getStatus, readBlackboard, SUCCESS } from 'hordetree'
import {
  addSenses,
  createPerception,
  createPerceptionSystem,
  getLead,
  getMemories,
  getRelation,
  getTarget,
  getTeam,
  makeNoise,
  setRelation,
  setTeam,
} from 'hordetree/navigation'
import { describe, expect, test } from 'vitest'
import { node } from '../support/trees.ts'
import { field, plan, rect } from './field.ts'

const ENTITY = { type: 'entity' }

describe.each([false, true])('with versioned ids: %s', (hasVersions) => {
  /** With versions, the first entities have ids that are not their indexes. */
  function aged(navMesh, options) {
    const game = field(navMesh, { hasVersions, ...options })
    for (const eid of Array.from({ length: 9 }, () => addEntity(game.world))) removeEntity(game.world, eid)
    return game
  }

  test('a nearer ally or neutral does not hide the foe', () => {
    const { world, soldier, dummy, think, step } = aged()
    const eid = soldier([10, 10], 0)
    const [, , foe] = [0, 2, 1, 1].map((team, at) => dummy([12 + 2 * at, 10], team))
    setRelation(world, 2, 0, 'neutral')
    think(eid, node('takeTarget', { into: { key: 'foe' } }), { foe: ENTITY })
    step()
    expect([readBlackboard(world, eid).foe, getTarget(world, eid), getTeam(world, foe)]).toEqual([foe, foe, 1])
    expect([0, 1, 2].map((team) => getRelation(world, 0, team))).toEqual(['ally', 'foe', 'neutral'])
  })

  test('it remembers the four nearest, where it saw them, until its memory runs out', () => {
    const { world, watcher, dummy, put, step } = aged()
    const eid = watcher([10, 10], 0, { memory: 2 })
    const foes = [11, 12, 13, 14, 15].map((x) => dummy([x, 10], 1))
    step()
    for (const foe of foes) put(foe, [50, 50])
    step(10)
    expect(getMemories(world, eid)).toEqual(
      foes.slice(0, 4).map((entity, at) => ({ entity, place: { x: 11 + at, y: 10, z: 0 }, age: expect.closeTo(1) })),
    )
    put(foes[4], [10, 12])
    step()
    expect(getMemories(world, eid).map(({ entity }) => entity)).toEqual([foes[4], ...foes.slice(1, 4)])
    step(21)
    expect(getMemories(world, eid).map(({ entity }) => entity)).toEqual([foes[4]])
  })

  test('a noise carries its maker and team, and not to the maker', () => {
    const { world, watcher, think, step } = aged()
    const [friend, foe, maker] = [0, 1, 0].map((team, at) => watcher([10 + at, 10], team, { sightRange: 0 }))
    const root = node('guard', { when: "hears('foe')" }, node('takeNoiseMaker', { into: { key: 'who' } }))
    for (const eid of [friend, foe]) think(eid, root, { who: ENTITY })
    makeNoise(world, { x: 12, y: 10 }, 5, { maker })
    step()
    const lead = { kind: 'noise', place: { x: 12, y: 10, z: 0 }, maker, team: 0 }
    expect([friend, foe, maker].map((eid) => getLead(world, eid))).toEqual([lead, lead, undefined])
    expect([getStatus(world, friend), readBlackboard(world, foe).who]).toEqual([FAILURE, maker])
    makeNoise(world, { x: 12, y: 10 }, 5, { maker })
    removeEntity(world, maker)
    addEntity(world)
    expect(getLead(world, foe).maker).toBeUndefined()
    step()
    expect(getLead(world, foe)).toEqual({ ...lead, maker: undefined })
  })

  test("the game's own line of sight gets the places and the ids", () => {
    const asked = []
    const lineOfSight = (from, to, looker, target) => asked.push([{ ...from }, { ...to }, looker, target]) && to.x > 15
    const { world, watcher, dummy, step } = aged(plan([rect(14, 0, 1, 50)]), { lineOfSight })
    const eid = watcher([10, 10], 0)
    const [inSmoke, behindWall] = [12, 18].map((x) => dummy([x, 10], 1))
    step()
    expect(getTarget(world, eid)).toBe(behindWall)
    expect(asked[0]).toEqual([{ x: 10, y: 10, z: 0 }, { x: 12, y: 10, z: 0 }, eid, inSmoke])
  })
})

test.each([
  ['in a team', 0, undefined, [false, true]],
  ['in none', undefined, undefined, [false, false]],
  ['that never turns', 0, 0, [false, false]],
  ['that always does', undefined, 1, [true, true]],
])('one %s turns to a nearer foe as its switchAt says', (_, team, switchAt, turns) => {
  const { world, watcher, dummy, put, step } = field()
  const eid = watcher([10, 10], team, { switchAt })
  const [first, rival] = [20, 22].map((x) => dummy([x, 10], 1))
  step()
  expect(getTarget(world, eid)).toBe(first)
  const hasTurned = [17.1, 16.9].map((x) => {
    put(rival, [x, 10])
    step()
    return getTarget(world, eid) === rival
  })
  expect(hasTurned).toEqual(turns)
})

test('when its target dies, deserts or makes peace, it turns to the next at once', () => {
  const { world, watcher, dummy, step } = field()
  const eid = watcher([10, 10], 0)
  const foes = [1, 1, 2, 3].map((team, at) => dummy([12 + at, 10], team))
  step()
  const deeds = [
    () => removeEntity(world, foes[0]),
    () => setTeam(world, foes[1], 0),
    () => setRelation(world, 2, 0, 'ally'),
    () => setTeam(world, eid, 3),
  ]
  expect(deeds.map((deed) => (deed(), getTarget(world, eid)))).toEqual([...foes.slice(1), undefined])
  expect([getMemories(world, eid), getLead(world, eid)]).toEqual([[], undefined])
})

test('one that is no longer Visible is forgotten, and leaves a lead', () => {
  const { world, watcher, dummy, step } = field()
  const [eid, foe] = [watcher([10, 10], 0), dummy([12, 10], 1)]
  step()
  removeComponent(world, foe, world.perception.Visible)
  expect([getTarget(world, eid), getMemories(world, eid)]).toEqual([undefined, []])
  expect(getLead(world, eid)).toEqual({ kind: 'lostSight', place: { x: 12, y: 10, z: 0 } })
})

test('a tree recalls where and when it saw a foe', () => {
  const { world, watcher, dummy, put, think, step } = field()
  const [eid, foe] = [watcher([10, 10], 0), dummy([12, 11], 1)]
  const recall = node('recall', { target: { key: 'foe' }, place: { key: 'place' }, age: { key: 'age' } })
  const body = node('sequence', node('takeRemembered', { into: { key: 'foe' } }), recall)
  think(eid, node('guard', { when: 'remembersAnyone() && !seesAnyone()' }, body), {
    foe: ENTITY,
    place: { type: 'vec2' },
    age: { type: 'f32' },
  })
  step()
  put(foe, [50, 50])
  step(30)
  expect(getStatus(world, eid)).toBe(SUCCESS)
  expect(readBlackboard(world, eid)).toEqual({ foe, place: { x: 12, y: 11 }, age: expect.closeTo(3) })
  step(75)
  expect(getStatus(world, eid)).toBe(FAILURE)
})

test("a friend's noise does not drown a foe's for a second", () => {
  const { world, watcher, step } = field()
  const eid = watcher([10, 10], 0)
  const teamHeard = (...teams) => {
    for (const team of teams) makeNoise(world, { x: 11, y: 10 }, 5, { team })
    step(6)
    return getLead(world, eid).team
  }
  expect([teamHeard(0, 1, 0), teamHeard(0), teamHeard(0)]).toEqual([1, 1, 0])
})

test.each([1, 9])('%i noises are heard as far upwards as along the ground', (count) => {
  const { world, watcher, step } = field()
  const listeners = [
    [14, 10, 2.9],
    [14, 10, 3.1],
    [10, 10, 30],
  ].map((place) => watcher(place, 0))
  for (let made = 0; made < count; made++) makeNoise(world, { x: 10, y: 10 }, 5)
  step()
  expect(listeners.map((eid) => getLead(world, eid)?.kind)).toEqual(['noise', undefined, undefined])
})

test('a prefab hands down its team, and a reused id inherits nothing', () => {
  const { world, watcher, dummy, step } = field()
  const Orc = addPrefab(world)
  setTeam(world, Orc, 5)
  const orc = addEntity(world)
  addComponent(world, orc, IsA(Orc))
  expect([getTeam(world, Orc), getTeam(world, orc)]).toEqual([5, 5])
  removeEntity(world, orc)
  removeEntity(world, Orc)
  const [eid, foe] = [watcher([10, 10], undefined), dummy([12, 10], undefined)]
  expect([eid, foe].sort((a, b) => a - b)).toEqual([Orc, orc])
  setTeam(world, eid, 5)
  world.navigation.heading[eid] = 2
  step()
  expect([getTeam(world, foe), getTarget(world, eid)]).toEqual([undefined, foe])
  removeEntity(world, eid)
  expect(watcher([10, 10])).toBe(eid)
  expect([getTeam(world, eid), getMemories(world, eid), world.navigation.heading[eid]]).toEqual([undefined, [], 0])
})

test('bad input is refused by name', () => {
  const { world, watcher } = field(plan(), { capacity: 3 })
  const eid = watcher([1, 1])
  const [, late] = [addEntity(world), addEntity(world)]
  for (const [deed, words] of [
    [() => setTeam(world, eid, 64), 'from 0 to 63, not 64'],
    [() => setTeam(world, eid, 'red'), 'not "red"'],
    [() => setTeam(world, 77, 1), 'no entity 77'],
    [() => setTeam(world, late, 1), 'does not fit'],
    [() => addSenses(world, late), 'does not fit'],
    [() => addSenses(world, eid, { switchAt: 70 }), '"switchAt" must be a share'],
    [() => setRelation(world, 0, 1, 'enemy'), 'not "enemy"'],
    [() => makeNoise(world, { x: 1, y: 1 }, 1, { by: eid }), 'no option "by"'],
    [() => makeNoise(world, { x: 1, y: 1 }, 1, { maker: 77 }), 'no entity 77'],
    [() => getTarget(world, late), 'cannot see or hear'],
    [() => createPerception(world.navigation, { lineOfSight: true }), 'must be a function'],
    [() => createPerceptionSystem(world, { queryBudget: 0 }), '"queryBudget"'],
  ])
    expect(deed).toThrow(words)
})
