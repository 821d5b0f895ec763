import { hashState } from 'hordetree'
import { runAutopilot } from '../../src/game/autopilot.ts'
import { createGame } from '../../src/game/game.ts'

/** Plays half a minute of the demo's game, with turned gates and links. It needs no Node, so a browser can run it too. */
export async function playLockstepScene(backend) {
  const game = createGame({ enemies: 400, seed: 7, tiers: true, backend })
  const { world, horde, random, include } = game
  const { navMesh } = world.navigation
  while (game.frames < 1800) {
    if (game.frames % 100 === 0) {
      const center = horde.randomPoint()
      navMesh.addLink({ from: horde.randomPoint(center, 8), to: horde.randomPoint(center, 8) })
      navMesh.addObstacle({ center, size: { x: 5, y: 2, z: 1 }, angle: random() * 7 })
    }
    runAutopilot(game)
    game.step()
  }
  return { hash: hashState(world, { include }).toString(16).padStart(8, '0'), entered: world.entered }
}
