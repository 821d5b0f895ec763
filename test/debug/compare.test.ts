import { reloadTree, TreeError } from 'hordetree'
import { expect, test } from 'vitest'
import { cowardOf, LARGE, recordedGame } from '../support/recorded.ts'
import { documentOf, node } from '../support/trees.ts'

const ref = (id) => ({ tree: 'coward', node: id })
const lineOf = ({ events }) => events.map(({ kind, node: id }) => `${kind} ${id}`).join(', ')
const treeOf = (root) => documentOf(root, { name: 'coward', blackboard: { health: { type: 'f32' } } })

test.each([64, LARGE])('an edited guard is named, with both paths, its values and the times (%i)', (size) => {
  const game = recordedGame({ size }).play(100)
  game.recorder.seek(17)
  const difference = game.recorder.compare([cowardOf('health < 50')])
  expect(difference).toMatchObject({
    tick: 52,
    entity: 3,
    others: 0,
    summary:
      'At tick 52, entity 3 would run "Flee" instead of "Walk". In the recording, "guard" finds health < 30 false ' +
      '(health is 49). With the edit it finds health < 50 true (health is 49).',
    cause: {
      ...ref('guard'),
      recorded: { status: 'failure', isTrue: false, text: 'health < 30', values: { health: 49 } },
      edited: { status: 'running', isTrue: true, text: 'health < 50', values: { health: 49 } },
    },
    timesUntil: 100,
  })
  expect(lineOf(difference.recorded)).toBe('entry guard, failure guard')
  expect(difference.recorded.running).toEqual([ref('reactiveSelector'), ref('Walk')])
  expect(difference.edited.running).toEqual([ref('reactiveSelector'), ref('guard'), ref('Flee')])
  // Entity 3 flees from tick 52 in place of 72, and entity 2 from 68 in place of 95.
  expect(difference.times.find(({ node: id }) => id === 'Flee')).toEqual({
    ...ref('Flee'),
    recorded: (29 + 6) / 4,
    edited: (49 + 33) / 4,
  })
  expect(difference.times.map(({ node: id }) => id).sort()).toEqual(['Flee', 'Walk', 'guard'])
  expect([game.recorder.tick, game.hash(), game.wrongAmong(60, 100)]).toEqual([17, game.hashes[17], []])
})

test('an edit that changes nothing that agents do gives undefined', () => {
  const { recorder } = recordedGame().play(100)
  const unused = documentOf('Walk', { name: 'cowerd' })
  const wrapped = cowardOf(
    '!(health >= 30)',
    node('sequence', node('check', { when: 'true' }), node('Walk', { speed: 1 })),
  )
  for (const edit of [[], cowardOf(), wrapped, [cowardOf(), unused]]) expect(recorder.compare(edit)).toBeUndefined()
  expect(() => recorder.compare(unused)).toThrow('runs a tree named "cowerd". Did you mean "coward"?')
  expect(() => recorder.compare()).toThrow('compare takes a document')
})

test('a guard that stops holding, a new one and a choice are each found as the cause', () => {
  const causeOf = (before, after) => {
    const { tick, cause } = recordedGame({ document: treeOf(before) })
      .play(60)
      .recorder.compare(treeOf(after))
    return [tick, cause.node, cause.recorded?.isTrue, cause.edited?.isTrue]
  }
  const guarded = (when) => node('selector', node('guard', { when }, 'Flee'), node('Walk', { speed: 1 }))
  const chosen = (when) => node('ifElse', { when }, 'Flee', node('Walk', { speed: 1 }))
  expect(causeOf(guarded('health > 0'), guarded('health > 90'))).toEqual([11, 'guard', true, false])
  expect(causeOf(chosen('health < 0'), chosen('health < 90'))).toEqual([12, 'ifElse', false, true])
  expect(causeOf('Hit', node('guard', { when: 'health > 90' }, 'Hit'))).toEqual([11, 'guard', undefined, false])
})

test('a longer wait differs when the shorter would end, and other params at once', () => {
  const napper = (seconds) => treeOf(node('sequence', node('wait', { seconds }), 'Hit'))
  const napping = recordedGame({ document: napper(2) }).play(30).recorder
  expect(napping.compare(napper(3))).toMatchObject({ tick: 9, entity: 1, others: 2, cause: ref('wait') })
  const difference = recordedGame()
    .play(30)
    .recorder.compare(cowardOf(undefined, node('Walk', { speed: 2 })), { from: 20 })
  expect(difference).toMatchObject({ tick: 21, cause: { ...ref('Walk'), edited: { text: 'Walk(speed: 2)' } } })
})

test('a set counts where it changes its key, whether or not its agent sleeps', () => {
  const blackboard = { health: { type: 'f32' }, mood: { type: 'i32' } }
  const moody = (value) =>
    documentOf(node('reactiveSequence', node('set', { key: 'mood', value }), node('wait', { seconds: 100 })), {
      name: 'coward',
      blackboard,
    })
  const { recorder } = recordedGame({ document: moody(1), agents: 40 }).play(100)
  expect(recorder.compare(moody('2 - 1'))).toBeUndefined()
  expect(recorder.compare(moody(2), { from: 50 })).toMatchObject({ tick: 51, others: 39, cause: ref('set') })
})

test('an edit that halts a running node says so', () => {
  const moved = cowardOf(undefined, node('sequence', node('Walk', { speed: 1 })))
  const { tick, summary, edited } = recordedGame().play(30).recorder.compare(moved, { from: 10 })
  expect([tick, edited.events[0]]).toEqual([11, { ...ref('Walk'), kind: 'halt' }])
  expect(summary).toContain('The edit moves or removes "Walk" while it runs')
})

test('the edit outlasts recorded reloads', () => {
  const game = recordedGame().play(20)
  reloadTree(game.world, cowardOf('health < 50'))
  expect(game.play(80).recorder.compare(cowardOf('health < 40'))).toMatchObject({ tick: 52, timesUntil: 100 })
})

test('what an edit has changed unseen outlasts changes between steps, which end the times', () => {
  const hitter = (seconds) =>
    treeOf(node('selector', node('cooldown', { seconds }, 'Hit'), node('wait', { seconds: 0.25 })))
  const [calm, restless] = [0, 1].map(() => recordedGame({ document: hitter(5) }))
  for (let frame = 0; frame < 40; frame++) restless.play(1).include.Position.x[9]++
  const { tick } = calm.play(40).recorder.compare(hitter(8))
  expect(tick).toBeGreaterThan(20)
  expect(restless.recorder.compare(hitter(8))).toMatchObject({ tick, timesUntil: tick, cause: ref('cooldown') })
})

test('a faulty edit is refused, and the world is as it was', () => {
  const game = recordedGame().play(10)
  expect(() => game.recorder.compare(cowardOf('helth < 3'))).toThrow(TreeError)
  expect(() => game.recorder.compare(cowardOf(), { from: 11 })).toThrow(RangeError)
  expect([game.hash(), game.play(3).wrongAmong(2, 12)]).toEqual([game.hashes[10], []])
})
