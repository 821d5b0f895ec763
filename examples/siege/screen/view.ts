import { addComponent, hasComponent, query, removeComponent } from 'bitecs'
import { createRenderSystem, createSprite } from 'hordetree/pixi'
import { Assets, CanvasSource, Graphics, Rectangle, Sprite, Texture, type Container } from 'pixi.js'
import { BANNER, type Game } from '../game/game.ts'
import type { TiledMap } from '../game/level.ts'
import { CAPACITY, kindOf, Pose, WALL } from '../game/world.ts'
import tilesUrl from '../level/tiles.png'
import spritesUrl from './sprites.png'

/** The sheet has a row for each kind, with the four poses of one team and then those of the other. */
const SHEET = { cell: 128, columns: 8, poses: 4 }
const LOOKS = {
  footman: { row: 0, size: 43 },
  archer: { row: 1, size: 43 },
  brute: { row: 2, size: 100 },
  wall: { row: 3, size: 96 },
  arrow: { row: 4, size: 42 },
}
const [RED, BLUE] = [0xe2483a, 0x4a8cf0]

/** The map's tile layers never change, so they are drawn once, into one picture. */
async function drawGround({ width, height, tilewidth: side, layers }: TiledMap): Promise<Sprite> {
  const tiles = Object.assign(new Image(), { src: tilesUrl })
  await tiles.decode()
  const canvas = Object.assign(document.createElement('canvas'), { width: width * side, height: height * side })
  const pen = canvas.getContext('2d')!
  const corner = (index: number, columns: number) =>
    [(index % columns) * side, Math.floor(index / columns) * side] as const
  for (const { data = [] } of layers)
    for (const [cell, tile] of data.entries())
      if (tile)
        pen.drawImage(tiles, ...corner(tile - 1, tiles.width / side), side, side, ...corner(cell, width), side, side)
  return new Sprite(new Texture({ source: new CanvasSource({ resource: canvas, autoGenerateMipmaps: true }) }))
}

async function loadFrames(): Promise<Texture[]> {
  const { cell, columns } = SHEET
  const { source } = await Assets.load<Texture>({ src: spritesUrl, data: { autoGenerateMipmaps: true } })
  return Array.from({ length: (columns * source.height) / cell }, (_, index) => {
    const frame = new Rectangle((index % columns) * cell, Math.floor(index / columns) * cell, cell, cell)
    return new Texture({ source, frame })
  })
}

function drawFlag(color: number): Graphics {
  const flag = new Graphics().ellipse(0, 0, 14, 7).fill({ color: 0, alpha: 0.4 })
  flag.poly([0, -96, 66, -96, 50, -76, 66, -56, 0, -56]).fill(color).stroke({ color: 0xffe9a8, width: 4 })
  return flag.rect(-3, -102, 6, 102).fill(0x3a2815).circle(0, -104, 6).fill(0xffd45e)
}

/** Returns the function that draws a frame. */
export async function createView(parent: Container, { world, banner, goal }: Game, map: TiledMap): Promise<() => void> {
  const { Thing, Health, Position: position, navigation } = world
  const [ground, texture] = await Promise.all([drawGround(map), loadFrames()])
  const ring = new Graphics()
    .circle(banner.x, banner.y, BANNER.radius)
    .stroke({ color: 0xffd45e, width: 5, alpha: 0.8 })
  parent.addChild(ground, ring)

  // One batch for each height, from the lowest.
  const [fallen, standing, flying] = [createSprite(CAPACITY), createSprite(CAPACITY), createSprite(CAPACITY)]
  const frame = new Uint8Array(CAPACITY)
  const batches = [fallen, standing, flying].map((sprite) =>
    createRenderSystem({ sprite, position, rotation: navigation.heading, texture, frame, parent }),
  )
  const [goalFlag, bannerFlag] = [parent.addChild(drawFlag(RED)), parent.addChild(drawFlag(BLUE))]
  bannerFlag.position = banner

  return () => {
    for (const eid of query(world, [Thing])) {
      const kind = kindOf(world, eid)
      const isFallen = Thing.pose[eid] === Pose.Fallen
      const sprite = isFallen ? fallen : kind === 'arrow' ? flying : standing
      if (!hasComponent(world, eid, sprite)) {
        // After a rewind, the entity may be another thing than it was.
        removeComponent(world, eid, fallen, standing, flying)
        addComponent(world, eid, sprite)
      }
      // In place of poses, a wall has cracks.
      const pose = kind === 'wall' && !isFallen ? Math.ceil(2 - (2 * Health[eid]) / WALL.health) : Thing.pose[eid]
      frame[eid] = LOOKS[kind].row * SHEET.columns + Thing.team[eid] * SHEET.poses + pose
      sprite.size[eid] = LOOKS[kind].size
    }
    for (const batch of batches) batch(world)
    goalFlag.position = goal.get()
  }
}
