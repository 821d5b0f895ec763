import { query } from 'bitecs'
import { Particle, ParticleContainer, type Container, type Texture } from 'pixi.js'
import type { Sprite } from '../components/sprite.ts'
import { checkOptions } from '../src/engine/format/options.ts'

export interface RenderSystemOptions {
  sprite: Sprite
  /** The game's own arrays for the two axes of the screen. */
  position: { x: ArrayLike<number>; y: ArrayLike<number> }
  /** Radians, for each entity. */
  rotation?: ArrayLike<number>
  /** Drawn for every entity, tinted, and pointing along x when not rotated. */
  texture: Texture
  /** Where to add the particles. */
  parent: Container
}

/** Draws every entity that has the sprite component, as one batch of Pixi particles. */
export function createRenderSystem(options: RenderSystemOptions): (world: object) => void {
  checkOptions('createRenderSystem', options, ['sprite', 'position', 'rotation', 'texture', 'parent'])
  const { sprite, position, rotation, texture, parent } = options
  const dynamicProperties = { position: true, rotation: true, color: true, vertex: true }
  const container = parent.addChild(new ParticleContainer<Particle>({ texture, dynamicProperties }))
  const particles = container.particleChildren

  return (world) => {
    const entities = query(world, [sprite])
    if (particles.length !== entities.length) {
      while (particles.length < entities.length) particles.push(new Particle({ texture, anchorX: 0.5, anchorY: 0.5 }))
      particles.length = entities.length
      container.update()
    }
    const scale = 1 / texture.width
    for (let index = 0; index < entities.length; index++) {
      const eid = entities[index]
      const particle = particles[index]
      const tint = sprite.tint[eid]
      particle.x = position.x[eid]
      particle.y = position.y[eid]
      particle.rotation = rotation ? rotation[eid] : 0
      particle.scaleX = particle.scaleY = sprite.size[eid] * scale
      // Packed as the GPU takes it, because the `tint` setter parses a colour each time.
      particle.color = 0xff000000 | ((tint & 0xff) << 16) | (tint & 0xff00) | (tint >> 16)
    }
  }
}
