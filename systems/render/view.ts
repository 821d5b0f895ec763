import { Container, VERSION, type Renderer } from 'pixi.js'
import type { Batch } from './batch.ts'
import { MeshPainter } from './mesh-painter.ts'
import { ParticlePainter } from './particle-painter.ts'

const [MAJOR, MINOR] = VERSION.split('.').map(Number)
/** Earlier versions have bugs that affect the mesh. For one, they upload the tables to WebGPU wrongly. */
const IS_EARLY_PIXI = MAJOR === 8 && MINOR < 23

const canDrawMesh = (renderer: Renderer): boolean =>
  'gl' in renderer ? renderer.context.webGLVersion === 2 : 'gpu' in renderer

function particlesOf(batch: Batch): Container {
  const painter = new ParticlePainter(batch)
  painter.view.onRender = () => painter.paint()
  return painter.view
}

/** The renderer is known only once it renders, so the painter is chosen then. */
function meshOrParticlesOf(batch: Batch): Container {
  const container = new Container({ label: 'sprites', eventMode: 'none' })
  let painter: MeshPainter | ParticlePainter | undefined
  container.onRender = (renderer) => {
    if (painter) painter.view.visible = batch.count > 0
    if (batch.count === 0) return
    const Painter = canDrawMesh(renderer) ? MeshPainter : ParticlePainter
    if (!(painter instanceof Painter) || (painter instanceof MeshPainter && painter.poses !== batch.poses)) {
      painter?.view.destroy()
      painter = new Painter(batch)
      container.addChild(painter.view)
    }
    painter.paint()
  }
  return container
}

/** Shows what the batch holds, whenever it is rendered. */
export function viewOf(batch: Batch): Container {
  const view = IS_EARLY_PIXI ? particlesOf(batch) : meshOrParticlesOf(batch)
  // Pixi cannot work the bounds out, and without them draws nothing under a filter or into a texture.
  view.boundsArea = batch.bounds
  return view
}
