import type { BoxIndex } from '../shapes/box-index.ts'
import { boxAround, grown, longerSideOf, sidesOfHalves } from '../shapes/box.ts'
import { keepClear, NARROWEST_OPENING, type Solid } from '../shapes/clearance.ts'
import { divide, type Outline } from '../shapes/outline.ts'
import type { Piece } from '../shapes/pieces.ts'
import type { Ground } from './ground.ts'
import { reachesCell, type Hole } from './obstacle.ts'
import type { Sheet } from './sheets.ts'
import type { Plot } from './terrain.ts'

/** A level's current tiles and obstacles. */
export interface Site {
  readonly tiles: Uint8Array
  readonly holes: BoxIndex<Hole>
}

/**
 * A plot with more shapes than this is halved, since cutting costs the square of their number, and a change recuts a
 * whole plot.
 */
const MOST_SHAPES = 20
/**
 * In thirds of the margin, which are about the sheet's radius. A plot no longer than this gains nothing by being
 * halved.
 */
const LEAST_TO_HALVE = 8

/** How far a shape can be from a plot and still affect it, by cutting it or by facing a shape that does. */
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

/**
 * Returns the pieces of a cell or of a part of one, or else its two halves. The result depends only on the shapes now
 * within the margin.
 */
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
