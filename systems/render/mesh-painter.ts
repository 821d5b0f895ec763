import { Geometry, Mesh, Shader, type TextureSource } from 'pixi.js'
import type { Batch } from './batch.ts'
import { spritePrograms } from './programs.ts'
import { sourceOf } from './table.ts'

const CORNERS = [0, 0, 1, 0, 1, 1, 0, 1]
const TRIANGLES = [0, 1, 2, 0, 2, 3]

/** One quad for each sprite. Instancing a single quad takes five times as long where WebGL runs in software. */
function squares(count: number): Geometry {
  const corners = new Float32Array(8 * count)
  const indexBuffer = new Uint32Array(6 * count)
  for (let square = 0; square < count; square++) {
    for (let at = 0; at < 8; at++) corners[8 * square + at] = CORNERS[at]
    for (let at = 0; at < 6; at++) indexBuffer[6 * square + at] = 4 * square + TRIANGLES[at]
  }
  return new Geometry({ attributes: { aPosition: { buffer: corners, format: 'float32x2' } }, indexBuffer })
}

/** A mesh that never changes, whose shader looks each sprite up in the batch's own arrays. */
export class MeshPainter {
  readonly view: Mesh<Geometry, Shader>
  /** A batch that is resized has new arrays, and needs a new painter. */
  readonly poses: Float32Array
  private readonly tables: TextureSource[]

  constructor({ capacity, poses, looks, sheet }: Batch) {
    const [texture] = sheet.textures
    this.poses = poses
    this.tables = [sourceOf(poses, 4), sourceOf(looks, 2), sourceOf(sheet.cuts, 4)]
    const [uPoses, uLooks, uCuts] = this.tables
    const resources = { uTexture: texture.source, uSampler: texture.source.style, uPoses, uLooks, uCuts }
    const shader = new Shader({ ...spritePrograms(), resources })
    const geometry = squares(capacity)
    this.view = new Mesh({ geometry, shader, texture })
    this.view.once('destroyed', () => {
      shader.destroy()
      geometry.destroy(true)
      for (const table of this.tables) table.destroy()
    })
  }

  paint(): void {
    const { shader, texture } = this.view
    shader!.resources.uTexture = texture.source
    shader!.resources.uSampler = texture.source.style
    for (const table of this.tables) table.update()
  }
}
