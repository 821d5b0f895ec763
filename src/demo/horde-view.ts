import { addComponent, hasComponent, observe, onAdd, query, removeComponent } from 'bitecs'
import { createRenderSystem, createSprite } from 'hordetree/pixi'
import { Texture, type Container } from 'pixi.js'
import { ACTIVITIES, KINDS, type GameWorld } from '../game/world.ts'
import { ACTIVITY_COLOURS, KIND_SHAPES } from './palette.ts'

const TINTS = ACTIVITIES.map((activity) => ACTIVITY_COLOURS[activity])
const METRES = KINDS.map((kind) => KIND_SHAPES[kind].metres)
/** From further away than this, in pixels for each metre, enemies are drawn larger than life so that they never vanish. */
const LEAST_SCALE = 5

function textureOf(path: string): Texture {
  const canvas = Object.assign(document.createElement('canvas'), { width: 64, height: 64 })
  const pen = canvas.getContext('2d')!
  Object.assign(pen, { fillStyle: 'white', strokeStyle: 'white', lineJoin: 'round', lineWidth: 6 })
  pen.fill(new Path2D(path))
  pen.stroke(new Path2D(path))
  return Texture.from({ resource: canvas, autoGenerateMipmaps: true })
}

export interface HordeView {
  /** Each enemy in its kind's shape and its activity's colour, swelling as it winds up. */
  draw(pixelsPerMetre: number): void
  /** After a load, an entity that has stayed may be of another kind, or be the player. */
  matchSprites(): void
}

export function createHordeView(world: GameWorld, parent: Container): HordeView {
  const { Enemy, Position } = world
  const position = { x: Position.x, y: Position.z }
  const { tint, size } = createSprite(Position.x.length)
  // A component for each kind, all on the same arrays.
  const sprites = KINDS.map(() => ({ tint, size }))
  const renderSystems = KINDS.map((kind, index) =>
    createRenderSystem({
      sprite: sprites[index],
      position,
      rotation: world.navigation.heading,
      texture: textureOf(KIND_SHAPES[kind].path),
      parent,
    }),
  )
  const addSprite = (eid: number): boolean => addComponent(world, eid, sprites[Enemy.kind[eid]])
  observe(world, onAdd(Enemy), addSprite)

  function matchSprites(): void {
    for (const [kind, sprite] of sprites.entries())
      for (const eid of Array.from(query(world, [sprite])))
        if (Enemy.kind[eid] !== kind || !hasComponent(world, eid, Enemy)) removeComponent(world, eid, sprite)
    for (const eid of query(world, [Enemy])) addSprite(eid)
  }

  function draw(pixelsPerMetre: number): void {
    const magnification = Math.max(1, LEAST_SCALE / pixelsPerMetre)
    const { kind, activity, windUp } = Enemy
    // Nearly every id is an enemy's, and the rest are not drawn.
    for (let eid = 0; eid < size.length; eid++) {
      tint[eid] = TINTS[activity[eid]]
      size[eid] = METRES[kind[eid]] * magnification * (1 + 0.5 * windUp[eid] * windUp[eid])
    }
    for (const renderSystem of renderSystems) renderSystem(world)
  }

  matchSprites()
  return { draw, matchSprites }
}
