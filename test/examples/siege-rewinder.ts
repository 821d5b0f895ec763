// Records the siege in the folder that it is given, goes back and forth in it, and prints what it saw as JSON.
import { readFileSync } from 'node:fs'
import { query } from 'bitecs'
import { hashState } from 'hordetree'
import { createGame } from '../../examples/siege/game/game.ts'
import { recordGame } from '../../examples/siege/game/record.ts'
import { kindOf } from '../../examples/siege/game/world.ts'
import { documents } from '../../examples/siege/trees/index.ts'

function newGame() {
  const game = createGame(JSON.parse(readFileSync(`${process.argv[2]}/level/castle.tmj`, 'utf8')), documents)
  const { world, include } = game
  const walls = () => query(world, [world.Health]).filter((eid) => kindOf(world, eid) === 'wall').length
  const look = () => ({ hash: hashState(world, { include }), walls: walls(), alive: [...world.battle.alive] })
  return { recorder: recordGame(game), walls, look }
}

const { recorder, walls, look } = newGame()
const seen = new Map()
const note = () => seen.set(recorder.tick, look())
// Frames of uneven length, as on a screen.
const step = (input = {}) => recorder.step(1 / (14 + (recorder.tick % 3)), input)

const whole = walls()
while (walls() > whole - 2) {
  step()
  if (recorder.tick % 97 === 0) note()
}
note()
const breached = recorder.tick
for (const input of [{ sendTo: { x: 1200, y: 200 } }, { restart: true }, { sendTo: { x: 900, y: 900 } }]) {
  step(input)
  for (let frame = 0; frame < 12; frame++) step()
  note()
}

// From both ends in turn.
const kept = [...seen.keys()].filter((tick) => tick >= recorder.firstTick)
const ticks = kept.map((_, at) => kept.at(at % 2 ? -(at + 1) / 2 : at / 2))
const visit = (game) => ticks.map((tick) => (game.recorder.seek(tick), game.look()))
const sought = visit({ recorder, look })
const fresh = newGame()
fresh.recorder.load(recorder.save())

const first = ticks.map((tick) => seen.get(tick))
console.log(JSON.stringify({ whole, breached: seen.get(breached), first, sought, loaded: visit(fresh) }))
