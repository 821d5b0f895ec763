import * as bitecs from 'bitecs'
import { createRenderSystem, createSprite } from 'hordetree/pixi'
import * as pixi from 'pixi.js'

const SIDE = 200
const NAMES = { '0,0,0': '.', '255,255,255': 'W', '255,0,0': 'R', '0,255,0': 'G', '0,0,255': 'B' }

const app = new pixi.Application()
const renderer = JSON.parse(new URLSearchParams(location.search).get('renderer'))
await app.init({ width: SIDE, height: SIDE, background: 0, autoStart: false, ...renderer })
app.renderer.gpu?.device.addEventListener('uncapturederror', ({ error }) => console.error(error.message))

/** Four squares of 16 in a row: white, red, green and blue. */
const canvas = Object.assign(document.createElement('canvas'), { width: 64, height: 16 })
for (const [at, fillStyle] of ['#fff', '#f00', '#0f0', '#00f'].entries())
  Object.assign(canvas.getContext('2d'), { fillStyle }).fillRect(16 * at, 0, 16, 16)
const source = new pixi.CanvasSource({ resource: canvas, scaleMode: 'nearest' })
const part = (first, squares = 1, options = {}) =>
  new pixi.Texture({ source, frame: new pixi.Rectangle(16 * first, 0, 16 * squares, 16), ...options })

function scene(texture = part(0), capacity = 16) {
  const [world, sprite, parent] = [bitecs.createWorld(), createSprite(capacity), new pixi.Container()]
  const [x, y, rotation, frame] = [0, 1, 2, 3].map(() => new Float32Array(capacity))
  const system = createRenderSystem({ sprite, position: { x, y }, rotation, texture, frame, parent })
  const columns = { x, y, rotation, frame, ...sprite }
  app.stage.addChild(parent)
  function add(values) {
    const eid = bitecs.addEntity(world, sprite)
    for (const [name, value] of Object.entries({ size: 20, ...values })) columns[name][eid] = value
    return eid
  }
  const remove = (eid) => bitecs.removeEntity(world, eid)
  function look(...points) {
    system(world)
    app.render()
    return coloursIn(app.canvas, points)
  }
  return { parent, columns, add, remove, look, update: () => system(world) }
}

/** Each is a letter if it has one, or else red, green and blue. */
function coloursIn(picture, points) {
  const pen = new OffscreenCanvas(SIDE, SIDE).getContext('2d', { willReadFrequently: true })
  pen.drawImage(picture, 0, 0)
  return points.map(([x, y]) => [...pen.getImageData(x, y, 1, 1).data].slice(0, 3)).map((rgb) => NAMES[rgb] ?? rgb)
}

function clearStage() {
  for (const child of app.stage.removeChildren()) child.destroy({ children: true })
}

Object.assign(globalThis, { pixi, app, part, scene, coloursIn, clearStage })
