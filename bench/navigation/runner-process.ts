// The child's side of `race`.
import { runAutopilot } from '../../src/game/autopilot.ts'
import { createGame } from '../../src/game/game.ts'
import { MOVERS } from './movers.ts'
import type { Request, Runner } from './race.ts'
import { createScene } from './scenes.ts'
import { Siege } from './siege.ts'
import { Walk } from './walk.ts'

interface Running {
  timeFrame(): number
  verdict(mostSeconds: number): unknown
}

async function start(runner: Runner): Promise<Running> {
  if ('mover' in runner) {
    const scene = await createScene(runner.scene, runner.agents, runner.seed)
    return new (scene.prey ? Siege : Walk)(scene, MOVERS[runner.mover](scene))
  }
  const game = createGame({ ...runner, seed: 1 })
  const systemMs: (typeof game.systemMs)[] = []
  return {
    timeFrame() {
      const began = performance.now()
      runAutopilot(game)
      game.step()
      systemMs.push({ ...game.systemMs })
      return performance.now() - began
    },
    verdict: () => systemMs,
  }
}

const running = await start(JSON.parse(process.argv[2]) as Runner)
process.on('message', (request: Request) => {
  if ('frames' in request) process.send!(Array.from({ length: request.frames }, () => running.timeFrame()))
  else process.send!(running.verdict(request.mostSeconds))
})
