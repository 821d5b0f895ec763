import { Application, type WebGLRenderer } from 'pixi.js'
import { Camera } from '../../src/demo/camera.ts'
import { Panel } from '../../src/demo/panel.ts'
import { Scene } from '../../src/demo/scene.ts'
import { runAutopilot } from '../../src/game/autopilot.ts'
import { createGame } from '../../src/game/game.ts'
import type { Frame, Play } from './suite.ts'

/** The demo refreshes its panel ten times a second. */
const FRAMES_PER_PANEL = 6

function msOf(work: () => void): number {
  const began = performance.now()
  work()
  return performance.now() - began
}

/** The demo with the whole arena on screen, and its distance tiers on, which makes the simulation as cheap as it gets. */
export const play: Play = async ({ enemies, unseenFrames, drawnFrames }) => {
  const app = new Application()
  await app.init({ width: 800, height: 600, preference: 'webgl', autoStart: false })
  const game = createGame({ enemies, seed: 1, tiers: true, onHappening: (each) => scene.marks.addRipple(each) })
  const scene = new Scene(game)
  app.stage.addChild(scene.ground)
  const camera = new Camera(app.screen, game.arena.size, game.arena.start)
  camera.fitArena()
  const panel = new Panel(game)
  const { gl } = app.renderer as WebGLRenderer

  function step(): void {
    runAutopilot(game)
    game.step()
  }

  while (game.frames < unseenFrames) step()
  const frames: Frame[] = []
  while (frames.length < drawnFrames) {
    frames.push({
      simulation: msOf(step),
      views: msOf(() => scene.update(camera, undefined, false)),
      pixi: msOf(() => app.render()),
      panel: msOf(() => panel.update(false)) / FRAMES_PER_PANEL,
    })
    // Reading waits for the picture. Where that is made in software, it would otherwise slow the next frame's JavaScript.
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4))
    await new Promise(requestAnimationFrame)
  }
  return frames
}
