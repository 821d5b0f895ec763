import * as recast from 'recast-navigation'
import type { Triangles } from './triangles.ts'

export const NO_SPAN = -1
/** Recast's four directions. The opposite of each is two further on. */
export const STEP_U = [-1, 0, 1, 0]
export const STEP_V = [0, 1, 0, -1]
/** A span's height has 13 bits. */
export const MOST_LAYERS = 8190
const NOT_CONNECTED = 63

/** A box of voxels. Its border is only read, and gets its polygons from the tiles beside it. */
export interface Frame {
  u: number
  v: number
  height: number
  columns: number
  rows: number
  layers: number
  border: number
  cellSize: number
  cellHeight: number
}

/** Recast's spans: the tops of solid stretches with headroom over them. */
export interface Spans {
  count: number
  /** Cell `c` has the spans from `first[c]` up to `first[c + 1]`, the lowest first. */
  first: Int32Array
  column: Uint16Array
  row: Uint16Array
  /** The highest point within its cell, rounded up. */
  top: Float64Array
  /** Four for each: the span beside it in each direction. */
  beside: Int32Array
}

export function check(isDone: boolean, stage: string): void {
  if (!isDone) throw new Error(`Recast could not ${stage}. It may be out of memory: try a larger "cellSize".`)
}

/** Every triangle goes in as walkable. Recast's filters judge slopes and steps by voxels, so footholds.ts does that. */
export function voxelise(
  context: recast.RecastBuildContext,
  { numbers }: Triangles,
  list: readonly number[],
  frame: Frame,
  { headroom, climb }: { headroom: number; climb: number },
  into: recast.RecastCompactHeightfield,
): void {
  const { columns, rows, layers, cellSize, cellHeight } = frame
  const [positions, indices, areas] = [new recast.FloatArray(), new recast.IntArray(), new recast.UnsignedCharArray()]
  const solid = recast.allocHeightfield()
  try {
    // From the frame's corner, since Recast's floats have 32 bits.
    const origin = [frame.u, frame.height, frame.v]
    const near = new Float32Array(9 * list.length)
    for (let at = 0; at < near.length; at++)
      near[at] = numbers[9 * list[Math.floor(at / 9)] + (at % 9)] - origin[at % 3]
    positions.copy(near)
    indices.copy(new Int32Array(3 * list.length).map((_, at) => at))
    areas.copy(new Uint8Array(list.length).fill(1))
    const far: recast.Vector3Tuple = [columns * cellSize, layers * cellHeight, rows * cellSize]
    check(recast.createHeightfield(context, solid, columns, rows, [0, 0, 0], far, cellSize, cellHeight), 'make a tile')
    check(
      recast.rasterizeTriangles(context, positions, indices.size, indices, areas, list.length, solid),
      'rasterise a tile',
    )
    // Both a floor and its ceiling are rounded inwards.
    const clear = Math.max(1, Math.floor(headroom / cellHeight) - 2)
    recast.filterWalkableLowHeightSpans(context, clear, solid)
    check(recast.buildCompactHeightfield(context, clear, Math.ceil(climb / cellHeight), solid, into), 'compact a tile')
  } finally {
    recast.freeHeightfield(solid)
    for (const array of [positions, indices, areas]) array.destroy()
  }
}

/**
 * Undefined if a cell has more storeys than Recast can connect.
 * The bindings make an object for each cell and span, so this reads the structs: `index:24 count:8` for a cell, and
 * `y:16 reg:16 con:24 h:8` for a span.
 */
export function readSpans({ raw }: recast.RecastCompactHeightfield, frame: Frame): Spans | undefined {
  const { columns, rows, height, cellHeight } = frame
  const count = raw.spanCount
  const { HEAPU32 } = recast.Raw.Module
  const [cells, spans] = [raw.get_cells(0), raw.get_spans(0)].map((struct) =>
    HEAPU32.subarray(recast.Raw.Module.getPointer(struct) / 4),
  )
  const first = new Int32Array(columns * rows + 1)
  for (let cell = 0; cell < columns * rows; cell++) {
    if (cells[cell] >>> 24 > NOT_CONNECTED) return undefined
    first[cell + 1] = first[cell] + (cells[cell] >>> 24)
  }
  if (first[columns * rows] !== count) return undefined

  const [column, row] = [new Uint16Array(count), new Uint16Array(count)]
  const top = new Float64Array(count)
  const beside = new Int32Array(4 * count)
  for (let cell = 0; cell < columns * rows; cell++) {
    for (let span = first[cell]; span < first[cell + 1]; span++) {
      column[span] = cell % columns
      row[span] = cell / columns
      top[span] = height + (spans[2 * span] & 0xffff) * cellHeight
      for (let way = 0; way < 4; way++) {
        const storey = (spans[2 * span + 1] >>> (6 * way)) & 63
        beside[4 * span + way] =
          storey === NOT_CONNECTED ? NO_SPAN : first[cell + STEP_U[way] + STEP_V[way] * columns] + storey
      }
    }
  }
  return { count, first, column, row, top, beside }
}
