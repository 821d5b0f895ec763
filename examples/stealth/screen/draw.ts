import { hasComponent, query } from 'bitecs'
import { getActivePath, type Vec3 } from 'hordetree'
import { WALL_MARGIN } from '../game/game.ts'
import { at, DOOR, EXIT, FLOOR, WALLS } from '../game/level.ts'
import { RIPPLE_SECONDS } from '../game/noises.ts'
import { CLATTER_RADIUS, landingPlace } from '../game/stones.ts'
import { ahead, placeOf, type World } from '../game/world.ts'
import type { Pen } from './pen.ts'

const MOOD_COLOURS = { calm: '#b9d4f0', curious: '#ffc44d', alarmed: '#ff5a5a' }
const ITEM_COLOURS = { key: '#ffd75e', gem: '#f08cff', fuse: '#5ee6ff', stone: '#c9ced6' }
const THIEF_COLOUR = '#6ef0a5'
const RAYS = 80

/** Kept for the frame in which a tree has ended, and nothing runs. */
const captions: string[] = []

const above = ({ x, y }: Vec3): Vec3 => at(x, y - 0.8)

/** The furthest point along a ray that is in sight, found by halving. */
function lastInSight({ navigation }: World, eye: Vec3, angle: number, range: number): Vec3 {
  let reach = 0
  for (let stride = range; stride > range / 200 && reach < range; stride /= 2)
    if (navigation.navMesh.isInSight(eye, ahead(eye, angle, reach + stride))) reach += stride
  return ahead(eye, angle, reach)
}

function drawCone(pen: Pen, world: World, eid: number): void {
  const { Watcher, navigation } = world
  const eye = placeOf(world, eid)
  const rim = Array.from({ length: RAYS + 1 }, (_, ray) => {
    const angle = navigation.heading[eid] + (ray / RAYS - 0.5) * Watcher.fieldOfView[eid]
    return lastInSight(world, eye, angle, Watcher.range[eid])
  })
  pen.polygon([eye, ...rim], `${MOOD_COLOURS[Watcher.mood[eid]]}38`)
}

function drawFigure(pen: Pen, world: World, eid: number, colour: string, radius: number): void {
  const place = placeOf(world, eid)
  pen.circle(place, radius, colour)
  pen.circle(ahead(place, world.navigation.heading[eid], radius / 2), radius / 3, '#10141c')
}

function drawWatcher(pen: Pen, world: World, eid: number): void {
  const place = placeOf(world, eid)
  const colour = MOOD_COLOURS[world.Watcher.mood[eid]]
  const isCamera = hasComponent(world, eid, world.Camera)
  if (isCamera) pen.boxes([{ ...place, width: 0, height: 0 }], '#66728c', 0.32)
  drawFigure(pen, world, eid, colour, isCamera ? 0.24 : 0.38)
  pen.circle(place, 0.54, colour, 0.1, world.Watcher.suspicion[eid])
  // The caption is the label of a running node, straight from the tree file.
  captions[eid] = getActivePath(world, eid).findLast((node) => node.label)?.label ?? captions[eid] ?? ''
  if (world.Watcher.mood[eid] !== 'calm') pen.text(above(place), captions[eid], colour)
}

function drawPickup(pen: Pen, world: World, eid: number): void {
  const place = placeOf(world, eid)
  const item = world.Pickup.item[eid]
  if (item === 'stone') return pen.circle(place, 0.14, ITEM_COLOURS.stone)
  const corners = [0, 1, 2, 3].map((corner) => ahead(place, (corner * Math.PI) / 2, 0.36))
  pen.polygon(corners, ITEM_COLOURS[item])
  pen.text(above(place), item, ITEM_COLOURS[item])
}

export function draw(pen: Pen, world: World, aim: Vec3 | undefined): void {
  const { Watcher, Pickup, Flight, Ripple } = world
  pen.boxes([FLOOR], world.sirens > 0 ? '#34161d' : '#171d29')
  for (const eid of query(world, [Watcher])) drawCone(pen, world, eid)
  if (world.door !== undefined) pen.boxes([DOOR], '#a8842c', WALL_MARGIN / 2)
  pen.boxes(WALLS, '#2a3347', WALL_MARGIN)
  pen.boxes(WALLS, '#3b4762')
  pen.circle(EXIT, 0.5, THIEF_COLOUR, 0.08)
  pen.text(above(EXIT), 'exit', THIEF_COLOUR)

  for (const eid of query(world, [Pickup])) drawPickup(pen, world, eid)
  for (const eid of query(world, [Flight])) pen.circle(placeOf(world, eid), 0.18, ITEM_COLOURS.stone)
  for (const eid of query(world, [Ripple])) {
    const share = Ripple.age[eid] / RIPPLE_SECONDS
    pen.circle(
      placeOf(world, eid),
      Ripple.radius[eid] * Math.sqrt(share),
      `rgb(255 255 255 / ${0.7 - 0.6 * share})`,
      0.06,
    )
  }
  if (aim && world.bag.stone > 0) {
    const landing = landingPlace(world, aim)
    pen.circle(landing, 0.2, '#ffffff90', 0.05)
    pen.circle(landing, CLATTER_RADIUS, '#ffffff20', 0.04)
  }
  for (const eid of query(world, [Watcher])) drawWatcher(pen, world, eid)
  drawFigure(pen, world, world.thief, THIEF_COLOUR, 0.32)
}
