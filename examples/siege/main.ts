import { Application } from 'pixi.js'
import { createGame } from './game/game.ts'
import type { TiledMap } from './game/level.ts'
import mapText from './level/castle.tmj?raw'
import { addCamera } from './screen/camera.ts'
import { showStatus } from './screen/status.ts'
import { createView } from './screen/view.ts'
import advance from './trees/advance.tree.json'
import archer from './trees/archer.tree.json'
import hold from './trees/hold.tree.json'
import soldier from './trees/soldier.tree.json'
import storm from './trees/storm.tree.json'

/** On a slow machine the battle slows down, rather than leap. */
const LONGEST_STEP = 1 / 20

async function start(): Promise<void> {
  const map: TiledMap = JSON.parse(mapText)
  const game = createGame(map, { soldier, archer, advance, storm, hold })
  const main = document.querySelector('main')!
  const app = new Application()
  await app.init({ resizeTo: main, background: '#18210f', resolution: devicePixelRatio, autoDensity: true })
  main.append(app.canvas)
  new ResizeObserver(() => app.resize()).observe(main) // the editor takes its room from the page

  const draw = await createView(app.stage, game, map)
  addCamera(app, { width: map.width * map.tilewidth, height: map.height * map.tilewidth }, game.order)
  addEventListener('keydown', ({ code }) => code === 'KeyR' && game.restart())
  app.ticker.add(({ deltaMS }) => {
    game.step(Math.min(LONGEST_STEP, deltaMS / 1000))
    draw()
    showStatus(game.world)
  })
}

void start()
