export const NO_TWIN = -1

/**
 * For each side, given by its two vertices, the side that runs the other way between them. A third side on the same
 * vertices gets none.
 */
export function twinsOf(from: ArrayLike<number>, to: ArrayLike<number>): Int32Array {
  const twins = new Int32Array(from.length).fill(NO_TWIN)
  const low = Int32Array.from(twins, (_, side) => Math.min(from[side], to[side]))
  const high = Int32Array.from(twins, (_, side) => Math.max(from[side], to[side]))
  const order = Array.from(twins, (_, side) => side).sort((a, b) => low[a] - low[b] || high[a] - high[b])
  for (let at = 1; at < order.length; at++) {
    const side = order[at]
    const other = order[at - 1]
    if (twins[other] !== NO_TWIN || from[side] !== to[other] || to[side] !== from[other]) continue
    twins[side] = other
    twins[other] = side
  }
  return twins
}
