import { at, level } from './levels.ts'

export const OPEN_FLOOR = { size: 60, walls: [] }

/** Points in rows along z, the first at `corner`, a little off a perfect grid. */
export const rows = (count, inRow, corner, spacing = 1.1) =>
  Array.from({ length: count }, (_, index) =>
    at(corner.x + (Math.floor(index / inRow) + ((index * 7) % 5) / 50) * spacing, corner.z + (index % inRow) * spacing),
  )

/** Among bodies of the default radius, as a share of their width. */
export function deepestOverlap({ position: { x, z } }, eids) {
  let nearest = 0.8
  for (const a of eids)
    for (const b of eids) if (a < b) nearest = Math.min(nearest, Math.hypot(x[a] - x[b], z[a] - z[b]))
  return 1 - nearest / 0.8
}

/** As `level`, with distances along the ground. */
export async function ground(...options) {
  const game = await level(...options)
  const { x, z } = game.position
  return { ...game, distance: (eid, point) => Math.hypot(x[eid] - point.x, z[eid] - point.z) }
}
