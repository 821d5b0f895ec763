import { getAllEntities, query } from 'bitecs'
import { describe, expect, test } from 'vitest'
import { play } from './stealth-player.ts'

/** In the first camera's sight, and in no guard's. */
const ON_CAMERA = [23, 17]

describe('the stealth game', () => {
  test('can be won without an alarm, by timing and two stones', () => {
    const { world, sneak, wait, throwAt } = play()
    sneak([9.5, 18.5], [10.5, 19.5], [14, 19.5], [17, 18.5])
    wait(1)
    sneak([33.5, 18.5], [17, 18.5], [16, 16.6])
    expect([world.bag.fuse, query(world, [world.Camera]).length]).toEqual([1, 0])

    wait(6)
    sneak([14, 16.5], [14, 14.5], [16, 13], [16, 7], [13.2, 7.2])
    wait(6)
    sneak([10, 5], [7, 5], [2.5, 2.5], [7, 5], [10, 5], [13, 6.5], [21, 5.7])
    expect(world.bag.key).toBe(1)

    wait(10)
    sneak([23.5, 8], [25.5, 9])
    throwAt(33.5, 11)
    wait(1.2)
    sneak([27, 8], [30, 7.3], [30, 6], [30.5, 3.5], [30, 5])
    expect(world.bag.gem).toBe(1)

    wait(2)
    throwAt(30, 13.5)
    wait(1.2)
    sneak([30, 7.4], [27, 8], [25.5, 9], [23.5, 8], [21, 6.5], [16, 7], [13, 6.5], [10, 5], [7, 5])
    sneak([4, 5.5], [4, 9], [1.6, 10.5], [1.6, 14], [4, 15], [4, 17.5], [2.5, 18.5])
    expect(world).toMatchObject({ outcome: 'escaped', alarms: 0, bag: { stone: 1 } })
  })

  test('leaves a thief who stays at the start alone, while the guards walk their rounds', () => {
    const { world, guards, until, wait, isNear } = play()
    until(() => isNear(guards.hall, 10.5, 11))
    until(() => isNear(guards.hall, 23.5, 2))
    wait(60)
    expect([world.outcome, Math.max(...world.Watcher.suspicion)]).toEqual(['playing', 0])
  })

  test('is lost by standing in the corridor: the guard stares, calls the others, and gives chase', () => {
    const { world, guards, sneak, until, isIn } = play()
    sneak([4.5, 14], [11, 14])
    const seen = ['stare', 'shout', 'runDown'].map((id) => {
      until(() => isIn(guards.corridor, id))
      return [world.Watcher.mood[guards.corridor], world.alarms]
    })
    expect(seen).toEqual([
      ['curious', 0],
      ['alarmed', 0],
      ['alarmed', 1],
    ])
    until(() => world.outcome === 'caught')
  })

  test('keeps the vault shut to one without the key, and the exit to one without the gem', () => {
    const { game, world, sneak, leapTo } = play()
    sneak([2.5, 18.5])
    leapTo(29.3, 7.4)
    for (let frame = 0; frame < 20; frame++) game.step({ x: 0, y: -1, isRunning: false }, 1 / 60)
    expect(world.outcome).toBe('playing')
    expect(world.Position.y[world.thief]).toBeCloseTo(7.3, 1)
  })

  test('has a stone draw only the guard who hears it, who then goes back to the post', () => {
    const { world, guards, until, leapTo, throwAt, isIn, isNear } = play()
    leapTo(25.5, 9)
    throwAt(33.5, 11)
    leapTo(4.5, 18.5)
    until(() => isIn(guards.sentry, 'stroll'))
    expect(Object.values(guards).map((eid) => world.Watcher.mood[eid])).toEqual(['calm', 'calm', 'calm', 'curious'])
    until(() => isIn(guards.sentry, 'look'))
    expect(isNear(guards.sentry, 33.5, 11, 1.3)).toBe(true)
    until(() => isIn(guards.sentry, 'stand'))
    expect([isNear(guards.sentry, 30, 8), world.Watcher.mood[guards.sentry], world.alarms]).toEqual([true, 'calm', 0])
  })

  test('stops a stone at a wall, and lets it be picked up again', () => {
    const { world, wait, sneak, throwAt } = play()
    for (let count = 0; count < 4; count++) throwAt(4.5, 30)
    wait(1)
    expect(world.bag.stone).toBe(0)
    sneak([4.5, 19.5])
    expect(world.bag.stone).toBe(3)
  })

  test('has guards hear a thief who runs, but not one who sneaks', () => {
    const moods = []
    for (const gait of ['sneak', 'run']) {
      const player = play()
      player.leapTo(30, 5)
      player[gait]([27, 5])
      moods.push(player.world.Watcher.mood[player.guards.sentry])
    }
    expect(moods).toEqual(['calm', 'curious'])
  })

  test("spreads a camera's alarm to every guard, who all search there and then calm down", () => {
    const { world, guards, until, wait, leapTo, isIn, isNear } = play()
    const all = Object.values(guards)
    leapTo(...ON_CAMERA)
    until(() => world.alarms === 1)
    leapTo(30, 2)
    wait(0.1)
    expect(all.filter((eid) => isIn(eid, 'hurry'))).toEqual(all)
    const arrived = new Set()
    until(() => {
      for (const eid of all) if (isNear(eid, ...ON_CAMERA, 1.5)) arrived.add(eid)
      return all.every((eid) => isIn(eid, 'round'))
    })
    expect([arrived.size, world.alarms]).toEqual([4, 1])
  })

  test.each([
    ['the thief gets out of sight', ({ leapTo }) => leapTo(30, 2)],
    ['the camera is despawned', ({ world }) => (world.bag.fuse = 1)],
    ['the game starts again', ({ game }) => game.restart()],
  ])('silences the siren when %s', (_, interrupt) => {
    const player = play()
    player.leapTo(...ON_CAMERA)
    player.until(() => player.world.sirens === 1)
    interrupt(player)
    player.wait(0.5)
    expect([player.world.sirens, player.world.outcome]).toEqual([0, 'playing'])
  })

  test('stops a guard dead when a glimpse halts the round', () => {
    const { world, guards, until, wait, leapTo, isIn } = play()
    leapTo(13, 14)
    until(() => isIn(guards.corridor, 'stare'))
    const x = world.Position.x[guards.corridor]
    wait(0.5)
    expect([x < 23, world.Position.x[guards.corridor]]).toEqual([true, x])
  })

  test('starts again from the beginning, whatever was going on', () => {
    const { game, world, until, wait, leapTo, throwAt } = play()
    const entities = getAllEntities(world).length
    world.bag.key = 1
    leapTo(30, 7.3)
    until(() => world.door === undefined)
    throwAt(30, 12)
    until(() => world.outcome === 'caught')
    game.restart()
    wait(0.5)
    expect(world).toMatchObject({ outcome: 'playing', alarms: 0, door: expect.any(Number), bag: { key: 0, stone: 3 } })
    expect(getAllEntities(world)).toHaveLength(entities)
    expect(Array.from(query(world, [world.Watcher]), (eid) => world.Watcher.mood[eid])).toEqual(Array(6).fill('calm'))
  })
})
