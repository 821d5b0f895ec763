// Prints the bytes in use now and then, while enemies die and are replaced and a gate opens and shuts.
import { query } from 'bitecs'
import { runAutopilot } from '../../src/game/autopilot.ts'
import { createGame, FRAME_SECONDS } from '../../src/game/game.ts'

export interface Sample {
  minutes: number
  deaths: number
  heap: number
  buffers: number
}

const SAMPLES = 6
const FRAMES_BETWEEN = { deaths: 6, gates: 300 }

const [enemies, minutes] = process.argv.slice(2).map(Number)
const game = createGame({ enemies, seed: 1 })
const { world, random, horde } = game
const { navMesh } = world.navigation
let gate = 0

function runFrame(): void {
  if (game.frames % FRAMES_BETWEEN.deaths === 0)
    world.Health.incoming[query(world, [world.Enemy])[Math.floor(random() * enemies)]] = Infinity
  if (game.frames % FRAMES_BETWEEN.gates === 0 && !navMesh.removeObstacle(gate))
    gate = navMesh.addObstacle({ center: horde.randomPoint(), size: { x: 8, y: 2, z: 0.5 }, angle: random() * Math.PI })
  runAutopilot(game)
  game.step()
}

const samples = Array.from({ length: SAMPLES }, (_, index): Sample => {
  const until = (minutes * (index + 1)) / SAMPLES
  while (game.frames * FRAME_SECONDS < until * 60) runFrame()
  gc!()
  const { heapUsed, arrayBuffers } = process.memoryUsage()
  return { minutes: until, deaths: game.kills, heap: heapUsed, buffers: arrayBuffers }
})
console.log(JSON.stringify(samples))
