import { hypot } from '../../engine/portable-math.ts'
import { beyond, lineThrough, type Corner, type Line, type Outline } from './outline.ts'

/** In tolerances. Nobody could be steered through less, so it counts as wall. */
export const NARROWEST_OPENING = 20

/** Runs from its corner to the next edge's. At a wall there is nothing `across`. */
export interface Edge<Neighbour> {
  corner: Corner
  line: Line
  across: Neighbour | undefined
}

interface Span<Neighbour> {
  /** Distances along the side. */
  from: number
  to: number
  start: Corner
  end: Corner
  across: Neighbour
}

function sharedSpans<Neighbour>(
  start: Corner,
  end: Corner,
  line: Line,
  others: readonly (readonly [Neighbour, Outline])[],
  tolerance: number,
): Span<Neighbour>[] {
  const along = ({ u, v }: Corner): number => (u - start.u) * line.normalV - (v - start.v) * line.normalU
  const spans: Span<Neighbour>[] = []
  for (const [across, outline] of others) {
    for (let index = 0; index < outline.length; index++) {
      // A neighbour goes along the same side the other way.
      const far = outline[index]
      const near = outline[(index + 1) % outline.length]
      const from = Math.max(0, along(near))
      const to = Math.min(along(end), along(far))
      if (to - from <= NARROWEST_OPENING * tolerance) continue
      const slope = (beyond(line, far) - beyond(line, near)) / (along(far) - along(near))
      const gapAt = (distance: number): number => Math.abs(beyond(line, near) + slope * (distance - along(near)))
      if (gapAt(from) <= tolerance && gapAt(to) <= tolerance) spans.push({ from, to, start: near, end: far, across })
    }
  }
  return spans.sort((a, b) => a.from - b.from)
}

/** Splits an outline's sides until each edge has one neighbour at most. Tiles and carved pieces share sides in part. */
export function stitch<Neighbour>(
  outline: Outline,
  others: readonly (readonly [Neighbour, Outline])[],
  tolerance: number,
): Edge<Neighbour>[] {
  const edges: Edge<Neighbour>[] = []
  for (const [index, start] of outline.entries()) {
    const end = outline[(index + 1) % outline.length]
    const line = lineThrough(start, end)
    let corner = start
    let reached = 0
    for (const span of sharedSpans(start, end, line, others, tolerance)) {
      // Across a sliver, the polygon beyond it is within the tolerance too. Its edge would run backwards.
      if (span.to - reached <= tolerance) continue
      if (span.from - reached > tolerance) {
        edges.push({ corner, line, across: undefined })
        corner = span.start
      }
      edges.push({ corner, line, across: span.across })
      corner = span.end
      reached = span.to
    }
    if (reached === 0 || hypot(end.u - start.u, end.v - start.v) - reached > tolerance)
      edges.push({ corner, line, across: undefined })
  }
  return edges
}
