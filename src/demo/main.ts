import { attachDebugger } from 'hordetree/debug'
import { Application, Container, type Graphics } from 'pixi.js'
import { createGame, FRAME_SECONDS, MOST_ENEMIES } from '../game/game.ts'
import { positionOf } from '../game/world.ts'
import { Camera } from './camera.ts'
import { Controls } from './controls.ts'
import { byId } from './dom.ts'
import { EditorPanel } from './editor-panel.ts'
import { createHordeView } from './horde-view.ts'
import { Inspector } from './inspector.ts'
import { drawLevel, drawNavMesh } from './level-view.ts'
import { Marks } from './marks.ts'
import { COLOURS } from './palette.ts'
import { Panel } from './panel.ts'
import { offerSaves } from './saves.ts'

const DEFAULT_ENEMIES = 2000
/** A larger horde begins with the distance tiers on. */
const MOST_WITHOUT_TIERS = 10_000
/** A machine that cannot keep up runs the game slower, rather than falling ever further behind. */
const MOST_STEPS_IN_A_FRAME = 3
const PANEL_PERIOD_MS = 100

function enemiesFromUrl(): { enemies: number; complaint: string } {
  const given = new URLSearchParams(location.search).get('enemies') ?? String(DEFAULT_ENEMIES)
  const enemies = Number(given)
  if (Number.isInteger(enemies) && enemies >= 1 && enemies <= MOST_ENEMIES) return { enemies, complaint: '' }
  const complaint = `"enemies" must be a whole number from 1 to ${MOST_ENEMIES}, not "${given}". Showing ${DEFAULT_ENEMIES}.`
  return { enemies: DEFAULT_ENEMIES, complaint }
}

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
  const game = await createGame({
    enemies,
    seed: 1,
    tiers: enemies > MOST_WITHOUT_TIERS,
    onHappening: (happening) => marks.addRipple(happening),
  })
  const { world, player } = game

  const ground = app.stage.addChild(new Container())
  ground.addChild(drawLevel(game.arena))
  const drawHorde = createHordeView(world, ground)
  const marks = new Marks(game)
  ground.addChild(marks.graphics)
  let navMeshOverlay: Graphics | undefined
  const showNavMesh = byId<HTMLInputElement>('navmesh')
  const camera = new Camera(app.screen, game.arena.size, game.arena.start)
  const inspector = new Inspector(world)
  // It holds the pause, so that the demo's buttons, the editor's and breakpoints all share one.
  const debug = attachDebugger(world)
  const controls = new Controls(game, camera, inspector, debug, app.canvas)
  const editorPanel = new EditorPanel(world, inspector)
  const panel = new Panel(game)
  offerSaves(game, enemies)
  arena.append(app.canvas)
  new ResizeObserver(() => app.resize()).observe(arena)
  byId('notice').textContent = complaint

  function step(): void {
    controls.drivePlayer()
    game.step()
    panel.recordTimes(game.systemMs)
  }

  let framesOwed = 0
  function advance(seconds: number): void {
    for (; controls.stepsOwed > 0; controls.stepsOwed--) {
      debug.step()
      step()
    }
    framesOwed = debug.isPaused ? 0 : Math.min(MOST_STEPS_IN_A_FRAME, framesOwed + seconds / FRAME_SECONDS)
    // Rounding keeps a 60 Hz screen at one step for each frame, despite jitter in its clock.
    for (; framesOwed >= 0.5 && !debug.isPaused; framesOwed--) step()
  }

  function moveCamera(seconds: number): void {
    const isPicked = editorPanel.shareSelection()
    controls.followsEnemy = isPicked || (controls.followsEnemy && debug.traced !== undefined)
    const followed = controls.followsEnemy ? inspector.eid : controls.follow.checked ? player.eid : undefined
    if (followed !== undefined) camera.glideTo(positionOf(world, followed), seconds)
  }

  function draw(seconds: number): void {
    const began = performance.now()
    moveCamera(seconds)
    camera.applyTo(ground)
    if (showNavMesh.checked) navMeshOverlay ??= ground.addChildAt(drawNavMesh(world.navigation.navMesh, game.arena), 1)
    if (navMeshOverlay) navMeshOverlay.visible = showNavMesh.checked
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
    advance(seconds)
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
