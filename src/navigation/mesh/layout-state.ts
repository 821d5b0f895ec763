import type { UpAxis } from '../base/spot.ts'
import { endsOf, type Link } from './links.ts'
import { boxOf, type Obstacle } from './obstacle.ts'

/** What the game has done to a mesh, as JSON. */
export interface LayoutState {
  /** The ground's fingerprint. */
  ground: number
  nextId: number
  /** Only while a batch is open. */
  batch?: number
  obstacles: [id: number, batch: number, obstacle: Obstacle][]
  links: [id: number, link: Link][]
}

const isSameList = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a === b || (a.length === b.length && (a.length === 0 || JSON.stringify(a) === JSON.stringify(b)))

export const isSameState = (a: LayoutState, b: LayoutState): boolean =>
  a.nextId === b.nextId && a.batch === b.batch && isSameList(a.obstacles, b.obstacles) && isSameList(a.links, b.links)

/** Throws unless a layout can be made from it. */
export function checkState(state: LayoutState | undefined, up: UpAxis): void {
  const isList = (list: unknown): boolean => Array.isArray(list) && list.every(Array.isArray)
  if (!state || !isList(state.obstacles) || !isList(state.links))
    throw new TypeError('It has no lists of obstacles and links.')
  const { nextId, batch = nextId, obstacles, links } = state
  const ids = [...obstacles, ...links].map(([id]) => id)
  const counts = [nextId, batch, ...ids, ...obstacles.map(([, itsBatch]) => itsBatch)]
  if (!counts.every(Number.isInteger) || new Set(ids).size < ids.length || ids.some((id) => id < 1 || id >= nextId))
    throw new RangeError('Its obstacles and links are wrongly numbered.')
  for (const [, , obstacle] of obstacles) boxOf(obstacle, up)
  for (const [, link] of links) endsOf(link, up)
}
