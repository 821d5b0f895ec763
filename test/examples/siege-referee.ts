// Plays the siege in the folder that it is given, and prints what it saw as JSON.
import { readFileSync } from 'node:fs'
import { query } from 'bitecs'
import { getActivePath, hashState, parseTree, readBlackboard } from 'hordetree'
import { createGame } from '../../examples/siege/game/game.ts'
import { ATTACKERS, kindOf, NOBODY, Pose, statsOf } from '../../examples/siege/game/world.ts'

const DT = 1 / 15
const read = (file) => readFileSync(`${process.argv[2]}/${file}`, 'utf8')

function newGame() {
  const names = ['soldier', 'archer', 'advance', 'storm', 'hold']
  const documents = Object.fromEntries(names.map((name) => [name, parseTree(read(`trees/${name}.tree.json`))]))
  return createGame(JSON.parse(read('level/castle.tmj')), documents)
}

const living = (world, kind) => query(world, [world.Health]).filter((eid) => kindOf(world, eid) === kind)
const hashOf = ({ world }) => hashState(world, { include: { Position: world.Position, Health: world.Health } })

/** Watches every wind-up, by the poses that the screen shows. */
function watchSwings(world) {
  const seen = { finished: 0, cutShort: 0, mostOnOne: 0 }
  const swings = new Map()
  function look() {
    const onVictim = new Map()
    for (const [eid, { began }] of swings) {
      if (world.Health[eid] <= 0) swings.delete(eid)
      else if (world.Thing.pose[eid] !== Pose.WindingUp) {
        const isWhole = world.battle.seconds - began > statsOf(world, eid).windUp - 1e-6
        seen[isWhole && world.Thing.pose[eid] === Pose.Recovering ? 'finished' : 'cutShort']++
        swings.delete(eid)
      }
    }
    for (const eid of query(world, [world.Health])) {
      if (world.Thing.pose[eid] !== Pose.WindingUp || swings.has(eid)) continue
      swings.set(eid, { began: world.battle.seconds, isMelee: getActivePath(world, eid).at(-1).id === 'swing' })
    }
    for (const [eid, { isMelee }] of swings) {
      const victim = isMelee ? readBlackboard(world, eid).foe : undefined
      if (victim !== undefined) onVictim.set(victim, (onVictim.get(victim) ?? 0) + 1)
    }
    seen.mostOnOne = Math.max(seen.mostOnOne, ...onVictim.values())
  }
  return { seen, look }
}

const [game, twin] = [newGame(), newGame()]
const { world } = game
const { Position, navigation } = world
const count = () => ({
  armies: [...world.battle.alive],
  walls: living(world, 'wall').length,
  winner: world.battle.winner,
})
const start = count()
const { seen, look } = watchSwings(world)
const [hashes, tiles, archersDid] = [[], new Set(), new Set()]
for (let frame = 1; world.battle.winner === NOBODY; frame++) {
  game.step(DT)
  look()
  const hasTwin = twin.world.battle.alive[ATTACKERS] > start.armies[ATTACKERS] - 100
  if (hasTwin) twin.step(DT)
  if (frame % 15 !== 0) continue
  if (hasTwin) hashes.push([hashOf(game), hashOf(twin)])
  for (const eid of living(world, 'footman'))
    tiles.add(navigation.navMesh.getTile(Position.x[eid] >> 5, Position.y[eid] >> 5))
  for (const eid of living(world, 'archer')) archersDid.add(getActivePath(world, eid).at(-1)?.id)
}
const end = count()

// A new battle, in which the army is called to the north instead.
game.restart()
const again = count()
game.order({ x: 1200, y: 200 })
const brutes = living(world, 'brute').filter((eid) => world.Thing.team[eid] === ATTACKERS)
const meanY = () => brutes.reduce((sum, eid) => sum + Position.y[eid], 0) / brutes.length
const before = meanY()
while (world.battle.seconds < 5) game.step(DT)
const wentNorth = before - meanY()

console.log(
  JSON.stringify({
    start,
    end,
    again,
    wentNorth,
    hashes,
    swings: seen,
    tiles: [...tiles],
    archersDid: [...archersDid],
  }),
)
