import { readFileSync } from 'node:fs'
import { query } from 'bitecs'
import { getActivePath, parseTree } from 'hordetree'
import { createGame } from '../../examples/stealth/game/game.ts'
import { at } from '../../examples/stealth/game/level.ts'
import { throwStone } from '../../examples/stealth/game/stones.ts'
import { distance, placeOf } from '../../examples/stealth/game/world.ts'
import { ROOT } from '../support/commands.ts'

const DT = 1 / 60
const STILL = { x: 0, y: 0, isRunning: false }

const read = (name) => parseTree(readFileSync(`${ROOT}examples/stealth/trees/${name}.tree.json`, 'utf8'))

/** A new game, and what a player can do in it. */
export function play() {
  const game = createGame({ guard: read('guard'), camera: read('camera'), search: read('search') })
  const { world } = game
  const here = () => placeOf(world, world.thief)

  function until(isDone, controls = () => STILL) {
    for (let frame = 0; !isDone(); frame++) {
      if (world.outcome !== 'playing' || frame * DT > 60)
        throw new Error(`The thief is ${world.outcome} at ${JSON.stringify(here())}, and waits for ${String(isDone)}`)
      game.step(controls(), DT)
    }
  }

  const follow =
    (isRunning) =>
    (...corners) => {
      for (const [x, y] of corners) {
        const hasEnded = () => distance(here(), at(x, y)) < 0.1 || world.outcome === 'escaped'
        until(hasEnded, () => ({ x: x - here().x, y: y - here().y, isRunning }))
      }
    }

  const [west, hall, corridor, sentry] = query(world, [world.Guard])
  return {
    game,
    world,
    guards: { west, hall, corridor, sentry },
    until,
    sneak: follow(false),
    run: follow(true),
    wait: (seconds) => {
      for (let frame = 0; frame * DT < seconds; frame++) game.step(STILL, DT)
    },
    throwAt: (x, y) => throwStone(world, at(x, y)),
    /** No player can, but it saves a test the way there. */
    leapTo: (x, y) => {
      world.Position.x[world.thief] = x
      world.Position.y[world.thief] = y
    },
    isIn: (eid, id) => getActivePath(world, eid).some((node) => node.id === id),
    isNear: (eid, x, y, metres = 0.5) => distance(placeOf(world, eid), at(x, y)) < metres,
  }
}
