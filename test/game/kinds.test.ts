import { removeEntity } from 'bitecs'
import { getActivePath, readBlackboard } from 'hordetree'
import { describe, expect, test } from 'vitest'
import { createGame } from '../../src/game/game.ts'
import { distanceBetween, giveHealth, setPosition } from '../../src/game/world.ts'
import { BACKENDS } from '../support/trees.ts'
import { at } from './levels.ts'

describe.each(BACKENDS)('%s', (backend) => {
  async function scene(player) {
    const happenings = []
    const arena = { size: 100, walls: [], start: player }
    const game = createGame({
      enemies: 0,
      seed: 1,
      backend,
      arena,
      onHappening: ({ kind }) => happenings.push(kind),
    })
    const { world } = game
    giveHealth(world, game.player.eid, 1e6)
    return {
      game,
      world,
      count: (kind) => happenings.filter((each) => each === kind).length,
      spawn: (kind, home, group) => game.horde.spawn({ kind, home, group, route: [home, home, home] }),
      isIn: (eid, id) => getActivePath(world, eid).some((node) => node.id === id),
      toPlayer: (eid) => distanceBetween(world, eid, game.player.eid),
      run: (seconds, eachFrame = () => {}) => {
        for (let frame = 0; frame < seconds * 60; frame++) {
          game.step()
          eachFrame()
        }
      },
    }
  }

  test('an archer shoots from a distance, and backs off when the player comes near', async () => {
    const { game, world, spawn, run, toPlayer, count } = await scene(at(57, 50))
    const archer = spawn('archer', at(40, 50))
    run(8)
    expect(toPlayer(archer)).toBeCloseTo(14, 0)
    expect(count('arrow')).toBeGreaterThan(2)
    setPosition(world, game.player.eid, at(47, 50))
    run(2)
    const arrows = count('arrow')
    run(6)
    expect(toPlayer(archer)).toBeGreaterThan(10.5)
    expect(count('arrow')).toBeGreaterThan(arrows + 1)
  })

  test('one soldier alerts the squad, and no other; two at a time strike, in turns, also after a death', async () => {
    const { world, spawn, run, isIn } = await scene(at(50, 50))
    const squad = [at(42, 50), at(20, 20), at(20, 22), at(20, 24), at(20, 26)].map((home) => spawn('soldier', home, 1))
    const stranger = spawn('soldier', at(22, 20), 2)
    run(0.3)
    expect([squad.slice(1).every((eid) => isIn(eid, 'rally')), isIn(stranger, 'walkRoute')]).toEqual([true, true])

    const strikers = new Set()
    let most = 0
    const watch = () => {
      most = Math.max(most, squad.filter((eid) => isIn(eid, 'token')).length)
      for (const eid of squad) if (isIn(eid, 'strike')) strikers.add(eid)
    }
    run(30, watch)
    expect([most, strikers.size]).toEqual([2, 5])
    for (const eid of squad.filter((member) => isIn(member, 'token'))) removeEntity(world, eid)
    most = 0
    run(3, watch)
    expect(most).toBe(2)
  })

  test('a boss slams when it can and swipes between; at half health it roars, and charges from afar', async () => {
    const { game, world, spawn, run, isIn, count } = await scene(at(53, 50))
    const boss = spawn('boss', at(50, 50))
    const movesIn = (seconds) => {
      const moves = new Set()
      run(seconds, () =>
        ['proudSlam', 'proudSwipe', 'charge', 'enragedSlam', 'enragedSwipe'].forEach(
          (id) => isIn(boss, id) && moves.add(id),
        ),
      )
      return [...moves]
    }
    expect([movesIn(10), count('slam'), count('roar')]).toEqual([['proudSlam', 'proudSwipe'], 2, 0])

    world.Health.current[boss] = 400
    setPosition(world, game.player.eid, at(66, 50))
    expect(new Set(movesIn(12))).toEqual(new Set(['charge', 'enragedSlam', 'enragedSwipe']))
    expect([readBlackboard(world, boss).phase, count('roar')]).toEqual(['enraged', 4])
  })
})
