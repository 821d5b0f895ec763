import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { getActivePath, reloadTree, saveBehaviors } from 'hordetree'
import { describeRecording, RecordingError, ReplayError } from 'hordetree/debug'
import { expect, test } from 'vitest'
import { ROOT } from '../support/commands.ts'
import { cowardOf, errorOf, LARGE, recordedGame } from '../support/recorded.ts'

/** With a spawn in a step and one between steps, and a reload. */
function eventfulGame(options) {
  const game = recordedGame({ setup: { level: 'Grüß' }, ...options }).play(45, (tick) => ({ spawn: tick === 7 }))
  game.spawn()
  reloadTree(game.play(10).world, cowardOf('health < 60'))
  return game.play(45)
}

const loaded = (bytes, hashes, options) => {
  const game = recordedGame({ agents: 1, ...options })
  game.recorder.load(bytes)
  return Object.assign(game, { hashes })
}

test.each([64, LARGE])('a recording replays in another run, which has other trees by now (%i)', (size) => {
  const first = eventfulGame({ size, seconds: 10 }).play(20)
  first.recorder.seek(80)
  const bytes = first.recorder.save()
  expect(first.hash()).toBe(first.hashes[80])
  const game = loaded(bytes, first.hashes, { size, document: cowardOf('health < 1') })
  expect([game.recorder.tick, game.recorder.lastTick, game.recorder.timeOf(120)]).toEqual([45, 120, 30])
  expect(game.wrongAmong(120, 46, 55, 56, 91, 119)).toEqual([])
  expect(game.recorder.compare(cowardOf('health < 60'), { from: 55 })).toBeUndefined()
  expect(game.play(3).wrongAmong(119, 121)).toEqual([])
  expect(loaded(loaded(bytes, [], { size }).recorder.save(), first.hashes, { size }).wrongAmong(100, 50)).toEqual([])
})

test('it describes itself without a world', () => {
  expect(describeRecording(eventfulGame().recorder.save())).toEqual({
    setup: { level: 'Grüß' },
    firstTick: 0,
    lastTick: 100,
    seconds: 25,
    documents: [cowardOf('health < 60')],
  })
})

test.each([64, LARGE])('a game whose code has changed is reported, though a later cut would hide it (%i)', (size) => {
  const bytes = eventfulGame({ size }).recorder.save()
  const extra = ({ include }, input) => input?.spawn && include.Position.x[9]++
  const error = errorOf(() => loaded(bytes, [], { size, extra }).recorder.seek(100))
  expect(error).toBeInstanceOf(ReplayError)
  expect(error).toMatchObject({ tick: size === LARGE ? 36 : 7, parts: ['Position'] })
})

test('a damaged file, or one of another game, is refused, and nothing is lost', () => {
  const bytes = eventfulGame().recorder.save()
  const game = recordedGame({ document: cowardOf('health < 1') }).play(10)
  const refusalOf = (given) => {
    const error = errorOf(() => game.recorder.load(given))
    expect(error).toBeInstanceOf(RecordingError)
    return error.message
  }
  expect(refusalOf(bytes.subarray(0, 1000))).toContain('cut short')
  expect(refusalOf(new Uint8Array(0))).toContain('cut short')
  expect(refusalOf(bytes.with(2000, bytes[2000] ^ 1))).toContain('its checksum is wrong')
  expect(refusalOf(bytes.with(4, 2))).toContain('of version 2, and this hordetree reads up to 1')
  expect(refusalOf(saveBehaviors(game.world))).toContain('no hordetree recording')
  expect(refusalOf(eventfulGame({ size: 100 }).recorder.save())).toMatch(/does not fit this game.*"Position.x" has 64/)
  game.include.Mana = new Float32Array(8)
  expect(refusalOf(bytes)).toContain('It lacks "Mana"')
  delete game.include.Mana
  expect(game.hash()).toBe(game.hashes[10])
})

// Never write this file again: it stands for the recordings that testers have.
test('a recording of version 1 opens whole', () => {
  const bytes = readFileSync(`${ROOT}test/data/frozen/version-1.recording`)
  expect([bytes[4], createHash('sha256').update(bytes).digest('hex')]).toEqual([
    1,
    '61bc30320c83fa4e15c897538e56d5b505f6442fbe3eae018b90102b983f8c0b',
  ])
  const inputs = []
  const game = loaded(bytes, [], { size: LARGE, extra: (_game, input) => input?.odd && inputs.push(input.odd) })
  game.recorder.seek(100)
  expect(inputs[0]).toEqual([new Set(['w']), new Map([[1, undefined]]), Float32Array.of(0.5), NaN, -0, -Infinity])
  expect([...game.include.Position.x.subarray(1, 6)]).toEqual([25, 6, -14, -21.5, -0.25])
  expect([1, 2, 3, 4, 5].map((eid) => getActivePath(game.world, eid).at(-1).id)).toEqual([
    'Walk',
    'Flee',
    'Flee',
    'Flee',
    'Flee',
  ])
})
