import { Buffer, BufferUsage, Geometry, Mesh, Texture, type Container } from 'pixi.js'

/** x and y of each corner in turn, as they are drawn. */
export type Corners = readonly number[]

/**
 * Shapes of one colour, drawn in one call. A Pixi mesh rather than `Graphics`, which would triangulate and keep each
 * of tens of thousands of polygons apart.
 */
class Layer {
  protected added: number[] = []
  private readonly buffer = new Buffer({ data: new Float32Array(2), usage: BufferUsage.VERTEX | BufferUsage.COPY_DST })
  private readonly mesh: Mesh<Geometry>

  constructor(parent: Container, topology: 'line-list' | 'triangle-list', tint: number, alpha: number) {
    // The texture is white wherever it is read, so the positions serve for that too.
    const attribute = { buffer: this.buffer, format: 'float32x2', stride: 8, offset: 0 } as const
    const geometry = new Geometry({ topology, attributes: { aPosition: { ...attribute }, aUV: { ...attribute } } })
    this.mesh = parent.addChild(new Mesh({ geometry, texture: Texture.WHITE, tint, alpha, visible: false }))
    this.mesh.once('destroyed', () => geometry.destroy(true))
  }

  /** Removes what has been added, and returns it as a part that can be shown any number of times. */
  take(): Float32Array {
    const part = new Float32Array(this.added)
    this.added = []
    return part
  }

  /** Replaces what the layer shows with these parts. By default, with what has been added. */
  show(parts: readonly Float32Array[] = [this.take()]): void {
    const all = new Float32Array(parts.reduce((sum, { length }) => sum + length, 0))
    let end = 0
    for (const part of parts) {
      all.set(part, end)
      end += part.length
    }
    this.mesh.visible = end > 0
    if (end > 0) this.buffer.data = all
  }
}

/** The GPU draws these one pixel wide at any scale. */
export class Lines extends Layer {
  constructor(parent: Container, tint: number, alpha = 1) {
    super(parent, 'line-list', tint, alpha)
  }

  addLine(corners: Corners): void {
    for (let at = 2; at < corners.length; at += 2)
      this.added.push(corners[at - 2], corners[at - 1], corners[at], corners[at + 1])
  }

  addRing(corners: Corners): void {
    this.addLine([...corners, corners[0], corners[1]])
  }
}

export class Fills extends Layer {
  constructor(parent: Container, tint: number, alpha: number) {
    super(parent, 'triangle-list', tint, alpha)
  }

  addConvex(corners: Corners): void {
    for (let at = 4; at < corners.length; at += 2)
      this.added.push(corners[0], corners[1], corners[at - 2], corners[at - 1], corners[at], corners[at + 1])
  }
}
