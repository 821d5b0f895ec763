// A look at the past must do the game no harm, and must not show a past that never was.
import { addComponent, getAllEntities, hasComponent, removeEntity } from 'bitecs'
import { action, agentKey, promiseAction, readBlackboard, reloadTree, RUNNING } from 'hordetree'
import { describe, expect, test } from 'vitest'
import { cowardOf, errorOf, LARGE, recordedGame } from '../support/recorded.ts'
import { documentOf, node } from '../support/trees.ts'

const treeOf = (root, blackboard) =>
  documentOf(root, { name: 'coward', blackboard: { health: { type: 'f32' }, ...blackboard } })

describe.each([true, false])('with entityState in "include": %s', (listsEntities) => {
  const Sprite = {}
  const moreNodes = {
    Die: action({ tick: (world, eid) => (removeEntity(world, eid), RUNNING) }),
    Throw: action({ tick: () => JSON.parse('') }),
  }
  const dressed = ({ world }) =>
    getAllEntities(world)
      .filter((eid) => hasComponent(world, eid, Sprite))
      .sort((a, b) => a - b)

  test('entities keep their unlisted components, and the dead come back with theirs', () => {
    const game = recordedGame({ listsEntities, moreNodes }).play(10, (tick) => ({ spawn: tick === 5 }))
    for (const eid of [1, 2, 3, 4]) addComponent(game.world, eid, Sprite)
    game.play(5, (tick) => ({ remove: tick === 12 && 2 })).recorder.save()
    expect(game.recorder.compare(treeOf('Die')).tick).toBe(1)
    expect(() => game.recorder.compare(treeOf('Throw'), { from: 3 })).toThrow(/^With the edit, tick 4 throws\..*Throw/)
    expect([dressed(game), game.hash()]).toEqual([[1, 3, 4], game.hashes[15]])
    expect([game.wrongAmong(3), dressed(game)]).toEqual([[], [1, 2, 3]])
    expect([game.wrongAmong(15), dressed(game)]).toEqual([[], [1, 3, 4]])
  })
})

test.each(['shared', 'group'])('a %s key still works after a replay in which it had another type', (scope) => {
  const counter = (type) => treeOf(node('set', { key: 'count', value: 'count + 1' }), { count: { type, scope } })
  const game = recordedGame({ document: counter('i32'), agents: 1 }).play(5)
  game.recorder.compare(counter('f64'))
  reloadTree(game.play(5).world, counter('f64'))
  expect(game.play(5).wrongAmong(3, 12, 8, 15)).toEqual([])
  expect(readBlackboard(game.world, 1).count).toBe(15)
})

test('saving and comparing leave a pending promise alone', () => {
  const signals = []
  const Ask = promiseAction({ start: (_world, _eid, _params, signal) => new Promise(() => signals.push(signal)) })
  const game = recordedGame({ document: treeOf('Ask'), agents: 1, moreNodes: { Ask } }).play(5)
  game.recorder.save()
  expect(game.play(1) && signals).toHaveLength(1)
  game.recorder.compare(treeOf('Ask'))
  expect(signals.map(({ aborted }) => aborted)).toEqual([false, true, true])
})

test('a file that could not hold an object says so when it does not repeat', () => {
  const Use = action({ params: { plan: { type: 'object' } }, tick: (_world, _eid, { plan }) => (plan ? RUNNING : 1) })
  const options = {
    document: treeOf(node('Use', { plan: { key: 'plan' } }), { plan: { type: 'object' } }),
    moreNodes: { Use },
  }
  const [game, later] = [recordedGame(options), recordedGame(options)]
  agentKey(game.world, game.tree, 'plan', 'object').set(1, {})
  later.recorder.load(game.play(5).recorder.save())
  expect(() => later.recorder.seek(5)).toThrow(/at tick 1.*the file lacks.*"plan"/)
})

test('a further part in "include" starts the recording afresh', () => {
  const game = recordedGame().play(10)
  game.include.Mana = new Float32Array(4)
  expect([game.play(5).recorder.firstTick, game.recorder.timeOf(15), game.wrongAmong(12)]).toEqual([10, 3.75, []])
  expect(game.recorder.save().length).toBeGreaterThan(0)
})

describe('in a large world', () => {
  test('a key that is set between steps is kept, however many agents there are', () => {
    const document = { ...cowardOf('scared'), blackboard: { scared: { type: 'bool' } } }
    const game = recordedGame({ document, size: LARGE, agents: 0 })
    for (let count = 0; count < 2000; count++) game.spawn()
    agentKey(game.play(5).world, game.tree, 'scared', 'bool').set(7, true)
    expect(game.play(10).wrongAmong(10, 5)).toEqual([])
  })

  test('a write that was not noted is reported, though a spawn between steps follows it', () => {
    const game = recordedGame({ size: LARGE }).play(5)
    game.spawn()
    game.play(5).include.Position.x[9] = 1
    game.play(5).spawn()
    expect(errorOf(() => game.play(5).recorder.seek(12))).toMatchObject({ tick: 15, parts: ['Position'] })
  })

  test('a change of the game shows in a file whose every stretch ends in a spawn', () => {
    const game = recordedGame({ size: LARGE })
    for (let round = 0; round < 2; round++) game.play(10).spawn()
    const { recorder } = recordedGame({ size: LARGE, extra: ({ include }) => include.Position.x[9]++ })
    recorder.load(game.play(1).recorder.save())
    expect(errorOf(() => recorder.seek(5))).toMatchObject({ tick: 10, parts: ['Position'] })
  })

  test('a change may be noted after a save', () => {
    const game = recordedGame({ size: LARGE }).play(10)
    game.include.Position.x[9] = 1
    game.recorder.save()
    game.recorder.noteChange()
    expect(game.play(5).wrongAmong(5, 12)).toEqual([])
  })
})
