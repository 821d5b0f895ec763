import { readdirSync } from 'node:fs'
import { entityExists } from 'bitecs'
import { addBehavior, compileTree, getActivePath, parseTree, readBlackboard, sharedKey, validateTree } from 'hordetree'
import { addBuilding, addNavigator, addSenses, makeNoise, setPatrolRoute, walkTo } from 'hordetree/navigation'
import { describe, expect, test } from 'vitest'
import { createGame, spawn } from '../../examples/recipes/game.ts'
import { nodes } from '../../examples/recipes/nodes.ts'
import { ROOT } from '../support/commands.ts'
import { blocksOf, read } from '../support/manual.ts'

const [PLAYERS, ENEMIES] = [0, 1]
const PLENTY = 10_000

const documentOf = (name) => parseTree(read(`examples/recipes/${name}.tree.json`))
const treeOf = (name) => compileTree(documentOf(name), { nodes })

/** A map with a wall wherever `isWall` says. */
const mapOf = (width, height, isWall = (_x, _y) => false) =>
  Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => (isWall(x, y) ? '#' : '.')).join(''))

function stage(rows) {
  const { world, step } = createGame(rows)
  const { Position, Health } = world
  const placeOf = (eid) => ({ x: Position.x[eid], y: Position.y[eid] })
  const distance = (eid, { x, y }) => Math.hypot(Position.x[eid] - x, Position.y[eid] - y)
  /** Plays until `isOver`, which is asked after each frame. Returns whether that came in time. */
  function play(seconds, isOver = () => {}) {
    for (let frame = 0; frame < seconds * 30; frame++) {
      step(1 / 30)
      if (isOver() === true) return true
    }
    return false
  }
  return {
    world,
    Health,
    placeOf,
    distance,
    play,
    gap: (eid, other) => distance(eid, placeOf(other)),
    isIn: (eid, id) => getActivePath(world, eid).some((node) => node.id === id),
    player: (x, y) => {
      const eid = spawn(world, PLAYERS, x, y)
      addNavigator(world, eid)
      Health[eid] = PLENTY
      return eid
    },
    /** It faces along x. */
    enemy: (name, x, y) => {
      const eid = spawn(world, ENEMIES, x, y)
      addNavigator(world, eid)
      addSenses(world, eid)
      addBehavior(world, eid, treeOf(name))
      return eid
    },
    /** The damage of each blow that the victim takes meanwhile. */
    blowsOn: (victim, seconds) => {
      const blows = []
      let before = Health[victim]
      play(seconds, () => {
        if (Health[victim] < before) blows.push(before - Health[victim])
        before = Health[victim]
      })
      return blows
    },
  }
}

test.each(readdirSync(`${ROOT}examples/recipes`).filter((name) => name.endsWith('.tree.json')))(
  '%s is on the page, and has no warnings',
  (name) => {
    expect(blocksOf('docs/recipes.md').map(({ file }) => file)).toContain(`examples/recipes/${name}`)
    expect(validateTree(documentOf(name.replace('.tree.json', '')), { nodes })).toEqual([])
  },
)

describe('the melee mob', () => {
  const mobIn = ({ enemy }) => Array.from({ length: 8 }, (_, at) => enemy('melee-mob', 6 + (at % 2), 13 + (at >> 1)))

  test('stays round its foe and attacks three at a time, and each gets a turn', () => {
    const scene = stage(mapOf(30, 30))
    const { play, isIn, gap, Health } = scene
    const [player, mob] = [scene.player(15, 15), mobIn(scene)]
    const haveSwung = new Set()
    let most = 0
    play(20, () => {
      most = Math.max(most, mob.filter((eid) => isIn(eid, 'attack')).length)
      for (const eid of mob) if (isIn(eid, 'windUp')) haveSwung.add(eid)
    })
    expect([most, haveSwung.size]).toEqual([3, 8])
    expect(PLENTY - Health[player]).toBeGreaterThan(200)
    expect(Math.max(...mob.map((eid) => gap(eid, player)))).toBeLessThan(4)
  })

  test('goes back to wandering once its foe is dead', () => {
    const scene = stage(mapOf(30, 30))
    const [player, mob] = [scene.player(15, 15), mobIn(scene)]
    scene.Health[player] = 30
    scene.play(10)
    expect(entityExists(scene.world, player)).toBe(false)
    expect(mob.filter((eid) => scene.isIn(eid, 'idle'))).toEqual(mob)
  })
})

describe('the ranged kiter', () => {
  test('keeps out of reach of a slower pursuer, and keeps shooting', () => {
    const { world, player, enemy, play, gap, placeOf, Health } = stage(mapOf(60, 60))
    const [pursuer, kiter] = [player(38, 30), enemy('ranged-kiter', 30, 30)]
    let nearest = Infinity
    play(20, () => {
      walkTo(world, pursuer, placeOf(kiter), { speed: 2 })
      nearest = Math.min(nearest, gap(kiter, pursuer))
    })
    expect(nearest).toBeGreaterThan(2)
    expect(PLENTY - Health[pursuer]).toBeGreaterThanOrEqual(80)
  })

  test('moves to get a clear shot at a foe that has taken cover', () => {
    const { world, player, enemy, play, blowsOn, gap } = stage(mapOf(30, 30, (x, y) => x === 17 && y > 11 && y < 19))
    const [foe, kiter] = [player(19, 8), enemy('ranged-kiter', 10, 11)]
    play(0.5)
    walkTo(world, foe, { x: 18.6, y: 15 }, { speed: 20 })
    play(1)
    expect(world.navigation.navMesh.isInSight({ x: 10, y: 11 }, { x: 18.6, y: 15 })).toBe(false)
    expect(blowsOn(foe, 8).length).toBeGreaterThan(2)
    expect(gap(kiter, foe)).toBeGreaterThan(6)
  })

  test('fights back when it is cornered', () => {
    const { player, enemy, blowsOn } = stage(mapOf(5, 3))
    const foe = player(4, 1.5)
    enemy('ranged-kiter', 1, 1.5)
    expect(blowsOn(foe, 4).length).toBeGreaterThan(2)
  })
})

describe('the guard', () => {
  /** A long wall, with a way round it at the right. The guard walks along the top. */
  function onPatrol() {
    const scene = stage(mapOf(40, 30, (x, y) => y === 6 && x < 22))
    const guard = scene.enemy('searching-guard', 8, 3)
    const route = [12, 3].map((x) => ({ x, y: 3 }))
    setPatrolRoute(scene.world, guard, route)
    return { ...scene, guard, route }
  }

  test('chases and strikes an intruder', () => {
    const { player, blowsOn } = onPatrol()
    expect(blowsOn(player(20, 3), 5)).toContain(10)
  })

  test('searches where it last saw one, and then goes back to its round', () => {
    const { world, guard, route, player, play, isIn, distance } = onPatrol()
    const intruder = player(21, 3)
    expect(play(1, () => isIn(guard, 'closeIn'))).toBe(true)
    walkTo(world, intruder, { x: 2, y: 28 }, { speed: 12 })
    expect(play(10, () => isIn(guard, 'look'))).toBe(true)
    const { lead } = readBlackboard(world, guard)
    expect(Math.hypot(lead.x - 22, lead.y - 6)).toBeLessThan(3)
    expect(distance(guard, lead)).toBeLessThan(1)

    let furthest = 0
    const hasGivenUp = () => ((furthest = Math.max(furthest, distance(guard, lead))), isIn(guard, 'walkRound'))
    expect([play(9, hasGivenUp), play(2, hasGivenUp)]).toEqual([false, true])
    expect(furthest).toBeGreaterThan(1.5)
    expect(furthest).toBeLessThan(6)
    expect(play(30, () => distance(guard, route[1]) < 1)).toBe(true)
  })

  test('follows a noise round the wall, and finds who made it', () => {
    const { world, player, blowsOn, placeOf } = onPatrol()
    const intruder = player(10, 9)
    expect(blowsOn(intruder, 5)).toEqual([])
    makeNoise(world, placeOf(intruder), 15, { maker: intruder })
    expect(blowsOn(intruder, 15)).toContain(10)
  })
})

describe('the boss', () => {
  function duel() {
    const scene = stage(mapOf(30, 30))
    const [hero, boss] = [scene.player(15, 15), scene.enemy('boss', 10, 15)]
    return { ...scene, hero, boss, phase: () => readBlackboard(scene.world, boss).phase }
  }

  test('has other attacks in each phase, and roars in between', () => {
    const { hero, boss, Health, play, isIn, blowsOn, phase } = duel()
    const attacks = () => [phase(), [...new Set(blowsOn(hero, 10))].sort((a, b) => a - b)]
    function woundTo(health) {
      Health[boss] = health
      expect(play(2, () => isIn(boss, 'roar'))).toBe(true)
      expect(blowsOn(hero, 1.4)).toEqual([])
      play(0.2)
    }
    expect(attacks()).toEqual([1, [20]])
    woundTo(50)
    expect(attacks()).toEqual([2, [4, 20]])
    woundTo(20)
    expect(attacks()).toEqual([3, [8]])
    Health[boss] = 100
    expect(attacks()).toEqual([3, [8]])
  })

  test('has to recover after a smash that was dodged', () => {
    const { world, hero, boss, Health, play, isIn } = duel()
    expect(play(5, () => isIn(boss, 'windUp'))).toBe(true)
    walkTo(world, hero, { x: 22, y: 15 }, { speed: 6 })
    play(1.5)
    expect([Health[hero], isIn(boss, 'recover')]).toEqual([PLENTY, true])
  })

  test('lands the smash that it has begun, and skips no phase after one great wound', () => {
    const { hero, boss, Health, play, isIn, blowsOn, phase } = duel()
    expect(play(5, () => isIn(boss, 'windUp'))).toBe(true)
    Health[boss] = 10
    expect(blowsOn(hero, 1.2)).toEqual([20])
    const phases = new Set()
    play(4, () => void phases.add(phase()))
    expect([...phases]).toEqual([1, 2, 3])
  })
})

describe('tower defence', () => {
  /** A lane with a gate of one tile in its middle, the base at its end, and four creeps at its start. */
  function lane() {
    const scene = stage(mapOf(30, 7, (x, y) => x === 15 && y !== 3))
    const { world } = scene
    function build(x, y, options = {}) {
      const eid = spawn(world, PLAYERS, x, y)
      addBuilding(world, eid, { size: { x: 1, y: 1 }, ...options })
      return eid
    }
    function tower(x, y) {
      const eid = build(x, y)
      addSenses(world, eid, { sightRange: 6 })
      addBehavior(world, eid, treeOf('tower'))
    }
    const base = build(28.5, 3.5)
    const creeps = [1, 2, 3, 4].map((x) => spawn(world, ENEMIES, x, 3.5))
    for (const eid of creeps) {
      addNavigator(world, eid)
      addBehavior(world, eid, treeOf('creep'))
    }
    sharedKey(world, treeOf('creep'), 'base', 'entity').set(base)
    const isAlive = (eid) => entityExists(world, eid)
    return { ...scene, base, build, tower, isAlive, creepsLeft: () => creeps.filter(isAlive).length }
  }

  test('without towers, the creeps destroy the base', () => {
    const { play, base, isAlive, creepsLeft } = lane()
    play(30)
    expect([isAlive(base), creepsLeft()]).toEqual([false, 4])
  })

  test('two towers kill them all before they reach it', () => {
    const { play, base, tower, Health, creepsLeft } = lane()
    tower(13.5, 1.5)
    tower(20.5, 5.5)
    play(1)
    expect(Health.filter((health) => health > 0 && health < 100)).toHaveLength(0)
    play(29)
    expect([Health[base], creepsLeft()]).toEqual([100, 0])
  })

  test('the creeps go round a wall if they can, and break one that shuts the lane', () => {
    const { play, base, build, isAlive, Health } = lane()
    const [inTheOpen, inTheGate] = [8.5, 15.5].map((x) => build(x, 3.5, { breakCost: 100 }))
    play(40)
    expect([Health[inTheOpen], isAlive(inTheGate), isAlive(base)]).toEqual([100, false, false])
  })
})
