import { NO_POLYGON } from '../base/spot.ts'
import { Beyond, Edge, type Polygons } from './polygons.ts'

/** The fields of a part of a side that a neighbour shares: distances along the side, then indexes in `points`. */
const enum Span {
  From,
  To,
  Start,
  End,
  Across,
  Size,
}

/** The fields of an edge, kept here until all of its polygon's edges are known. */
const enum Draft {
  Point,
  NormalU,
  NormalV,
  Offset,
  Across,
  Size,
}

/**
 * Splits polygons' sides until each edge has one neighbour at most. Written low-level, as a large level has a million
 * sides.
 */
export class Stitcher {
  private readonly near: number[] = []
  private readonly spans: number[] = []
  private readonly drafts: number[] = []
  private nearCount = 0
  private spansEnd = 0
  private draftsEnd = 0
  private readonly side = { normalU: NaN, normalV: NaN, offset: NaN, length: NaN }

  constructor(
    private readonly polygons: Polygons,
    private readonly tolerance: number,
  ) {}

  /** `others` must hold all the polygons that this one may touch. */
  stitch(polygon: number, others: readonly number[]): void {
    const { points, firstPoint, endPoint } = this.polygons
    const { side } = this
    this.findNear(polygon, others)
    this.draftsEnd = 0
    for (let start = firstPoint[polygon]; start < endPoint[polygon]; start += 2) {
      const end = start + 2 < endPoint[polygon] ? start + 2 : firstPoint[polygon]
      const du = points[end] - points[start]
      const dv = points[end + 1] - points[start + 1]
      side.length = Math.sqrt(du * du + dv * dv)
      if (side.length === 0) continue
      side.normalU = -dv / side.length
      side.normalV = du / side.length
      side.offset = side.normalU * points[start] + side.normalV * points[start + 1]
      this.findSpans(start)
      this.draftSide(start)
    }
    this.write(polygon)
  }

  private findNear(polygon: number, others: readonly number[]): void {
    const { leastU, leastV, mostU, mostV } = this.polygons
    const { near, tolerance } = this
    const left = leastU[polygon] - tolerance
    const right = mostU[polygon] + tolerance
    const top = leastV[polygon] - tolerance
    const bottom = mostV[polygon] + tolerance
    let count = 0
    for (let at = 0; at < others.length; at++) {
      const other = (near[count] = others[at])
      // Without a branch, which the processor could not predict.
      count +=
        +(leastU[other] <= right) &
        +(mostU[other] >= left) &
        +(leastV[other] <= bottom) &
        +(mostV[other] >= top) &
        +(other !== polygon)
    }
    this.nearCount = count
  }

  private findSpans(start: number): void {
    const { points, firstPoint, endPoint } = this.polygons
    const { normalU, normalV, offset, length } = this.side
    const { spans, tolerance } = this
    const origin = points[start] * normalV - points[start + 1] * normalU
    this.spansEnd = 0
    for (let at = 0; at < this.nearCount; at++) {
      const other = this.near[at]
      // A neighbour goes along the same side the other way.
      let far = endPoint[other] - 2
      for (let near = firstPoint[other]; near < endPoint[other]; far = near, near += 2) {
        const toNear = points[near] * normalV - points[near + 1] * normalU - origin
        const toFar = points[far] * normalV - points[far + 1] * normalU - origin
        const from = toNear > 0 ? toNear : 0
        const to = toFar < length ? toFar : length
        if (to - from <= 2 * tolerance) continue
        const gap = normalU * points[near] + normalV * points[near + 1] - offset
        const slope = (normalU * points[far] + normalV * points[far + 1] - offset - gap) / (toFar - toNear)
        if (Math.abs(gap + slope * (from - toNear)) > tolerance || Math.abs(gap + slope * (to - toNear)) > tolerance)
          continue
        let place = this.spansEnd
        this.spansEnd += Span.Size
        while (spans.length < this.spansEnd) spans.push(NaN)
        for (; place > 0 && spans[place - Span.Size + Span.From] > from; place -= Span.Size)
          for (let field = 0; field < Span.Size; field++) spans[place + field] = spans[place - Span.Size + field]
        spans[place + Span.From] = from
        spans[place + Span.To] = to
        spans[place + Span.Start] = near
        spans[place + Span.End] = far
        spans[place + Span.Across] = other
      }
    }
  }

  private draftSide(start: number): void {
    const { spans, tolerance } = this
    let corner = start
    let reached = 0
    for (let span = 0; span < this.spansEnd; span += Span.Size) {
      // Across a sliver, the polygon beyond it is within the tolerance too. Its edge would run backwards.
      if (spans[span + Span.To] - reached <= tolerance) continue
      // A gap too short to be shared does not count as a wall either.
      if (spans[span + Span.From] - reached > 2 * tolerance) {
        this.draft(corner, NO_POLYGON)
        corner = spans[span + Span.Start] | 0
      }
      this.draft(corner, spans[span + Span.Across] | 0)
      corner = spans[span + Span.End] | 0
      reached = spans[span + Span.To]
    }
    if (reached === 0 || this.side.length - reached > 2 * tolerance) this.draft(corner, NO_POLYGON)
  }

  private draft(point: number, across: number): void {
    const { drafts, side, draftsEnd } = this
    drafts[draftsEnd + Draft.Point] = point
    drafts[draftsEnd + Draft.NormalU] = side.normalU
    drafts[draftsEnd + Draft.NormalV] = side.normalV
    drafts[draftsEnd + Draft.Offset] = side.offset
    drafts[draftsEnd + Draft.Across] = across
    this.draftsEnd += Draft.Size
  }

  private write(polygon: number): void {
    const { polygons, drafts } = this
    const first = polygons.makeEdges(polygon, this.draftsEnd / Draft.Size)
    let edge = first
    const { points, isCovered, edges, beyond } = polygons
    for (let at = 0; at < this.draftsEnd; at += Draft.Size, edge += Edge.Size) {
      edges[edge + Edge.U] = points[drafts[at + Draft.Point] | 0]
      edges[edge + Edge.V] = points[(drafts[at + Draft.Point] | 0) + 1]
      edges[edge + Edge.NormalU] = drafts[at + Draft.NormalU]
      edges[edge + Edge.NormalV] = drafts[at + Draft.NormalV]
      edges[edge + Edge.Offset] = drafts[at + Draft.Offset]
      const other = (beyond[2 * edge + Beyond.Across] = drafts[at + Draft.Across] | 0)
      beyond[2 * edge + Beyond.Neighbour] = other === NO_POLYGON || isCovered[other] ? NO_POLYGON : other
    }
    edges[edge + Edge.U] = edges[first + Edge.U]
    edges[edge + Edge.V] = edges[first + Edge.V]
  }
}
