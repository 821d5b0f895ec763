import { connectEditor } from 'hordetree/debug'
import { createGame } from './game/game.ts'
import { draw } from './screen/draw.ts'
import { listen, placeAt } from './screen/input.ts'
import { createPen } from './screen/pen.ts'
import { showStatus } from './screen/status.ts'
import camera from './trees/camera.tree.json'
import guard from './trees/guard.tree.json'
import search from './trees/search.tree.json'

/** A hidden tab gets no frames, and must not catch up in one leap. */
const LONGEST_STEP = 0.1

const canvas = document.querySelector('canvas')!
const pen = createPen(canvas)
const game = createGame({ guard, camera, search })
const input = listen(canvas, game)
if (import.meta.env.DEV) connectEditor(game.world, { picking: { canvas, pointAt: (x, y) => placeAt(canvas, x, y) } })
let before: number | undefined

requestAnimationFrame(function frame(now) {
  game.step(input.controls(), Math.min(LONGEST_STEP, (now - (before ?? now)) / 1000))
  before = now
  draw(pen, game.world, input.aim)
  showStatus(game.world)
  requestAnimationFrame(frame)
})
