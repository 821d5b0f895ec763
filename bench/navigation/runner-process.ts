// The child's side of `race`.
import { hashState } from 'hordetree'
import { navigationOf } from '../../components/navigation/component.ts'
import { runAutopilot } from '../../src/game/autopilot.ts'
import { createGame } from '../../src/game/game.ts'
import { millisecondsOf } from '../stopwatch.ts'
import { MOVERS } from './movers.ts'
import type { GameVerdict, Request, Runner } from './race.ts'
import { createScene } from './scenes.ts'
import { Siege } from './siege.ts'
import { Walk } from './walk.ts'

interface Running {
  timeFrame(): number
  verdict(mostSeconds: number): unknown
}

function startGame(runner: Exclude<Runner, { mover: string }>): Running {
  const game = createGame({ ...runner, seed: 1 })
  const parts: GameVerdict['parts'] = []
  const kernel = navigationOf(game.world).runner
  const runBlocks = kernel.runBlocks.bind(kernel)
  let parallel = 0
  kernel.runBlocks = (stage) => void (parallel += millisecondsOf(() => runBlocks(stage)))
  return {
    timeFrame() {
      parallel = 0
      const ms = millisecondsOf(() => {
        runAutopilot(game)
        game.step()
      })
      parts.push({ ...game.systemMs, parallel })
      return ms
    },
    verdict: (): GameVerdict => ({ parts, hash: hashState(game.world, { include: game.include }) }),
  }
}

async function start(runner: Runner): Promise<Running> {
  if (!('mover' in runner)) return startGame(runner)
  const scene = await createScene(runner.scene, runner.agents, runner.seed)
  const mover = MOVERS[runner.mover](scene)
  if (runner.isUnjudged) return { timeFrame: () => millisecondsOf(() => mover.step()), verdict: () => null }
  return new (scene.prey ? Siege : Walk)(scene, mover)
}

const running = await start(JSON.parse(process.argv[2]) as Runner)
process.on('message', (request: Request) => {
  if ('frames' in request) process.send!(Array.from({ length: request.frames }, () => running.timeFrame()))
  else process.send!(running.verdict(request.mostSeconds))
})
