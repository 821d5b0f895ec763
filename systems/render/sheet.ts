import type { Texture } from 'pixi.js'
import { hypot } from '../../src/engine/base/index.ts'
import { createTable } from './table.ts'

/** The textures that sprites choose from. */
export class Sheet {
  /**
   * Three texels for each frame: its left, top, right and bottom in a sprite of width 1; the UV of its first corner;
   * and the UV offsets across and down from there.
   */
  readonly cuts: Float32Array
  /** By frame: how far a sprite of width 1 reaches from its middle, however it is turned. */
  readonly reaches: Float64Array

  constructor(readonly textures: readonly Texture[]) {
    // A batch has one texture source, so every frame would be cut out of the first.
    if (!textures[0] || textures.some(({ source }) => source !== textures[0].source))
      throw new TypeError('createRenderSystem needs one texture, or several that are parts of one picture.')
    this.cuts = createTable(3 * textures.length, 4)
    this.reaches = new Float64Array(textures.length)
  }

  /** Called before each draw, since a texture can be resized, or moved within its source, at any time. */
  measure(): void {
    const { textures, cuts, reaches } = this
    for (let frame = 0, at = 0; frame < textures.length; frame++, at += 12) {
      const { width, height, trim, uvs } = textures[frame]
      const left = (trim?.x ?? 0) - width / 2
      const top = (trim?.y ?? 0) - height / 2
      cuts[at] = left / width
      cuts[at + 1] = top / width
      cuts[at + 2] = (left + (trim?.width ?? width)) / width
      cuts[at + 3] = (top + (trim?.height ?? height)) / width
      cuts[at + 4] = uvs.x0
      cuts[at + 5] = uvs.y0
      cuts[at + 8] = uvs.x1 - uvs.x0
      cuts[at + 9] = uvs.y1 - uvs.y0
      cuts[at + 10] = uvs.x3 - uvs.x0
      cuts[at + 11] = uvs.y3 - uvs.y0
      reaches[frame] = hypot(width, height) / (2 * width)
    }
  }
}
