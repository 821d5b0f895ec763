import { removeEntity } from 'bitecs'
import { compileTree, getActivePath, reloadTree } from 'hordetree'
import { attachDebugger, createRecorder, ReplayError } from 'hordetree/debug'
import { describe, expect, test } from 'vitest'
import { cowardOf, errorOf, LARGE, recordedGame } from '../support/recorded.ts'

const ref = (node) => ({ tree: 'coward', node })
const leafOf = ({ world }, eid) => getActivePath(world, eid).at(-1).id
const upTo = (last) => Array.from({ length: last + 1 }, (_, tick) => tick)

describe.each([
  ['a small world', 64],
  ['a large world', LARGE],
])('in %s', (_, size) => {
  test('a seek reaches every tick, in any order, across spawns and removals', () => {
    const game = recordedGame({ size }).play(90, (tick) => ({ spawn: tick % 20 === 0, remove: tick === 50 && 2 }))
    expect(game.wrongAmong(...upTo(90).map((at) => (at * 38) % 91))).toEqual([])
    expect([game.recorder.firstTick, game.recorder.lastTick, game.recorder.timeOf(10)]).toEqual([0, 90, 2.5])
  })

  test('spawns, removals, reloads and noted changes between steps are kept', () => {
    const game = recordedGame({ size }).play(10)
    game.spawn()
    game.play(26)
    removeEntity(game.world, 1)
    game.play(5)
    reloadTree(game.world, cowardOf('health < 95'))
    game.play(5).include.Position.x[2] = 1000
    game.recorder.noteChange()
    game.play(5)
    expect(game.wrongAmong(...upTo(51).toReversed(), 51, 5, 43)).toEqual([])
  })

  test('a step in the past begins a new future, with the trees of that tick', () => {
    const game = recordedGame({ size }).play(50)
    reloadTree(game.world, cowardOf('true'))
    game.play(50).recorder.seek(20)
    const before = game.hashes.slice()
    game.play(5).play(5, () => ({ spawn: true }))
    expect([game.recorder.lastTick, leafOf(game, 1)]).toEqual([30, 'Walk'])
    expect(upTo(30).filter((tick) => game.hashes[tick] !== before[tick])).toEqual([26, 27, 28, 29, 30])
    expect(game.wrongAmong(3, 28, 20, 21, 30)).toEqual([])
    expect(() => game.recorder.seek(31)).toThrow('The recording has the ticks from 0 to 30, and not 31.')
  })

  test('Math.random is reported with its tick and its part, and the world stays where it was', () => {
    const extra = ({ include }, input) => input?.isLucky && (include.Position.x[9] = Math.random())
    const game = recordedGame({ size, extra }).play(100, (tick) => ({ isLucky: tick === 45 }))
    game.recorder.seek(30)
    const error = errorOf(() => game.recorder.seek(50))
    expect(error).toBeInstanceOf(ReplayError)
    expect(error).toMatchObject({ tick: 45, parts: ['Position'] })
    expect(error.message).toMatch(/^The replay does not repeat: at tick 45, "Position" comes out differently\./)
    expect([game.recorder.tick, game.hash()]).toEqual([30, game.hashes[30]])
    expect(game.wrongAmong(80, 100)).toEqual([])
    expect(errorOf(() => game.recorder.compare(cowardOf())).tick).toBe(45)
  })

  test('so is state outside "include", even just before a change between steps', () => {
    let frames = 0
    const game = recordedGame({ size, extra: ({ include }) => (include.Position.x[9] = frames++) }).play(10)
    game.spawn()
    expect(errorOf(() => game.play(1).recorder.seek(5))).toMatchObject({ tick: 1, parts: ['Position'] })
  })
})

test('a write between steps is kept in a small world, and reported in a large one', () => {
  const [small, large] = [64, LARGE].map((size) => recordedGame({ size }).play(40))
  for (const game of [small, large]) {
    game.include.Position.x[9] = 5
    game.play(10)
  }
  expect(small.wrongAmong(45, 40, 38)).toEqual([])
  expect(() => large.recorder.seek(45)).toThrow(/by tick 50, at some time after tick 36, "Position".*noteChange/)
})

test('it keeps the last seconds, and no more than a keyframe beyond them', () => {
  const game = recordedGame({ seconds: 25 }).play(400)
  const bytes = game.recorder.byteLength
  const { firstTick } = game.play(720).recorder
  expect(firstTick).toBeLessThanOrEqual(1020)
  expect(firstTick).toBeGreaterThan(1020 - 72)
  expect(game.recorder.byteLength).toBeLessThan(1.1 * bytes)
  expect(game.wrongAmong(firstTick, firstTick + 1, 1119)).toEqual([])
  expect(() => game.recorder.seek(firstTick - 1)).toThrow(RangeError)
})

test('the first tick is as it was after its step, though the game changes the world between all steps', () => {
  const game = recordedGame({ seconds: 2 })
  for (let frame = 0; frame < 30; frame++) game.play(1).include.Health[1]++
  expect(game.recorder.firstTick).toBeGreaterThan(15)
  expect(game.wrongAmong(game.recorder.firstTick, 25)).toEqual([])
})

test('an input is copied, and one that cannot be is refused before the frame', () => {
  const game = recordedGame({ extra: ({ include }, { keys }) => (include.Health[9] += keys.delete('w')) })
  const keys = new Set()
  game.play(10, (tick) => ({ keys: tick % 3 ? keys : keys.add('w') }))
  expect(game.wrongAmong(7, 4, 7, 10)).toEqual([])
  expect(() => game.recorder.step(1, { keys, onHit() {} })).toThrow(/^An input must be plain data.*function/)
  expect(() => game.recorder.step(NaN, { keys })).toThrow('dt must be')
  expect([game.recorder.lastTick, game.hash()]).toEqual([10, game.hashes[10]])
})

test('a frame that throws is part of the past, and one that throws only in a replay is reported', () => {
  let isBroken = false
  const game = recordedGame({
    extra(_game, input) {
      if (input?.fails || isBroken) throw new Error('Oops')
    },
  }).play(5)
  expect(() => game.recorder.step(1, { fails: true })).toThrow('Oops')
  expect(game.play(5).wrongAmong(5, 6, 8)).toEqual([])
  isBroken = true
  expect(errorOf(() => game.recorder.seek(2))).toMatchObject({ tick: 1, cause: { message: 'Oops' } })
})

test('what was changed at the last tick is there again after a look at the past', () => {
  const game = recordedGame().play(10)
  game.spawn()
  reloadTree(game.world, cowardOf('true'))
  const hash = game.hash()
  expect(game.wrongAmong(5, 10)).toEqual([10])
  expect(game.hash()).toBe(hash)
  expect(game.play(3).wrongAmong(10, 12)).toEqual([])
})

test('a reload in the past reaches the present, and useLatestTrees brings later ones into the past', () => {
  const game = recordedGame().play(10)
  game.recorder.seek(5)
  reloadTree(game.world, cowardOf('true'))
  expect(game.wrongAmong(3)).toEqual([])
  game.recorder.seek(10)
  expect(leafOf(game.play(5), 1)).toBe('Flee')
  game.recorder.seek(2)
  game.recorder.useLatestTrees()
  expect(leafOf(game.play(1), 1)).toBe('Flee')
  expect(game.wrongAmong(1, 2, 3)).toEqual([])
})

test('a game that spawns with its newest compiled tree still gets the old one in the past', () => {
  const game = recordedGame().play(10, (tick) => ({ spawn: tick === 5 }))
  reloadTree(game.world, (game.tree = compileTree(cowardOf('true'), { nodes: game.nodes })))
  expect(game.play(10, () => ({ spawn: true })).wrongAmong(7, 15, 6)).toEqual([])
})

test('a tree that got its first agent after a reload has its old revision before it', () => {
  const game = recordedGame({ agents: 0 }).play(5)
  reloadTree(game.world, cowardOf('true'))
  game.play(5, () => ({ spawn: true }))
  expect([leafOf(game, 1), game.wrongAmong(2, 8, 3)]).toEqual(['Flee', []])
  expect(
    leafOf(
      game.play(1, () => ({ spawn: true })),
      1,
    ),
  ).toBe('Walk')
})

test('findEntry gives the latest entry up to the tick shown, and moves nothing', () => {
  const game = recordedGame({ size: LARGE }).play(200, (tick) => ({ spawn: tick === 40 }))
  const { recorder } = game
  // Entity 3 loses 1 in each frame, and has 29 when its 72nd begins.
  expect([recorder.findEntry(3, ref('Flee')), recorder.findEntry(3, ref('Walk'))]).toEqual([72, 1])
  expect([recorder.findEntry(4, ref('Flee')), recorder.tick, game.hash()]).toEqual([97, 200, game.hashes[200]])
  recorder.seek(71)
  expect(recorder.findEntry(3, ref('Flee'))).toBeUndefined()
  expect(() => recorder.findEntry(3, ref('Flea'))).toThrow('Did you mean "Flee"?')
})

describe('with a debugger', () => {
  test('a pause holds whole frames, and replays neither heed it nor spring breakpoints', () => {
    const game = recordedGame().play(60)
    const debug = attachDebugger(game.world)
    const heard = []
    debug.onPauseChange((isPaused) => heard.push(isPaused))
    debug.addBreakpoint({ ...ref('Flee'), on: 'entry' })
    expect([game.play(30).recorder.tick, debug.hit.entity]).toEqual([72, 3])
    expect(game.wrongAmong(10, 72, 71, 72)).toEqual([])
    expect([debug.isPaused, heard]).toEqual([true, [true]])
    debug.step()
    expect([game.play(5).recorder.tick, debug.isPaused]).toEqual([73, true])
  })

  test('a breakpoint in a frame of several ticks pauses after the last', () => {
    const game = recordedGame({ extra: ({ world, system }) => [0.1, 0.1].forEach((dt) => system(world, dt)) })
    attachDebugger(game.world).addBreakpoint({ ...ref('Flee'), on: 'entry' })
    expect(game.play(100).recorder.tick).toBe(71)
    attachDebugger(game.world).detach()
    expect(game.play(3).wrongAmong(71, 10, 72)).toEqual([])
  })

  test('why and the timeline tell of the tick that was sought', () => {
    const game = recordedGame()
    const debug = attachDebugger(game.world)
    debug.trace(3)
    debug.watchCrowd(true)
    game.play(60)
    reloadTree(game.world, cowardOf('health < 50'))
    game.play(40).recorder.seek(50)
    expect(debug.why(3, ref('Flee')).summary).toContain('needs health < 30, but health is 50')
    expect(debug.timeline().map(({ tick }) => tick)).toEqual(upTo(50).slice(37))
    game.recorder.compare(cowardOf('true'))
    expect(debug.timeline()).toHaveLength(14)
    debug.detach()
    expect(game.wrongAmong(70, 20, 100)).toEqual([])
  })
})

test('listeners hear of a seek once it is over, and the game can tell a replay', () => {
  const seen = new Set()
  const game = recordedGame({ extra: ({ recorder }) => seen.add(recorder.isReplaying) }).play(10)
  const ticks = []
  const stop = game.recorder.onSeek(() => ticks.push([game.recorder.tick, game.recorder.isReplaying]))
  game.recorder.seek(4)
  stop()
  game.recorder.seek(5)
  expect([[...seen], ticks]).toEqual([[false, true], [[4, false]]])
})

test('misuse gets a message', () => {
  const game = recordedGame({ extra: ({ recorder }, input) => input && recorder.seek(0) })
  const { world, recorder } = game
  const step = () => {}
  expect(() => recorder.save()).toThrow('Nothing has been recorded yet.')
  expect(() => recorder.step(1, true)).toThrow('A seek cannot be done from inside a frame.')
  expect(() => recorder.seek(0.5)).toThrow('and not 0.5')
  expect(() => createRecorder(world, { step })).toThrow('already has a recorder')
  recorder.stop()
  expect(() => recorder.seek(0)).toThrow('has been stopped')
  expect(() => createRecorder(world, {})).toThrow('"step" must be a function')
  expect(() => createRecorder(world, { step, seconds: 0 })).toThrow('"seconds" must be a number above 0')
  expect(() => createRecorder(world, { step, second: 5 })).toThrow('has no option "second"')
  expect(() => createRecorder(world, { step, include: { name: 'x' } })).toThrow('"name" must be an array of numbers')
  expect(createRecorder(world, { step }).tick).toBe(0)
})
