import { hashState } from 'hordetree'
import { beforeAll, expect, test } from 'vitest'
import { createGame, FRAME_SECONDS } from '../../src/game/game.ts'
import { recordGame, secondsKept } from '../../src/game/record.ts'

const SETUP = { enemies: 130, seed: 1, tiers: true }
const TICKS = 1800

function newGame() {
  const game = createGame(SETUP)
  return { game, recorder: recordGame(game, SETUP), hash: () => hashState(game.world, { include: game.include }) }
}

/** Every kind of order. The player shouts and fights until it is overrun. */
function ordersAt(tick) {
  if (tick < 100) return [{ kind: 'autopilot' }]
  if (tick < 130) return [{ kind: 'run', x: tick < 129 ? 1 : 0, z: 0 }]
  if (tick % 170 === 0) return [{ kind: 'tiers', enabled: tick % 340 === 0 }]
  if (tick % 400 === 150) return [{ kind: 'walkTo', goal: { x: 5, y: 0, z: 5 } }]
  return tick % 20 === 5 ? [{ kind: 'shout' }, { kind: 'swing' }] : []
}

const stateOf = ({ game, hash }) => [hash(), game.tiers.enabled, game.kills, game.player.eid]

let first
const states = []

beforeAll(() => {
  first = newGame()
  states.push(stateOf(first))
  for (let tick = 0; tick < TICKS; tick++) {
    first.recorder.step(FRAME_SECONDS, ordersAt(tick))
    states.push(stateOf(first))
  }
})

/** Back and forth, with those on either side of each death and return of the player. */
function ticksToVisit() {
  const turns = [...states.keys()].filter((tick) => tick > 0 && states[tick][3] !== states[tick - 1][3])
  return [
    ...Array.from({ length: 20 }, (_, at) => (at * 733) % TICKS),
    ...turns.flatMap((tick) => [tick, tick - 1]),
    TICKS,
  ]
}

test('seeks give the first run, across orders, deaths and returns', () => {
  expect(first.game.kills).toBeGreaterThan(5)
  const death = states.findIndex((state) => state[3] === undefined)
  expect(death).toBeGreaterThan(0)
  expect(states.slice(death).some((state) => state[3] !== undefined)).toBe(true)
  for (const tick of ticksToVisit()) {
    first.recorder.seek(tick)
    expect([tick, stateOf(first)]).toEqual([tick, states[tick]])
  }
})

test('a saved recording replays in a fresh game', () => {
  const fresh = newGame()
  fresh.recorder.load(first.recorder.save())
  for (const tick of ticksToVisit()) {
    fresh.recorder.seek(tick)
    expect([tick, stateOf(fresh)]).toEqual([tick, states[tick]])
  }
})

test('from the past, the same orders give the same future, and others another', () => {
  const fresh = newGame()
  const { recorder } = fresh
  recorder.load(first.recorder.save())
  recorder.seek(500)
  for (let tick = 500; tick < 900; tick++) recorder.step(FRAME_SECONDS, ordersAt(tick))
  expect([recorder.lastTick, stateOf(fresh)]).toEqual([900, states[900]])
  recorder.seek(0)
  recorder.step(FRAME_SECONDS, [{ kind: 'run', x: -1, z: 0 }])
  expect(recorder.lastTick).toBe(1)
  expect(fresh.hash()).not.toBe(states[1][0])
})

test('a large horde keeps fewer seconds', () => {
  expect([1, 10_000, 100_000].map(secondsKept)).toEqual([60, 60, 6])
})
