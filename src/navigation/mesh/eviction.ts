import { NO_POLYGON, Spot } from '../base/spot.ts'
import { boxAround, cornersOf, grown, type Box } from '../shapes/box.ts'
import { enters, sidesOf, widened, type Sides } from '../shapes/outline.ts'
import { WALL } from './areas.ts'
import type { FlatTerrain } from './flat-terrain.ts'
import type { Ground } from './ground.ts'
import type { Layout } from './layout.ts'
import type { Locator } from './locator.ts'
import { isAtHeightOf } from './obstacle.ts'
import { OPEN_SHEET } from './sheets.ts'
import { areaOfTile, boxOfTiles, oneTile, tilesUnder, type TileGrid } from './tile-grid.ts'

/** In agent radii. A shape that is widened by this, with square corners, still has no part of the mesh in it. */
const CORE = 0.69

/**
 * The original floor under any obstacles and wall tiles, as a graph of places. A straight line from a place may lead
 * out onto the mesh.
 */
interface Underfloor {
  /** Each place's `polygon` identifies it. */
  placesNextTo(place: Spot): Spot[]
  reachOf(place: Spot): number
  isClear(place: Spot, to: Spot): boolean
}

function pristineFloor({ surface, agentHeight }: Ground): Underfloor {
  const { polygons } = surface
  return {
    placesNextTo: (place) =>
      polygons.neighboursOf(place.polygon).map((polygon) => {
        const next = new Spot()
        surface.nearestOn(polygon, place, next)
        return next
      }),
    reachOf: ({ polygon }) =>
      polygons.mostU[polygon] - polygons.leastU[polygon] + polygons.mostV[polygon] - polygons.leastV[polygon],
    isClear(place, to) {
      const end = new Spot().copy(to)
      end.polygon = surface.trace(place, end)
      if (end.polygon !== NO_POLYGON) surface.dropToFloor(end)
      return end.polygon !== NO_POLYGON && Math.abs(end.height - to.height) < agentHeight / 2
    },
  }
}

/** Every tile is a place. Wall tiles are handled as barriers instead, since they can change. */
function tiledFloor(grid: TileGrid): Underfloor {
  const centreOf = (column: number, row: number): Spot[] => {
    if (column < 0 || row < 0 || column >= grid.width || row >= grid.height) return []
    const [u, v] = [grid.originU + (column + 0.5) * grid.tileU, grid.originV + (row + 0.5) * grid.tileV]
    return [Object.assign(new Spot(), { u, v, height: 0, polygon: row * grid.width + column })]
  }
  return {
    placesNextTo({ u, v }) {
      const { column, row } = tilesUnder(grid, boxAround([u, v]))
      return [0, -1, 1].flatMap((step) => [...centreOf(column + step, row), ...centreOf(column, row + step)])
    },
    reachOf: () => grid.tileU + grid.tileV,
    isClear: () => true,
  }
}

function barriersIn(box: Box, spot: Spot, { ground, holeIndex, tiles }: Layout): { sides: Sides; batch: number }[] {
  const { tileGrid: grid, agentRadius } = ground
  const near = grown(box, agentRadius)
  const barriers: { sides: Sides; batch: number }[] = holeIndex.near(near).filter((hole) => isAtHeightOf(hole, spot))
  if (grid) {
    const range = tilesUnder(grid, near)
    for (let row = range.row; row < range.endRow; row++) {
      for (let column = range.column; column < range.endColumn; column++) {
        if (areaOfTile(grid, tiles.areas, column, row) !== WALL) continue
        barriers.push({
          sides: sidesOf(cornersOf(boxOfTiles(grid, oneTile(column, row)))),
          batch: tiles.batchOf(column, row),
        })
      }
    }
    for (const sides of (ground.terrain as FlatTerrain).wallsIn(near)) barriers.push({ sides, batch: 0 })
  }
  return barriers.map(({ sides, batch }) => ({ sides: widened(sides, CORE * agentRadius), batch }))
}

/**
 * Moves a spot out of the obstacles and wall tiles that cover it, to the nearest place on the open sheet that it could
 * have walked to before they were added. So it passes no wall and no older obstacle. False if there is no such place.
 * Unless the level has tiles, the spot must be on the pristine ground.
 */
export function evict(spot: Spot, layout: Layout, locator: Locator): boolean {
  const { ground } = layout
  const floor = ground.tileGrid ? tiledFloor(ground.tileGrid) : pristineFloor(ground)
  const crossed = (from: Spot, to: Spot): number[] =>
    barriersIn(boxAround([from.u, from.v, to.u, to.v]), from, layout)
      .filter(({ sides }) => enters(sides, from, to, 0))
      .map(({ batch }) => batch)
  const firstBatch = Math.min(...crossed(spot, spot))
  const isOpen = (from: Spot, to: Spot): boolean => crossed(from, to).every((batch) => batch >= firstBatch)

  // A spot that is deep inside one of the level's original walls counts as off the mesh.
  const best = { spot: undefined as Spot | undefined, cost: firstBatch === 0 ? ground.snapRadius : Infinity }
  const seen = new Set([spot.polygon])
  const open = [{ place: new Spot().copy(spot), cost: 0 }]
  for (let entry = open.pop(); entry && entry.cost < best.cost; entry = open.pop()) {
    const { place, cost } = entry
    const exit = new Spot().copy(place)
    const accepts = (to: Spot): boolean => floor.isClear(place, to) && isOpen(place, to)
    const reach = Math.min(floor.reachOf(place), best.cost - cost)
    if (locator.snap(exit, reach, OPEN_SHEET, { accepts }, reach + ground.agentHeight))
      Object.assign(best, { spot: exit, cost: cost + place.distanceTo(exit) })
    for (const next of floor.placesNextTo(place)) {
      if (seen.has(next.polygon) || !isOpen(place, next)) continue
      seen.add(next.polygon)
      open.push({ place: next, cost: cost + place.distanceTo(next) })
    }
    open.sort((a, b) => b.cost - a.cost)
  }
  if (best.spot) spot.copy(best.spot)
  else spot.polygon = NO_POLYGON
  return best.spot !== undefined
}
