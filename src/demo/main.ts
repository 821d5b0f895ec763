import { attachDebugger } from 'hordetree/debug'
import { Application } from 'pixi.js'
import { createGame, FRAME_SECONDS, MOST_ENEMIES } from '../game/game.ts'
import { recordGame } from '../game/record.ts'
import { positionOf } from '../game/world.ts'
import { Camera } from './camera.ts'
import { Clock } from './clock.ts'
import { Controls } from './controls.ts'
import { byId } from './dom.ts'
import { EditorPanel } from './editor-panel.ts'
import { enemiesFromUrl } from './enemy-count.ts'
import { Inspector } from './inspector.ts'
import { COLOURS } from './palette.ts'
import { Panel } from './panel.ts'
import { offerSaves } from './saves.ts'
import { Scene } from './scene.ts'
import { offerThreads } from './threads-switch.ts'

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
  const setup = { enemies, seed: 1, tiers: enemies > MOST_WITHOUT_TIERS }
  const game = createGame({
    ...setup,
    threads: offerThreads(),
    onHappening: (happening) => {
      if (!recorder.isReplaying) scene.marks.addRipple(happening)
    },
  })
  const { world, player } = game

  const scene = new Scene(game)
  app.stage.addChild(scene.ground)
  const showNavMesh = byId<HTMLInputElement>('navmesh')
  const camera = new Camera(app.screen, game.arena.size, game.arena.start)
  const inspector = new Inspector(game)
  const debug = attachDebugger(world)
  const recorder = recordGame(game, setup)
  const clock = new Clock(debug, () => {
    // A future that begins in the past has the trees as they are in the editor now.
    if (recorder.tick < recorder.lastTick) recorder.useLatestTrees()
    recorder.step(FRAME_SECONDS, controls.takeOrders())
    panel.recordTimes(game.systemMs)
  })
  const controls = new Controls(game, camera, inspector, clock, app.canvas)
  const editorPanel = new EditorPanel(world, debug, inspector, {
    canvas: app.canvas,
    pointAt: (x, y) => camera.groundAt(x, y),
    up: 'y',
  })
  const panel = new Panel(game)
  offerSaves(game, enemies, () => {
    recorder.noteChange()
    followJump()
  })
  recorder.onSeek(followJump)
  arena.append(app.canvas)
  new ResizeObserver(() => app.resize()).observe(arena)
  byId('notice').textContent = complaint

  /** The game has been put into another state, by a seek or a load. */
  function followJump(): void {
    scene.followJump()
    controls.followJump()
    panel.forgetHash()
    lastPanel = -Infinity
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
    scene.update(camera, inspector.eid, showNavMesh.checked)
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
