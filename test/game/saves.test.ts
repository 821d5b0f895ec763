import { addEntity, query } from 'bitecs'
import { createSnapshot, hashState, loadBehaviors, saveBehaviors } from 'hordetree'
import { addSenses, getPath, makeNoise } from 'hordetree/recast'
import { expect, test } from 'vitest'
import { runAutopilot } from '../../src/game/autopilot.ts'
import { createGame } from '../../src/game/game.ts'
import { at, geometryOf, level } from './levels.ts'

const hashOf = (game) => hashState(game.world, { include: game.include })

/** With deaths, gates, and noises that send many to one place, all decided by the game's own state. */
function play(game, frames) {
  const { world, horde, random } = game
  for (let count = 0; count < frames; count++) {
    runAutopilot(game)
    if (game.frames % 7 === 0) world.Health.incoming[2 + Math.floor(random() * 200)] = 1000
    game.step()
    if (game.frames % 50 === 10)
      world.navigation.navMesh.addObstacle({ center: horde.randomPoint(), size: at(6, 1, 2) })
    if (game.frames % 150 === 0) world.navigation.navMesh.removeObstacle(game.frames / 150)
    if (game.frames % 40 === 0) makeNoise(world, horde.randomPoint(), 60)
  }
}

test.each([false, true])(
  'the whole game, saved mid-chase, goes on as if it had never stopped (tiers: %s)',
  async (tiers) => {
    const options = { enemies: 300, seed: 2, tiers }
    const [steady, saver, loader] = [options, options, { ...options, backend: 'interpreter' }].map(createGame)
    play(steady, 620)
    play(saver, 320)
    play(loader, 75)
    expect(saver.world.entered.attack).toBeGreaterThan(0)
    loadBehaviors(loader.world, saveBehaviors(saver.world, { include: saver.include }), { include: loader.include })
    expect(hashOf(loader)).toBe(hashOf(saver))
    play(loader, 300)
    expect([hashOf(loader), loader.kills]).toEqual([hashOf(steady), steady.kills])
    expect(loader.world.Position.x).toEqual(steady.world.Position.x)
  },
)

test('rolling the whole game back again and again, across deaths and gates, changes nothing', async () => {
  const [steady, jumpy] = [0, 1].map(() => createGame({ enemies: 300, seed: 3 }))
  const snapshot = createSnapshot(jumpy.world, { include: jumpy.include })
  for (let round = 0; round < 12; round++) {
    snapshot.capture()
    jumpy.world.Health.incoming[jumpy.player.eid] = 1e6
    jumpy.horde.spawn()
    jumpy.random()
    play(jumpy, 25)
    snapshot.restore()
    for (const game of [steady, jumpy]) play(game, 37)
    expect([round, hashOf(jumpy)]).toEqual([round, hashOf(steady)])
  }
  expect(query(jumpy.world, [jumpy.world.Enemy])).toHaveLength(300)
})

test('navigation and perception follow their entities to new ids', async () => {
  const [from, to] = await Promise.all([level(), level()])
  const included = ({ world }) => ({ navigation: world.navigation, perception: world.perception })
  const walker = from.walker(at(10, 10), at(30, 10))
  const target = from.entityAt(at(14, 18), from.world.perception.Visible)
  addSenses(from.world, walker, { fieldOfView: 360 })
  for (let frame = 0; frame < 20; frame++) from.step()

  const entityMap = new Map([target, 99, walker].map((old) => [old, addEntity(to.world)]))
  for (const [old, eid] of entityMap)
    for (const axis of ['x', 'y', 'z']) to.position[axis][eid] = from.position[axis][old]
  loadBehaviors(to.world, saveBehaviors(from.world, { include: included(from) }), { entityMap, include: included(to) })
  for (let frame = 0; frame < 30; frame++) for (const each of [from, to]) each.step()
  expect(to.pointOf(3)).toEqual(from.pointOf(walker))
  expect([to.world.perception.seen[3], from.world.perception.seen[walker]]).toEqual([1, target])
})

test('a walk that was saved on an older level is planned again on the new one', async () => {
  const [from, to] = await Promise.all([level(), level(geometryOf({ size: 40, walls: [[19, 5, 2, 35]] }))])
  const included = ({ world, position }) => ({ navigation: world.navigation, position })
  const eid = from.walker(at(10, 10), at(30, 10))
  from.step()
  addEntity(to.world)
  loadBehaviors(to.world, saveBehaviors(from.world, { include: included(from) }), { include: included(to) })
  to.step()
  expect(Math.max(...getPath(to.world, eid).map(({ z }) => z))).toBe(10)
  to.settle([eid])
  expect(to.stateOf(eid)).toBe('arrived')
})
