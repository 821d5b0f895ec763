import { BufferImageSource } from 'pixi.js'

/** Texels in a row. Every GPU takes 2,048 rows of these, and nearly all take 8,192. */
export const ROW = 2048

/** Floats for the vertex shader, which reads them as the texels of a texture. */
export const createTable = (texels: number, floatsEach: 2 | 4): Float32Array =>
  new Float32Array(Math.ceil(texels / ROW) * ROW * floatsEach)

/** Sets every option that a game may have changed in Pixi's defaults. */
export const sourceOf = (table: Float32Array, floatsEach: 2 | 4): BufferImageSource =>
  new BufferImageSource({
    resource: table,
    width: ROW,
    height: table.length / floatsEach / ROW,
    format: floatsEach === 2 ? 'rg32float' : 'rgba32float',
    resolution: 1,
    scaleMode: 'nearest',
    alphaMode: 'no-premultiply-alpha',
    autoGenerateMipmaps: false,
    antialias: false,
  })
