import { getActivePath, readBlackboard } from 'hordetree'
import { getPath, makeNoise } from 'hordetree/recast'
import { describe, expect, test } from 'vitest'
import { createGame } from '../../src/game/game.ts'
import { distanceBetween, positionOf, setPosition } from '../../src/game/world.ts'
import { BACKENDS } from '../support/trees.ts'
import { at } from './levels.ts'

const FAR_AWAY = at(78, 78)
const ROUTE = [at(30, 20), at(30, 30), at(20, 20)]

describe.each(BACKENDS)('%s', (backend) => {
  /** One enemy at (20, 20), facing along x, on a real navmesh. */
  async function scene({ player = FAR_AWAY, walls = [], route = ROUTE, size = 80 } = {}) {
    const game = createGame({ enemies: 0, seed: 1, backend, arena: { size, walls, start: player } })
    const { world } = game
    const eid = game.horde.spawn({ home: at(20, 20), route })
    const leaf = () => getActivePath(world, eid).at(-1)?.id
    const run = (seconds, eachFrame = () => {}) => {
      for (let frame = 0; frame < seconds * 60; frame++) {
        game.step()
        eachFrame(frame)
      }
    }
    return {
      game,
      world,
      eid,
      leaf,
      run,
      /** Returns the seconds that it took. */
      runUntil: (id, most) => {
        for (let frame = 1; frame <= most * 60; frame++) {
          game.step()
          if (leaf() === id) return frame / 60
        }
        throw new Error(`Still at ${leaf()}, not ${id}, after ${most} s.`)
      },
      movePlayer: (point) => setPosition(world, game.player.eid, point),
      hurt: (health) => (world.Health.current[eid] = health),
      toPlayer: () => distanceBetween(world, eid, game.player.eid),
      distanceTo: ({ x, z }) => Math.hypot(positionOf(world, eid).x - x, positionOf(world, eid).z - z),
      /** The frames in which the player lost health. */
      blowsIn: (seconds, eachFrame = () => {}) => {
        const frames = []
        let health = world.Health.current[game.player.eid]
        run(seconds, (frame) => {
          if (world.Health.current[game.player.eid] < health) frames.push(frame)
          health = world.Health.current[game.player.eid]
          eachFrame(frame)
        })
        return frames
      },
    }
  }

  test('patrols its waypoints in order, round and round', async () => {
    const { run, distanceTo, world } = await scene()
    const visited = []
    run(30, () => {
      const index = ROUTE.findIndex((point) => distanceTo(point) < 0.8)
      if (index >= 0 && index !== visited.at(-1)) visited.push(index)
    })
    expect(visited).toEqual([2, 0, 1, 2, 0])
    expect(world.entered).toEqual({ flee: 0, attack: 0, investigate: 0, patrol: 1 })
  })

  test.each([
    ['ahead and in range', at(30, 20), [], 'closeIn'],
    ['out of range', at(36, 20), [], 'walkRoute'],
    ['behind it', at(14, 20), [], 'walkRoute'],
    ['right behind it', at(18.2, 20), [], 'closeIn'],
    ['behind a wall', at(30, 20), [[27, 17, 1.5, 6]], 'walkRoute'],
  ])('with the player %s', async (_, player, walls, expected) => {
    const { run, leaf } = await scene({ player, walls, route: [at(25, 20), at(20, 20), at(20, 20)] })
    const leaves = new Set()
    run(0.13, () => leaves.add(leaf()))
    expect([...leaves].at(-1)).toBe(expected)
  })

  test('follows a moving player, then winds up before the blow', async () => {
    const { game, run, runUntil, toPlayer, blowsIn } = await scene({ player: at(28, 20) })
    game.player.walkTo(at(40, 34), 3.5)
    run(3)
    expect(runUntil('strike', 5)).toBeGreaterThan(1)
    expect(toPlayer()).toBeLessThanOrEqual(1.6)
    expect(blowsIn(0.9)).toEqual([29])
  })

  test('hits a standing player at a steady rate, with no patrol between blows', async () => {
    const { world, runUntil, blowsIn } = await scene({ player: at(24, 20) })
    runUntil('strike', 2)
    const before = { ...world.entered }
    const blows = blowsIn(20)
    expect(blows).toHaveLength(20)
    expect(new Set(blows.slice(1).map((frame, index) => frame - blows[index]))).toEqual(new Set([61]))
    expect(world.entered).toEqual(before)
  })

  test('sight that flickers does not reset a wind-up', async () => {
    const { world, runUntil, blowsIn, movePlayer } = await scene({ player: at(21.4, 20) })
    runUntil('strike', 1)
    movePlayer(FAR_AWAY)
    expect(blowsIn(0.9, (frame) => frame === 20 && movePlayer(at(21.4, 20)))).toEqual([29])
    expect(world.entered).toMatchObject({ attack: 1, investigate: 0 })
  })

  test('stops chasing once sight is lost, searches where it last saw the player, and then patrols', async () => {
    const { world, eid, runUntil, movePlayer, distanceTo } = await scene({ player: at(32, 20) })
    runUntil('closeIn', 1)
    movePlayer(at(20, 78))
    expect(runUntil('goThere', 1)).toBeGreaterThan(0.6)
    expect(readBlackboard(world, eid).lead).toMatchObject({ x: 32, z: 20 })
    runUntil('look', 5)
    expect(distanceTo(at(32, 20))).toBeLessThanOrEqual(2.5)
    expect(runUntil('walkRoute', 3)).toBeCloseTo(2.5, 1)
  })

  test('a noise interrupts the patrol at once, which later resumes at the same waypoint', async () => {
    const { game, world, eid, run, runUntil, leaf } = await scene()
    run(8)
    expect(getPath(world, eid).at(-1)).toMatchObject({ x: 30, z: 30 })
    makeNoise(world, at(10, 10), 40)
    game.step()
    expect(leaf()).toBe('goThere')
    runUntil('walkRoute', 15)
    expect(getPath(world, eid).at(-1)).toMatchObject({ x: 30, z: 30 })
  })

  test('a noise out of earshot goes unheard, and one inside a wall is looked for from where it stands', async () => {
    const { game, world, leaf, run } = await scene({ walls: [[40, 10, 12, 12]] })
    makeNoise(world, at(46, 16), 20)
    game.step()
    expect(leaf()).toBe('walkRoute')
    makeNoise(world, at(46, 16), 30)
    run(0.05)
    expect(leaf()).toBe('look')
  })

  test.each(['goThere', 'look'])('a new noise redirects the search during %s', async (phase) => {
    const { game, world, runUntil, leaf, distanceTo } = await scene()
    makeNoise(world, at(10, 20), 40)
    runUntil(phase, 5)
    makeNoise(world, at(20, 40), 40)
    game.step()
    expect(leaf()).toBe('goThere')
    runUntil('look', 10)
    expect(distanceTo(at(20, 40))).toBeLessThanOrEqual(2.5)
  })

  test('seeing the player interrupts a search', async () => {
    const { world, runUntil, movePlayer } = await scene()
    makeNoise(world, at(50, 20), 40)
    runUntil('goThere', 1)
    movePlayer(at(28, 20))
    expect(runUntil('closeIn', 1)).toBeLessThan(0.12)
  })

  test('under 30% it drops its wind-up at once and flees to about 20 m from the player', async () => {
    const { game, world, eid, runUntil, leaf, hurt, toPlayer } = await scene({ player: at(24, 20) })
    runUntil('strike', 2)
    hurt(30.1)
    game.step()
    expect(leaf()).toBe('strike')
    hurt(29.9)
    game.step()
    expect([leaf(), world.Enemy.windUp[eid]]).toEqual(['runAway', 0])
    while (leaf() === 'runAway') game.step()
    expect(Math.abs(toPlayer() - 20)).toBeLessThan(1)
  })

  test('the cooldown runs from the start of the flight', async () => {
    const { game, world, eid, run, runUntil, hurt, movePlayer } = await scene({ player: at(24, 20) })
    hurt(10)
    runUntil('runAway', 1)
    run(5)
    movePlayer(at(positionOf(world, eid).x, positionOf(world, eid).z - 1.5))
    runUntil('strike', 1)
    runUntil('runAway', 10)
    expect([game.frames, world.entered.flee]).toEqual([601, 2])
  })

  test('a flight that outlasts the cooldown is not cut short', async () => {
    // Its refuge lies beyond a long wall.
    const { world, run, leaf, hurt } = await scene({ player: at(24, 20), walls: [[12, 0, 1.5, 70]] })
    hurt(10)
    const leaves = new Set()
    run(14, () => leaves.add(leaf()))
    expect([[...leaves], world.entered.flee]).toEqual([['runAway'], 1])
  })

  test('cornered, with nowhere to flee, it keeps attacking without a pause', async () => {
    const room = [
      [15, 15, 12, 1.5],
      [15, 25.5, 12, 1.5],
      [15, 15, 1.5, 12],
      [25.5, 15, 1.5, 12],
    ]
    const { world, runUntil, hurt, blowsIn } = await scene({
      player: at(23, 20),
      walls: room,
      route: [at(22, 20), at(20, 22), at(20, 20)],
    })
    runUntil('strike', 2)
    hurt(10)
    expect(blowsIn(25)).toEqual(Array.from({ length: 25 }, (_, blow) => 29 + blow * 61))
    expect(world.entered).toMatchObject({ flee: 0, attack: 1 })
  })

  test("when the player dies it stops attacking, and does not take whoever reuses the player's id for them", async () => {
    const { game, world, runUntil, leaf } = await scene({ player: at(21.4, 20) })
    runUntil('strike', 1)
    const { eid } = game.player
    world.Health.incoming[eid] = 1000
    game.step()
    expect(game.horde.spawn({ home: at(22, 20), route: ROUTE })).toBe(eid)
    game.step()
    expect(leaf()).toBe('look')
  })
})

test('with tiers, a distant enemy is slow to take up a noise, and quick again once they are off', async () => {
  const game = createGame({
    enemies: 0,
    seed: 1,
    tiers: true,
    arena: { size: 200, walls: [], start: at(190, 190) },
  })
  const { world } = game
  const framesUntilAllHear = () => {
    const eids = Array.from({ length: 6 }, () => game.horde.spawn({ home: at(20, 20), route: ROUTE }))
    for (let frame = 0; frame < 30; frame++) game.step()
    makeNoise(world, at(25, 25), 30)
    let frames = 0
    for (; frames < 60 && eids.some((eid) => !readBlackboard(world, eid).searching); frames++) game.step()
    return frames
  }
  expect(framesUntilAllHear()).toBeGreaterThan(5)
  game.tiers.enabled = false
  expect(framesUntilAllHear()).toBe(1)
})
