import { ClientState } from '@colyseus/core'
import { query } from 'bitecs'
import { createBehaviorReceiver, getActivePath } from 'hordetree'
import { expect, test } from 'vitest'
import { createGame, GHOUL_COUNT } from '../../examples/multiplayer/game/game.ts'
import { SIGHT } from '../../examples/multiplayer/protocol.ts'
import { Viewer } from '../../examples/multiplayer/server/viewer.ts'
import { documents } from '../../examples/multiplayer/trees/index.ts'

function play(game, steps, secrets = [7, 8], afterStep = () => {}) {
  for (let step = 0; step < steps; step++) {
    for (const secret of secrets) {
      const eid = game.attend(secret)
      if (step % 200 === 0) game.send(eid, { x: 30 + (step % 70), y: 9 * secret })
    }
    game.step()
    afterStep()
  }
}

test('a resumed game has the same hash, and goes on as the first does through fights and deaths', () => {
  const first = createGame()
  play(first, 500)
  const second = createGame(first.save())
  expect(second.hash()).toBe(first.hash())
  const { spawns } = first.world.counts
  for (const game of [first, second]) play(game, 900)
  expect(first.world.counts.spawns).toBeGreaterThan(spawns)
  expect(second.hash()).toBe(first.hash())
})

test('players who stay away are removed, and no number of visitors overfills the world', () => {
  const game = createGame()
  const { Player, Health } = game.world
  for (let secret = 100; secret < 700; secret++) play(game, 1, [secret, 7])
  expect(query(game.world, [Player])).toHaveLength(64)
  play(game, 31 * 30, [7])
  expect(Array.from(query(game.world, [Player]), (eid) => Player.secret[eid])).toEqual([7])
  expect(query(game.world, [Health])).toHaveLength(GHOUL_COUNT + 1)
})

test('a client sees just those near it, gets nothing while its socket is backed up, and then catches up', () => {
  const game = createGame()
  const { Position, Health } = game.world
  const receiver = createBehaviorReceiver({ trees: Object.values(documents) })
  let [messages, isDropped] = [0, false]
  const client = {
    state: ClientState.JOINING,
    ref: { bufferedAmount: 0, terminate: () => (isDropped = true) },
    send() {},
    sendBytes: (_type, bytes) => (messages++, receiver.apply(bytes)),
  }
  const viewer = new Viewer(game.world, client, 7)
  const run = (steps) => play(game, steps, [7], () => viewer.update(game.attend(7)))
  function expectAgreement() {
    const player = game.attend(7)
    const distanceTo = (eid, { x, y }) => Math.hypot(Position.x[eid] - x, Position.y[eid] - y)
    const middle = { x: Position.x[player], y: Position.y[player] }
    const near = Array.from(query(game.world, [Health])).filter((eid) => distanceTo(eid, middle) <= SIGHT)
    expect(near.length).toBeGreaterThan(10)
    expect(new Set(receiver.getAgents())).toEqual(new Set(near))
    for (const eid of near) {
      expect(distanceTo(eid, receiver.getPose(eid))).toBeLessThan(1 / 32)
      expect(receiver.getActivePath(eid)).toEqual(getActivePath(game.world, eid))
      expect(receiver.readBlackboard(eid)).toEqual({ health: Health[eid] })
    }
  }

  run(30)
  expect(messages).toBe(0)
  client.state = ClientState.JOINED
  run(100)
  expectAgreement()
  client.ref.bufferedAmount = 20_000
  run(300)
  expect([messages, isDropped]).toEqual([100, false])
  client.ref.bufferedAmount = 0
  run(1)
  expectAgreement()
  client.ref.bufferedAmount = 300_000
  run(1)
  expect(isDropped).toBe(true)
})
