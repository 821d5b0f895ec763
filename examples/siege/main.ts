import { attachDebugger, connectEditor } from 'hordetree/debug'
import { Application } from 'pixi.js'
import { createGame } from './game/game.ts'
import type { TiledMap } from './game/level.ts'
import { recordGame, type Input } from './game/record.ts'
import { NOBODY } from './game/world.ts'
import mapText from './level/castle.tmj?raw'
import { addCamera } from './screen/camera.ts'
import { showStatus } from './screen/status.ts'
import { createView } from './screen/view.ts'
import { documents } from './trees/index.ts'

/** On a slow machine the battle slows down, rather than leap. */
const LONGEST_STEP = 1 / 20

async function start(): Promise<void> {
  const map: TiledMap = JSON.parse(mapText)
  const game = createGame(map, documents)
  const { world } = game
  const recorder = recordGame(game)
  const debug = attachDebugger(world)
  const main = document.querySelector('main')!
  const app = new Application()
  await app.init({ resizeTo: main, background: '#18210f', resolution: devicePixelRatio, autoDensity: true })
  main.append(app.canvas)
  new ResizeObserver(() => app.resize()).observe(main) // the editor takes its room from the page
  connectEditor(world, {
    // The page goes on drawing in a pause, so the camera moves, and the picture follows the editor's scrubber.
    handlesPause: true,
    picking: { canvas: app.canvas, pointAt: (x, y) => app.stage.toLocal({ x, y }) },
  })

  const draw = await createView(app.stage, game, map)
  let input: Input = {}
  const level = { width: map.width * map.tilewidth, height: map.height * map.tilewidth }
  addCamera(app, level, ({ x, y }) => (input.sendTo = { x, y }))
  addEventListener('keydown', ({ code }) => code === 'KeyR' && (input = { restart: true }))
  recorder.onSeek(() => (input = {}))

  function step(dt: number): void {
    // Idle frames after the end would push the battle out of the recording.
    if (debug.isPaused || (world.battle.winner !== NOBODY && !input.restart)) return
    if (recorder.tick < recorder.lastTick) recorder.useLatestTrees()
    recorder.step(dt, input)
    input = {}
  }

  app.ticker.add(({ deltaMS }) => {
    step(Math.min(LONGEST_STEP, deltaMS / 1000))
    draw()
    showStatus(world.battle)
  })
}

void start()
