import { Particle, ParticleContainer } from 'pixi.js'
import type { Batch } from './batch.ts'

/** Works on every renderer, but Pixi writes out four corners for each particle in every frame. */
export class ParticlePainter {
  readonly view: ParticleContainer<Particle>

  constructor(private readonly batch: Batch) {
    const { textures } = batch.sheet
    const dynamicProperties = { position: true, rotation: true, color: true, vertex: true, uvs: textures.length > 1 }
    this.view = new ParticleContainer<Particle>({ texture: textures[0], dynamicProperties })
  }

  paint(): void {
    const { count, poses, looks, sheet } = this.batch
    const { texture, particleChildren: particles } = this.view
    if (particles.length !== count) this.view.update()
    while (particles.length < count) particles.push(new Particle({ texture, anchorX: 0.5, anchorY: 0.5 }))
    particles.length = count
    for (let index = 0; index < count; index++) {
      const particle = particles[index]
      const tint = looks[2 * index]
      particle.texture = sheet.textures[looks[2 * index + 1]]
      particle.x = poses[4 * index]
      particle.y = poses[4 * index + 1]
      particle.rotation = poses[4 * index + 2]
      particle.scaleX = particle.scaleY = poses[4 * index + 3] / particle.texture.width
      // Packed as Pixi keeps it, because the `tint` setter parses a colour each time.
      particle.color = 0xff000000 | ((tint & 0xff) << 16) | (tint & 0xff00) | (tint >> 16)
    }
  }
}
