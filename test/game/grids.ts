import { removeEntity } from 'bitecs'
import { navMeshFromGrid } from 'hordetree/navigation'
import { level } from './levels.ts'

const AREAS = { '.': 'floor', '#': 'wall', m: 'mud', '~': 'water', '=': 'road' }

/** A grid from a picture of it, with a letter of `AREAS` for each tile. */
export function gridOf(picture, tileSize = 1) {
  const rows = picture.trim().split(/\s+/)
  const tiles = [...rows.join('')].map((letter) => Object.keys(AREAS).indexOf(letter))
  return { width: rows[0].length, height: rows.length, tileSize, tiles, areas: Object.values(AREAS) }
}

/** `letterAt` takes a column and a row. */
export const drawn = (width, height, letterAt) =>
  Array.from({ length: height }, (_, row) =>
    Array.from({ length: width }, (_, column) => letterAt(column, row)).join(''),
  ).join('\n')

/** Lanes one tile wide, joined at alternate ends, from the top left corner down. */
export const serpentine = (width, height) =>
  drawn(width, height, (column, row) => (row % 2 === 0 || column === (row % 4 === 1 ? width - 1 : 0) ? '.' : '#'))

export const xy = (x, y) => ({ x, y })

export const tiled = (picture, options, more) =>
  level(navMeshFromGrid(gridOf(picture, more?.tileSize), options), { flat: true, ...more })

export const distanceToBox = ({ x, y }, box) =>
  Math.hypot(Math.max(box.x - x, 0, x - box.x - box.width), Math.max(box.y - y, 0, y - box.y - box.height))

export function wallsOf({ width, tileSize, tiles, areas }) {
  const boxAt = (at) => ({
    x: (at % width) * tileSize,
    y: Math.floor(at / width) * tileSize,
    width: tileSize,
    height: tileSize,
  })
  return [...tiles.keys()].filter((at) => areas[tiles[at]] === 'wall').map(boxAt)
}

/** Walks one navigator, and gives its state, the length of its way, and the seconds that it spent in each area. */
export function trip(scene, from, to, options) {
  const eid = scene.walker(from, to, { stopDistance: 0.1, ...options })
  const points = [from]
  const seconds = {}
  scene.settle([eid], () => {
    points.push(scene.pointOf(eid))
    const area = scene.navMesh.areaAt({ z: 0, ...points.at(-1) })
    seconds[area] = (seconds[area] ?? 0) + 1 / 60
  })
  const length = points.slice(1).reduce((sum, { x, y }, at) => sum + Math.hypot(x - points[at].x, y - points[at].y), 0)
  const state = scene.stateOf(eid)
  removeEntity(scene.world, eid)
  return { state, length, seconds, points }
}
