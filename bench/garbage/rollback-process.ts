// Prints the bytes that capturing and restoring the demo's agents allocates.
import { createSnapshot } from 'hordetree'
import { createGame } from '../../src/game/game.ts'
import { steadyGarbagePerCall } from './measure.ts'

const game = createGame({ enemies: Number(process.argv[2]), seed: 1, tiers: true })
for (let frame = 0; frame < 30; frame++) game.step()
const snapshot = createSnapshot(game.world)

function rollBack(): void {
  snapshot.capture()
  snapshot.restore()
}

for (let round = 0; round < 5000; round++) rollBack()
console.log(steadyGarbagePerCall(rollBack))
