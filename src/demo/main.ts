import { attachDebugger } from 'hordetree/debug'
import { createNavigationView } from 'hordetree/pixi'
import { Application, Container } from 'pixi.js'
import { createGame, FRAME_SECONDS, MOST_ENEMIES } from '../game/game.ts'
import { TRAITS } from '../game/horde.ts'
import { KINDS, positionOf } from '../game/world.ts'
import { Camera } from './camera.ts'
import { Clock } from './clock.ts'
import { Controls } from './controls.ts'
import { byId } from './dom.ts'
import { EditorPanel } from './editor-panel.ts'
import { enemiesFromUrl } from './enemy-count.ts'
import { createHordeView } from './horde-view.ts'
import { Inspector } from './inspector.ts'
import { drawLevel } from './level-view.ts'
import { Marks } from './marks.ts'
import { COLOURS } from './palette.ts'
import { Panel } from './panel.ts'
import { offerSaves } from './saves.ts'

/** A larger horde begins with the distance tiers on. */
const MOST_WITHOUT_TIERS = 10_000
const PANEL_PERIOD_MS = 100

async function start(): Promise<void> {
  const { enemies, complaint } = enemiesFromUrl()
  Object.assign(byId('enemies'), { value: enemies, max: MOST_ENEMIES })
  const app = new Application()
  const arena = byId('arena')
  await app.init({
    resizeTo: arena,
    background: COLOURS.void,
    antialias: true,
    autoDensity: true,
    resolution: devicePixelRatio,
    autoStart: false,
  })
  const game = createGame({
    enemies,
    seed: 1,
    tiers: enemies > MOST_WITHOUT_TIERS,
    onHappening: (happening) => marks.addRipple(happening),
  })
  const { world, player } = game

  const ground = app.stage.addChild(new Container())
  ground.addChild(drawLevel(game.arena))
  const navigationView = createNavigationView(world, { parent: ground })
  const drawHorde = createHordeView(world, ground)
  const marks = new Marks(game)
  ground.addChild(marks.graphics)
  const showNavMesh = byId<HTMLInputElement>('navmesh')
  const camera = new Camera(app.screen, game.arena.size, game.arena.start)
  const inspector = new Inspector(world)
  const debug = attachDebugger(world)
  const clock = new Clock(debug, () => {
    controls.drivePlayer()
    game.step()
    panel.recordTimes(game.systemMs)
  })
  const controls = new Controls(game, camera, inspector, clock, app.canvas)
  const editorPanel = new EditorPanel(world, debug, inspector)
  const panel = new Panel(game)
  offerSaves(game, enemies)
  arena.append(app.canvas)
  new ResizeObserver(() => app.resize()).observe(arena)
  byId('notice').textContent = complaint

  function moveCamera(seconds: number): void {
    const isPicked = editorPanel.shareSelection()
    controls.followsEnemy = isPicked || (controls.followsEnemy && debug.traced !== undefined)
    const followed = controls.followsEnemy ? inspector.eid : controls.follow.checked ? player.eid : undefined
    if (followed !== undefined) camera.glideTo(positionOf(world, followed), seconds)
  }

  /** The mesh as the selected enemy has it, which for a boss keeps further from the walls. */
  function drawNavigation(eid: number | undefined): void {
    navigationView.radius = eid === undefined ? 0 : TRAITS[KINDS[world.Enemy.kind[eid]]].radius
    navigationView.update(eid === undefined ? [] : [eid])
  }

  function draw(seconds: number): void {
    const began = performance.now()
    moveCamera(seconds)
    camera.applyTo(ground)
    navigationView.container.visible = showNavMesh.checked
    drawNavigation(inspector.eid)
    drawHorde(camera.scale)
    marks.draw(camera.scale, inspector.eid)
    app.render()
    panel.recordTimes({ render: performance.now() - began })
  }

  let lastFrame = performance.now() - FRAME_SECONDS * 1000
  let lastPanel = -Infinity
  for (;;) {
    const now = await new Promise<number>(requestAnimationFrame)
    const seconds = Math.max(0, now - lastFrame) / 1000
    lastFrame = now
    clock.advance(seconds)
    draw(seconds)
    if (now - lastPanel < PANEL_PERIOD_MS) continue
    lastPanel = now
    panel.update(debug.isPaused)
    inspector.update()
  }
}

start().catch((error: unknown) => {
  byId('notice').textContent = `The demo has stopped.\n${String(error)}`
  throw error
})
