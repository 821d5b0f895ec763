import type { BoxIndex } from '../shapes/box-index.ts'
import { boxAround, grown, longerSideOf, sidesOfHalves } from '../shapes/box.ts'
import { keepClear, NARROWEST_OPENING, type Solid } from '../shapes/clearance.ts'
import { divide, type Outline } from '../shapes/outline.ts'
import type { Piece } from '../shapes/pieces.ts'
import type { Ground } from './ground.ts'
import { reachesCell, type Hole } from './obstacle.ts'
import type { Sheet } from './sheets.ts'
import type { Plot } from './terrain.ts'

/** What a game has made of its level. */
export interface Site {
  readonly tiles: Uint8Array
  readonly holes: BoxIndex<Hole>
}

/** A plot with more shapes than this is halved, since cutting costs their square, and a change costs a whole plot. */
const MOST_SHAPES = 20
/** In the sheet's radii, or so many openings: one that is no longer than this gains nothing by it. */
const LEAST_TO_HALVE = 8

/** How far a shape can be from a plot, and still cut it or face one that does. */
export const marginOf = ({ radius }: Sheet, { tolerance }: Ground): number => 3 * radius + NARROWEST_OPENING * tolerance

function holesOver({ ground, sheet, cell, window }: Plot, { holes }: Site, most: number): Solid[] {
  const isOnStorey = (hole: Hole): boolean =>
    reachesCell(hole, ground, cell, sheet.radius) ?? reachesCell(hole, ground, cell, marginOf(sheet, ground)) ?? false
  return holes
    .near(window, most, isOnStorey)
    .sort((a, b) => a.id - b.id)
    .map(({ id, corners, box, breakCost }) => ({
      corners,
      box,
      kept: 0,
      breakable: sheet.breaks && breakCost < Infinity ? id : undefined,
    }))
}

/** The pieces of a cell or of a part of one, or else its two halves. Either depends only on what is within the margin now. */
export function cutPlot(
  ground: Ground,
  site: Site,
  sheet: Sheet,
  cell: number,
  corners: Outline,
): { pieces: Piece[] } | { halves: Outline[] } {
  const { terrain, tolerance } = ground
  const box = boxAround(corners)
  const margin = marginOf(sheet, ground)
  const plot = { ground, sheet, tiles: site.tiles, cell, corners, window: grown(box, margin) }
  const most = longerSideOf(box) > (LEAST_TO_HALVE * margin) / 3 ? MOST_SHAPES : Infinity
  const holes = holesOver(plot, site, most)
  const pieces = holes.length === 0 && corners === terrain.cells[cell].corners && terrain.cutQuickly(plot)
  if (pieces) return { pieces }
  const sketch = holes.length > most ? undefined : terrain.sketch(plot, most - holes.length)
  if (sketch) return { pieces: keepClear(sketch.floor, [...sketch.solids, ...holes], sheet.radius, tolerance) }
  return { halves: sidesOfHalves(box).map((half) => divide(corners, half, tolerance)!) }
}
