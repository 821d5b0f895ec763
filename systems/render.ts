import { query } from 'bitecs'
import { Particle, ParticleContainer, Rectangle, type Container, type Texture } from 'pixi.js'
import { idsOf } from '../components/bitecs/adapter.ts'
import type { Sprite } from '../components/sprite.ts'
import { checkOptions, hypot } from '../src/engine/base/index.ts'
import { checkIndexed } from '../src/engine/runtime/index.ts'

export interface RenderSystemOptions {
  sprite: Sprite
  /** The game's own arrays for the two axes of the screen. */
  position: { x: ArrayLike<number>; y: ArrayLike<number> }
  /** Radians, for each entity. */
  rotation?: ArrayLike<number>
  /** Drawn tinted, and pointing along x when not rotated. Several must be parts of one picture, as in a sprite sheet. */
  texture: Texture | readonly Texture[]
  /** Which of several textures, for each entity. By default the first. */
  frame?: ArrayLike<number>
  /** Where to add the particles. */
  parent: Container
}

function refuseBeyondCapacity(eid: number, { size }: Sprite): never {
  throw new RangeError(`Entity ${eid} does not fit the sprite component, which holds ids below ${size.length}.`)
}

function refuseFrame(eid: number, frame: number, count: number): never {
  throw new RangeError(`Entity ${eid} has the frame ${frame}, but the textures go from 0 to ${count - 1}.`)
}

/** Draws every entity that has the sprite component, as one batch of Pixi particles. */
export function createRenderSystem(options: RenderSystemOptions): (world: object) => void {
  checkOptions('createRenderSystem', options, ['sprite', 'position', 'rotation', 'texture', 'frame', 'parent'])
  const { sprite, position, rotation, frame, parent } = options
  for (const name of ['sprite', 'position', 'texture', 'parent'] as const)
    if (!options[name]) throw new TypeError(`createRenderSystem needs "${name}".`)
  const textures = [options.texture].flat()
  const [texture] = textures
  // A batch has one picture, and Pixi would cut every frame out of the first.
  if (!texture || textures.some(({ source }) => source !== texture.source))
    throw new TypeError('createRenderSystem needs one texture, or several that are parts of one picture.')
  const dynamicProperties = { position: true, rotation: true, color: true, vertex: true, uvs: Boolean(frame) }
  const container = parent.addChild(new ParticleContainer<Particle>({ texture, dynamicProperties }))
  const particles = container.particleChildren
  // Pixi works out no bounds for particles, and without them draws nothing under a filter or into a texture.
  const bounds = (container.boundsArea = new Rectangle())
  const scales = new Float64Array(textures.length)
  const halfDiagonals = new Float64Array(textures.length)

  return (world) => {
    const ids = idsOf(world)
    checkIndexed(ids, 'position', position.x)
    const entities = query(world, [sprite])
    if (particles.length !== entities.length) {
      while (particles.length < entities.length) particles.push(new Particle({ texture, anchorX: 0.5, anchorY: 0.5 }))
      particles.length = entities.length
      container.update()
    }
    for (let index = 0; index < textures.length; index++) {
      scales[index] = 1 / textures[index].width
      halfDiagonals[index] = hypot(textures[index].width, textures[index].height) / 2
    }
    let left = Infinity
    let right = -Infinity
    let top = Infinity
    let bottom = -Infinity
    for (let index = 0; index < entities.length; index++) {
      const eid = entities[index] & ids.mask
      const particle = particles[index]
      if (eid >= sprite.size.length) refuseBeyondCapacity(eid, sprite)
      const shown = frame ? frame[eid] : 0
      particle.texture = textures[shown] ?? refuseFrame(eid, shown, textures.length)
      const tint = sprite.tint[eid]
      particle.x = position.x[eid]
      particle.y = position.y[eid]
      particle.rotation = rotation ? rotation[eid] : 0
      particle.scaleX = particle.scaleY = sprite.size[eid] * scales[shown]
      // Packed as the GPU takes it, because the `tint` setter parses a colour each time.
      particle.color = 0xff000000 | ((tint & 0xff) << 16) | (tint & 0xff00) | ((tint >> 16) & 0xff)
      // Comparisons, so that one entity at NaN does not hide all the others.
      const reach = Math.abs(particle.scaleX) * halfDiagonals[shown]
      if (particle.x - reach < left) left = particle.x - reach
      if (particle.x + reach > right) right = particle.x + reach
      if (particle.y - reach < top) top = particle.y - reach
      if (particle.y + reach > bottom) bottom = particle.y + reach
    }
    if (left <= right && top <= bottom) bounds.set(left, top, right - left, bottom - top)
    else bounds.set(0, 0, 0, 0)
    // Or `width` and `getLocalBounds` would answer from Pixi's cache. Its `onViewUpdate` would upload every particle anew.
    container._didViewChangeTick++
  }
}
