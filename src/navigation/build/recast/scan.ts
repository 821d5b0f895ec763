/** In cells. A centre on the side between two triangles must not fall through. */
const MARGIN = 1e-6

/**
 * Gives each row's run of cells whose centres are in a convex shape, or within `margin` of it along each axis, until
 * `visit` returns true. `corners` holds a column, a row and a height for each corner.
 */
export function someRun(
  corners: ArrayLike<number>,
  { columns, rows }: { columns: number; rows: number },
  visit: (row: number, first: number, last: number) => boolean | void,
  margin = MARGIN,
): boolean {
  let least = Infinity
  let most = -Infinity
  for (let at = 1; at < corners.length; at += 3) {
    least = Math.min(least, corners[at])
    most = Math.max(most, corners[at])
  }
  const lastRow = Math.min(rows - 1, Math.floor(most + margin - 0.5))
  for (let row = Math.max(0, Math.ceil(least - margin - 0.5)); row <= lastRow; row++) {
    const low = row + 0.5 - margin
    const high = row + 0.5 + margin
    let left = Infinity
    let right = -Infinity
    for (let at = 0, before = corners.length - 3; at < corners.length; before = at, at += 3) {
      const v = corners[at + 1]
      const dv = corners[before + 1] - v
      if (Math.max(v, v + dv) < low || Math.min(v, v + dv) > high) continue
      const du = corners[before] - corners[at]
      const enters = corners[at] + (dv === 0 ? 0 : du * Math.max(0, Math.min(1, (low - v) / dv)))
      const leaves = corners[at] + (dv === 0 ? du : du * Math.max(0, Math.min(1, (high - v) / dv)))
      left = Math.min(left, enters, leaves)
      right = Math.max(right, enters, leaves)
    }
    const first = Math.max(0, Math.ceil(left - margin - 0.5))
    const last = Math.min(columns - 1, Math.floor(right + margin - 0.5))
    if (first <= last && visit(row, first, last)) return true
  }
  return false
}
