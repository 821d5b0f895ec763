/** The side of the square level, in metres. */
export const SIZE = 120

/** Where players start, and return when they fall. */
export const CAMP = { x: SIZE / 2, y: SIZE / 2 }

const PLOTS = 8
const PLOT = SIZE / PLOTS

/** A wall in the middle of each plot, lying one way and the other by turns. */
export const WALLS = Array.from({ length: PLOTS ** 2 }, (_, plot) => {
  const [column, row] = [plot % PLOTS, Math.floor(plot / PLOTS)]
  const [width, height] = (column + row) % 2 ? [7, 1.5] : [1.5, 7]
  return { x: (column + 0.5) * PLOT - width / 2, y: (row + 0.5) * PLOT - height / 2, width, height }
})
