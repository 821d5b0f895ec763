import { NO_POLYGON, Spot } from '../base/spot.ts'
import type { Ground } from './ground.ts'
import type { Hole } from './obstacle.ts'
import { beyond } from './outline.ts'
import type { Surface } from './surface.ts'

function crosses({ sides }: Hole, from: Spot, to: Spot, tolerance: number): boolean {
  let [enters, leaves] = [0, 1]
  for (const side of sides) {
    const [start, end] = [from, to].map((spot) => beyond(side, spot) + tolerance)
    if (start >= 0 && end >= 0) return false
    if (start >= 0) enters = Math.max(enters, start / (start - end))
    if (end >= 0) leaves = Math.min(leaves, start / (start - end))
  }
  return enters < leaves
}

/**
 * Moves a spot on the ground to the nearest place on the carved mesh that it could have walked to, before the
 * obstacles that it stands in were there. So it passes no wall and no older obstacle. False if there is none.
 */
export function evict(spot: Spot, ground: Ground, carved: Surface, holesOver: (polygon: number) => Hole[]): boolean {
  const { firstPiece, endPiece } = carved.polygons
  const isUnder = (hole: Hole): boolean => crosses(hole, spot, spot, ground.tolerance)
  const firstBatch = Math.min(
    ...holesOver(spot.polygon)
      .filter(isUnder)
      .map(({ batch }) => batch),
  )
  const best = { spot: new Spot(), cost: Infinity }
  const seen = new Set([spot.polygon])
  const open = [{ spot: new Spot().copy(spot), cost: 0 }]
  for (let entry = open.pop(); entry && entry.cost < best.cost; entry = open.pop()) {
    const { spot: from, cost: costSoFar } = entry
    const older = holesOver(from.polygon).filter(({ batch }) => batch < firstBatch)
    const reach = (surface: Surface, polygon: number): typeof best => {
      const to = new Spot()
      surface.nearestOn(polygon, from, to)
      const isBarred = older.some((hole) => crosses(hole, from, to, 2 * ground.tolerance))
      return { spot: to, cost: isBarred ? Infinity : costSoFar + from.distanceTo(to) }
    }
    for (let piece = firstPiece[from.polygon]; piece < endPiece[from.polygon]; piece++) {
      const way = reach(carved, piece)
      if (way.cost < best.cost) Object.assign(best, way)
    }
    for (const neighbour of ground.polygons.neighboursOf(from.polygon)) {
      const way = seen.has(neighbour) ? undefined : reach(ground.surface, neighbour)
      if (!way || way.cost === Infinity) continue
      seen.add(neighbour)
      open.push(way)
    }
    open.sort((a, b) => b.cost - a.cost)
  }
  if (best.cost < Infinity) spot.copy(best.spot)
  else spot.polygon = NO_POLYGON
  return best.cost < Infinity
}
