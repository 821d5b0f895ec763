import { query } from 'bitecs'
import { type Container, type Texture } from 'pixi.js'
import { idsOf } from '../../components/bitecs/adapter.ts'
import type { Sprite } from '../../components/sprite.ts'
import { checkOptions } from '../../src/engine/base/index.ts'
import { checkIndexed } from '../../src/engine/runtime/index.ts'
import { Batch } from './batch.ts'
import { Sheet } from './sheet.ts'
import { viewOf } from './view.ts'

export interface RenderSystemOptions {
  sprite: Sprite
  /** The game's own arrays for the two axes of the screen. */
  position: { x: ArrayLike<number>; y: ArrayLike<number> }
  /** Radians, for each entity. */
  rotation?: ArrayLike<number>
  /**
   * Drawn tinted, and pointing along x when not rotated. Several textures must share one source, as in a sprite sheet.
   */
  texture: Texture | readonly Texture[]
  /** For each entity, an index into a list of textures. By default the first. */
  frame?: ArrayLike<number>
  /** Where to add the sprites. */
  parent: Container
}

/** Draws every entity that has the sprite component, as one batch. */
export function createRenderSystem(options: RenderSystemOptions): (world: object) => void {
  checkOptions('createRenderSystem', options, ['sprite', 'position', 'rotation', 'texture', 'frame', 'parent'])
  const { sprite, position, rotation, texture, frame, parent } = options
  for (const name of ['sprite', 'position', 'texture', 'parent'] as const)
    if (!options[name]) throw new TypeError(`createRenderSystem needs "${name}".`)
  const batch = new Batch(new Sheet([texture].flat()), { sprite, position, rotation, frame })
  const container = parent.addChild(viewOf(batch))

  return (world) => {
    const ids = idsOf(world)
    checkIndexed(ids, 'position', position.x)
    batch.gather(query(world, [sprite]), ids.mask)
    // Or `width` and `getLocalBounds` would answer from Pixi's cache.
    container._didViewChangeTick++
  }
}
