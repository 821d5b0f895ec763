import type { SpotColumns } from '../base/spot.ts'

/** A box that covers more rows than this reads its whole layer. */
const MOST_ROWS = 256

/** The points of one layer, and its table of cells. The table wraps around, and so fits any level. */
class Layer {
  count = 0
  // The cells that hold its points are within these.
  left = NaN
  right = NaN
  top = NaN
  bottom = NaN
  firstCell = 0
  mask = 0
  stride = 0
}

/**
 * A counting sort of entities into layers, and each layer into cells, so that a search pays only for the layers that it
 * wants. Unlike the grid of bodies, it never skips entities in a pile-up. None of it is saved.
 */
export class PointGrid {
  /** The layers that have any points. */
  readonly layers: Int32Array
  layerCount = 0
  /** In the sorted order: `u`, `v`, height and id of each. Side by side, since a search waits mostly for memory. */
  points = new Float32Array(0)
  /** The same memory, for the ids. */
  words = new Int32Array(0)
  // The input of `cover`: a box, grown by `reach`. Fields, since V8 boxes the floats that cross a call.
  leastU = NaN
  mostU = NaN
  leastV = NaN
  mostV = NaN
  reach = NaN
  /** The output of `cover`: pairs of a start and an end in the sorted order, and how many points they hold. */
  spans = new Int32Array(0)
  spansEnd = 0
  covered = 0

  private readonly all: Layer[]
  private readonly scale: number
  private filed = 0
  private filedIds = new Int32Array(0)
  private filedLayers = new Uint8Array(0)
  private cellOf = new Int32Array(0)
  private firstIn = new Int32Array(0)

  constructor(
    private readonly position: SpotColumns,
    cellSize: number,
    layers: number,
  ) {
    this.scale = 1 / cellSize
    this.layers = new Int32Array(layers)
    this.all = Array.from({ length: layers }, () => new Layer())
  }

  /** Empties the grid, and makes room for `most` points. */
  clear(most: number): void {
    for (let at = 0; at < this.all.length; at++) this.all[at].count = 0
    this.filed = this.layerCount = 0
    if (most <= this.cellOf.length) return
    const length = Math.max(most, 2 * this.cellOf.length)
    this.filedIds = new Int32Array(length)
    this.cellOf = new Int32Array(length)
    this.points = new Float32Array(4 * length)
    this.words = new Int32Array(this.points.buffer)
    this.filedLayers = new Uint8Array(length)
    this.firstIn = new Int32Array(4 * length + 1)
  }

  /** Adds an entity to a layer, unless it has no position. */
  file(eid: number, index: number): void {
    const column = Math.floor(this.position.u[eid] * this.scale)
    const row = Math.floor(this.position.v[eid] * this.scale)
    if (!Number.isFinite(column + row)) return
    const layer = this.all[index]
    if (layer.count++ === 0) {
      this.layers[this.layerCount++] = index
      layer.left = layer.right = column
      layer.top = layer.bottom = row
    }
    if (column < layer.left) layer.left = column
    if (column > layer.right) layer.right = column
    if (row < layer.top) layer.top = row
    if (row > layer.bottom) layer.bottom = row
    this.filedIds[this.filed] = eid
    this.filedLayers[this.filed++] = index
  }

  sort(): void {
    if (this.filed === 0) return
    const cells = this.layOut()
    this.firstIn.fill(0, 0, cells + 1)
    // Each long loop has a function of its own, or V8 would optimise it before it had seen what follows.
    this.count()
    this.sumUp(cells)
    this.fill()
  }

  idAt(place: number): number {
    return this.words[4 * place + 3]
  }

  /** Sets the box to one that holds all of a layer. */
  frame(index: number): void {
    const { left, right, top, bottom } = this.all[index]
    this.leastU = (left - 1) / this.scale
    this.mostU = (right + 2) / this.scale
    this.leastV = (top - 1) / this.scale
    this.mostV = (bottom + 2) / this.scale
  }

  uncover(): void {
    this.spansEnd = this.covered = 0
  }

  /** Adds spans that hold, once each, all of a layer's points in the box, among some others. */
  cover(index: number): void {
    const { scale, reach } = this
    const layer = this.all[index]
    const { firstCell, mask, stride } = layer
    const left = Math.max(layer.left, Math.floor((this.leastU - reach) * scale))
    const width = Math.min(layer.right, Math.floor((this.mostU + reach) * scale)) - left + 1
    if (!(width > 0)) return
    const top = Math.max(layer.top, Math.floor((this.leastV - reach) * scale))
    const rows = Math.min(layer.bottom, Math.floor((this.mostV + reach) * scale)) - top + 1
    if (!(rows > 0)) return
    const size = mask + 1
    if (width > stride || rows > MOST_ROWS || rows * stride > size) return this.take(firstCell, firstCell + size)
    const columns = width | 0
    let first = (Math.imul(top, stride) + (left | 0)) & mask
    for (let row = rows | 0; row > 0; row--, first = (first + stride) & mask) {
      const end = first + columns
      this.take(firstCell + first, firstCell + (end < size ? end : size))
      if (end > size) this.take(firstCell, firstCell + end - size)
    }
  }

  private take(firstCell: number, endCell: number): void {
    const first = this.firstIn[firstCell]
    const end = this.firstIn[endCell]
    if (first === end) return
    this.spans[this.spansEnd++] = first
    this.spans[this.spansEnd++] = end
    this.covered += end - first
  }

  /** Gives each layer two to four cells for each point, and returns the sum. */
  private layOut(): number {
    let cells = 0
    for (let at = 0; at < this.layerCount; at++) {
      const layer = this.all[this.layers[at]]
      const bits = 32 - Math.clz32(2 * layer.count - 1)
      const width = layer.right - layer.left + 1
      const fits = width * (layer.bottom - layer.top + 1) <= 1 << bits
      // Odd, so that a long column of points is spread over all the table.
      layer.stride = fits ? width | 0 : (1 << (bits >> 1)) | 1
      layer.mask = (1 << bits) - 1
      layer.firstCell = cells
      cells += 1 << bits
    }
    const mostSpans = 4 * MOST_ROWS * this.layerCount
    if (this.spans.length < mostSpans) this.spans = new Int32Array(mostSpans)
    return cells
  }

  private count(): void {
    const { all, filed, filedIds, filedLayers, cellOf, firstIn, scale } = this
    const { u, v } = this.position
    for (let at = 0; at < filed; at++) {
      const eid = filedIds[at]
      const { firstCell, stride, mask } = all[filedLayers[at]]
      const cell = (Math.imul(Math.floor(v[eid] * scale), stride) + (Math.floor(u[eid] * scale) | 0)) & mask
      firstIn[(cellOf[at] = firstCell + cell)]++
    }
  }

  private sumUp(cells: number): void {
    const { firstIn } = this
    for (let cell = 0, sum = 0; cell <= cells; cell++) firstIn[cell] = sum = (sum + firstIn[cell]) | 0
  }

  private fill(): void {
    const { filedIds, cellOf, firstIn, points, words } = this
    const { u, v, height } = this.position
    for (let at = this.filed - 1; at >= 0; at--) {
      const place = 4 * --firstIn[cellOf[at]]
      const eid = filedIds[at]
      points[place] = u[eid]
      points[place + 1] = v[eid]
      points[place + 2] = height[eid]
      words[place + 3] = eid
    }
  }
}
