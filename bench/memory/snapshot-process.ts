// Prints the bytes for each enemy that a snapshot of the demo's game takes from the process, with all its objects.
import { createSnapshot, type Snapshot } from 'hordetree'
import { held } from './held.ts'
import { play, playedGame } from './played-game.ts'

const RING = 10

const [enemies, frames] = process.argv.slice(2).map(Number)
const game = playedGame(enemies, 1)
const take = (): Snapshot => createSnapshot(game.world, { include: game.include })

// They are used again and again, so that any room which they gather on the way counts.
const ring = Array.from({ length: RING }, take)
for (let frame = 0; frame < frames; frame++) {
  play(game, 1)
  if (frame % 6 === 0) ring[(frame / 6) % RING].capture()
}
const freed = held(() => (ring.length = 0))
console.log(-freed.all / RING / enemies)
