import { Mesh, MeshGeometry, Texture, type Container } from 'pixi.js'

/** x and y of each corner in turn, as they are drawn. */
export type Corners = readonly number[]

/**
 * Shapes of one colour, drawn in one call. A Pixi mesh rather than `Graphics`, which would triangulate and keep each
 * of tens of thousands of polygons apart.
 */
class Layer {
  protected positions: number[] = []
  protected indices: number[] = []
  private readonly geometry: MeshGeometry
  private readonly mesh: Mesh

  constructor(parent: Container, topology: 'line-list' | 'triangle-list', tint: number, alpha: number) {
    this.geometry = new MeshGeometry({ topology })
    // Pixi would batch a small one, and so draw its lines as triangles.
    this.geometry.batchMode = 'no-batch'
    this.mesh = parent.addChild(
      new Mesh({ geometry: this.geometry, texture: Texture.WHITE, tint, alpha, visible: false }),
    )
    this.mesh.once('destroyed', () => this.geometry.destroy(true))
  }

  /** Shows what has been added since the last call, in place of what it showed. */
  show(): void {
    const { geometry, positions, indices } = this
    this.mesh.visible = indices.length > 0
    if (indices.length === 0) return
    geometry.uvs = new Float32Array(positions.length)
    geometry.positions = new Float32Array(positions)
    geometry.indices = new Uint32Array(indices)
    this.positions = []
    this.indices = []
  }

  /** Returns the index of the first. */
  protected addCorners(corners: Corners): number {
    const first = this.positions.length / 2
    for (const value of corners) this.positions.push(value)
    return first
  }
}

/** The GPU draws these one pixel wide at any scale. */
export class Lines extends Layer {
  constructor(parent: Container, tint: number, alpha = 1) {
    super(parent, 'line-list', tint, alpha)
  }

  addLine(corners: Corners): void {
    const first = this.addCorners(corners)
    for (let at = 1; at < corners.length / 2; at++) this.indices.push(first + at - 1, first + at)
  }

  addRing(corners: Corners): void {
    this.addLine(corners)
    const end = this.positions.length / 2
    this.indices.push(end - 1, end - corners.length / 2)
  }
}

export class Fills extends Layer {
  constructor(parent: Container, tint: number, alpha: number) {
    super(parent, 'triangle-list', tint, alpha)
  }

  addConvex(corners: Corners): void {
    const first = this.addCorners(corners)
    for (let at = 2; at < corners.length / 2; at++) this.indices.push(first, first + at - 1, first + at)
  }
}
