import { boxAround, grown, longerSideOf } from '../../shapes/box.ts'
import type { Ground } from '../ground.ts'
import { LineIndex } from './line-index.ts'
import { EYE_LEVEL, type SightLine } from './sight-line.ts'

/** The triangles of a level with heights that block sight, from either side. */
export interface Occluders {
  /** `u`, `v` and height of each. */
  vertices: Float32Array
  indices: Int32Array
}

/** Triangles are enlarged by this share, so that no line slips between two. */
const OVERLAP = 1e-7

/** Möller and Trumbore's ray-triangle test. `first` is the triangle's offset in `indices`. */
function pierces({ vertices, indices }: Occluders, first: number, { from, to, agentHeight }: SightLine): boolean {
  const a = 3 * indices[first]
  const b = 3 * indices[first + 1]
  const c = 3 * indices[first + 2]
  const eyes = from.height + EYE_LEVEL * agentHeight
  const dh = to.height - from.height
  const lowest = dh < 0 ? eyes + dh : eyes
  const highest = dh < 0 ? eyes : eyes + dh
  if (vertices[a + 2] < lowest && vertices[b + 2] < lowest && vertices[c + 2] < lowest) return false
  if (vertices[a + 2] > highest && vertices[b + 2] > highest && vertices[c + 2] > highest) return false
  const du = to.u - from.u
  const dv = to.v - from.v
  const bu = vertices[b] - vertices[a]
  const bv = vertices[b + 1] - vertices[a + 1]
  const bh = vertices[b + 2] - vertices[a + 2]
  const cu = vertices[c] - vertices[a]
  const cv = vertices[c + 1] - vertices[a + 1]
  const ch = vertices[c + 2] - vertices[a + 2]
  const pu = dv * ch - dh * cv
  const pv = dh * cu - du * ch
  const ph = du * cv - dv * cu
  const scale = 1 / (bu * pu + bv * pv + bh * ph)
  const su = from.u - vertices[a]
  const sv = from.v - vertices[a + 1]
  const sh = eyes - vertices[a + 2]
  const towardsB = (su * pu + sv * pv + sh * ph) * scale
  if (!(towardsB >= -OVERLAP && towardsB <= 1 + OVERLAP)) return false
  const qu = sv * bh - sh * bv
  const qv = sh * bu - su * bh
  const qh = su * bv - sv * bu
  const towardsC = (du * qu + dv * qv + dh * qh) * scale
  const along = (cu * qu + cv * qv + ch * qh) * scale
  return towardsC >= -OVERLAP && towardsB + towardsC <= 1 + OVERLAP && along > OVERLAP && along < 1 - OVERLAP
}

export function indexOccluders(occluders: Occluders, { grid, tolerance }: Ground): LineIndex<number> {
  const { vertices, indices } = occluders
  const side = longerSideOf(grid.bounds) / Math.sqrt(1 + indices.length / 3)
  const index = new LineIndex<number>(grid.bounds, side, (first, line) => pierces(occluders, first, line))
  for (let first = 0; first < indices.length; first += 3) {
    const corners = [0, 1, 2, 3, 4, 5].map((at) => vertices[3 * indices[first + (at >> 1)] + (at & 1)])
    index.add(first, grown(boxAround(corners), tolerance))
  }
  return index
}
