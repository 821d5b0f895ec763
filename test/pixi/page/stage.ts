import * as bitecs from 'bitecs'
import * as hordetree from 'hordetree'
import * as navigation from 'hordetree/navigation'
import { createNavigationView } from 'hordetree/pixi'
import { Application, Container } from 'pixi.js'
import { showNavigation } from '../../../examples/navigation-view.ts'

const SIDE = 400

const app = new Application()
await app.init({ width: SIDE, height: SIDE, background: 0, autoStart: false })
document.body.append(app.canvas)

function worldOn(navMesh) {
  const position = { x: new Float32Array(100), y: new Float32Array(100), z: new Float32Array(100) }
  const world = bitecs.createWorld({ position, navigation: navigation.createNavigation({ navMesh, position }) })
  const system = navigation.createNavigationSystem(world)
  function spawn(point, options) {
    const eid = bitecs.addEntity(world)
    for (const axis in point) position[axis][eid] = point[axis]
    navigation.addNavigator(world, eid, options)
    return eid
  }
  return { world, spawn, step: () => system(world, 1 / 60) }
}

/** Renders, and returns a function that gives a pixel as [red, green, blue]. */
function shoot() {
  app.render()
  const pen = new OffscreenCanvas(SIDE, SIDE).getContext('2d')
  pen.drawImage(app.canvas, 0, 0)
  const { data } = pen.getImageData(0, 0, SIDE, SIDE)
  return (x, y) => Array.from(data.subarray(4 * (y * SIDE + x), 4 * (y * SIDE + x) + 3))
}

function clearStage() {
  app.stage.destroy({ children: true })
  app.stage = new Container()
}

Object.assign(globalThis, bitecs, hordetree, navigation, { Container, createNavigationView, showNavigation })
Object.assign(globalThis, { app, worldOn, shoot, clearStage })
