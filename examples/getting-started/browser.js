import { addBehavior, createBehaviorSystem, linkTree } from 'hordetree'
import { movementSystem, Position, spawn, world } from './game.js'
import { nodes } from './nodes.js'
import wolfProgram from './wolf.tree.json?program'

const tree = linkTree(wolfProgram, { nodes })
const behaviorSystem = createBehaviorSystem(world)

const player = spawn(25, 10)
const wolf = spawn(5, 10)
addBehavior(world, wolf, tree, { values: { prey: player } })

const PIXELS = 20 // to a metre
const canvas = document.querySelector('canvas')
const pen = canvas.getContext('2d')
canvas.onpointermove = ({ offsetX, offsetY }) => {
  Position.x[player] = offsetX / PIXELS
  Position.y[player] = offsetY / PIXELS
}

let before
requestAnimationFrame(function frame(now) {
  const dt = Math.min((now - (before ?? now)) / 1000, 0.1) // in seconds, and with no leap after a hidden tab
  before = now
  behaviorSystem(world, dt)
  movementSystem(world, dt)
  pen.reset()
  pen.fillText('you', Position.x[player] * PIXELS, Position.y[player] * PIXELS)
  pen.fillText('WOLF', Position.x[wolf] * PIXELS, Position.y[wolf] * PIXELS)
  requestAnimationFrame(frame)
})
