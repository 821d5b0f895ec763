import { indexOfArea } from './areas.ts'
import type { Ground } from './ground.ts'
import { endsOf, type Link } from './links.ts'
import { holeOf, type Obstacle } from './obstacle.ts'
import { cellOfTile } from './tile-grid.ts'
import { gridWith, type TileEdit } from './tiles.ts'

export type ObstacleEntry = readonly [id: number, batch: number, obstacle: Obstacle]
export type LinkEntry = readonly [id: number, link: Link]

/** The game's changes to a mesh, as JSON. An entry never changes, so a layout's states share their entries. */
export interface LayoutState {
  /** The ground's fingerprint. */
  ground: number
  nextId: number
  /** Only while a batch is open. */
  batch?: number
  obstacles: readonly ObstacleEntry[]
  links: readonly LinkEntry[]
  /** A list for each cell that has changed tiles. Left out if there are none. */
  tiles?: readonly (readonly TileEdit[])[]
}

export const isSameEntry = (a: unknown, b: unknown): boolean => a === b || JSON.stringify(a) === JSON.stringify(b)

const isSameList = (a: readonly unknown[] = [], b: readonly unknown[] = []): boolean =>
  a === b || (a.length === b.length && a.every((entry, at) => isSameEntry(entry, b[at])))

export const isSameState = (a: LayoutState, b: LayoutState): boolean =>
  a.nextId === b.nextId &&
  a.batch === b.batch &&
  isSameList(a.obstacles, b.obstacles) &&
  isSameList(a.links, b.links) &&
  isSameList(a.tiles, b.tiles)

/** The states that need no check, keyed by their lists of obstacles, with the ground that each fits. */
const SOUND = new WeakMap<object, Ground>()

export function trust(state: LayoutState, ground: Ground): LayoutState {
  SOUND.set(state.obstacles, ground)
  return state
}

function checkTiles(lists: readonly (readonly TileEdit[])[], ground: Ground): void {
  const cells = lists.map((edits) => {
    const all = edits.map(([column, row, area, batch]) => {
      indexOfArea(ground.blueprint.areas, area)
      return Number.isInteger(batch) ? cellOfTile(gridWith(ground, column, row), column, row) : NaN
    })
    return all.every((cell) => cell === all[0]) ? all[0] : undefined
  })
  if (cells.includes(undefined) || new Set(cells).size < cells.length)
    throw new RangeError('Its tiles are wrongly listed.')
}

/** Throws unless a layout can be made from the state. */
export function checkState(state: LayoutState | undefined, ground: Ground): void {
  if (state && SOUND.get(state.obstacles) === ground) return
  const isList = (list: unknown): boolean => Array.isArray(list) && list.every(Array.isArray)
  if (!state || !isList(state.obstacles) || !isList(state.links) || !isList(state.tiles ?? []))
    throw new TypeError('It has no lists of obstacles and links.')
  const { nextId, batch = nextId, obstacles, links, tiles = [] } = state
  const ids = [...obstacles, ...links].map(([id]) => id)
  const counts = [nextId, batch, ...ids, ...obstacles.map(([, itsBatch]) => itsBatch)]
  if (!counts.every(Number.isInteger) || new Set(ids).size < ids.length || ids.some((id) => id < 1 || id >= nextId))
    throw new RangeError('Its obstacles and links are wrongly numbered.')
  for (const [id, itsBatch, obstacle] of obstacles) holeOf(obstacle, ground, id, itsBatch)
  for (const [, link] of links) endsOf(link, ground)
  checkTiles(tiles, ground)
}
