import { addComponent, observe, onAdd, query } from 'bitecs'
import { createRenderSystem, createSprite } from 'hordetree/pixi'
import { Texture, type Container } from 'pixi.js'
import { ACTIVITIES, type GameWorld } from '../game/world.ts'
import { ACTIVITY_COLOURS } from './palette.ts'

const TINTS = ACTIVITIES.map((activity) => ACTIVITY_COLOURS[activity])
const ARROW_METRES = 1.25
/** From far away an arrow is drawn larger than life, so that it never vanishes. */
const LEAST_PIXELS = 6

function arrowTexture(): Texture {
  const canvas = Object.assign(document.createElement('canvas'), { width: 64, height: 64 })
  const pen = canvas.getContext('2d')!
  const arrow = new Path2D('M57 32 L11 52 L21 32 L11 12 Z')
  Object.assign(pen, { fillStyle: 'white', strokeStyle: 'white', lineJoin: 'round', lineWidth: 6 })
  pen.fill(arrow)
  pen.stroke(arrow)
  return Texture.from({ resource: canvas, autoGenerateMipmaps: true })
}

/** Returns a function that draws each enemy in the colour of its activity, swelling as it winds up a blow. */
export function createHordeView(world: GameWorld, parent: Container): (pixelsPerMetre: number) => void {
  const { Enemy, Position } = world
  const sprite = createSprite(Position.x.length)
  const position = { x: Position.x, y: Position.z }
  const renderSystem = createRenderSystem({
    sprite,
    position,
    rotation: world.navigation.heading,
    texture: arrowTexture(),
    parent,
  })
  for (const eid of query(world, [Enemy])) addComponent(world, eid, sprite)
  observe(world, onAdd(Enemy), (eid: number) => addComponent(world, eid, sprite))

  return (pixelsPerMetre) => {
    const size = Math.max(ARROW_METRES, LEAST_PIXELS / pixelsPerMetre)
    for (const eid of query(world, [Enemy])) {
      sprite.tint[eid] = TINTS[Enemy.activity[eid]]
      sprite.size[eid] = size * (1 + 0.5 * Enemy.windUp[eid] ** 2)
    }
    renderSystem(world)
  }
}
