import type { Container } from 'pixi.js'
import { FLOOR_NAME, WALL_NAME } from '../../src/navigation/mesh/areas.ts'
import type { Patch } from '../../src/navigation/mesh/patch.ts'
import type { NavMesh, NavMeshPicture } from '../../src/navigation/mesh/nav-mesh.ts'
import type { PatchedPicture } from '../../src/navigation/mesh/picture.ts'
import { arrowHead, fromAbove } from './figures.ts'
import { Fills, Lines } from './layer.ts'

const TINTS = { floor: 0x38d6e8, obstacle: 0xff4055, breakable: 0xffb020, link: 0xff5cf0 }
/** Given in turn to the areas other than the floor. None is close to a colour above. */
const AREA_TINTS = [0xa8743c, 0x2f5bff, 0x4fc93f, 0x9b5cff, 0xe6e67a, 0xb8b8b8]
/** The floor is most of a level, and the game has to show through it. */
const ALPHAS = { floor: 0.12, area: 0.45, edge: 0.35, obstacle: 0.35 }
const ARROW_METRES = 0.6

/** The layers that change only with the mesh's revision. */
export class LevelLayers {
  private readonly areas = new Map<string, Fills>()
  private readonly edges: Lines
  private readonly solid: { fills: Fills; lines: Lines }
  private readonly breakable: { fills: Fills; lines: Lines }
  private readonly links: Lines
  /** Caches the vertices that each patch adds to each layer. */
  private readonly drawn = new WeakMap<Patch, Map<Fills | Lines, Float32Array>>()

  constructor(
    parent: Container,
    private readonly navMesh: NavMesh,
    tints: Readonly<Record<string, number>>,
  ) {
    let others = 0
    for (const area of navMesh.areas.filter((name) => name !== WALL_NAME)) {
      const isFloor = area === FLOOR_NAME
      const usual = isFloor ? TINTS.floor : AREA_TINTS[others++ % AREA_TINTS.length]
      const tint = Object.hasOwn(tints, area) ? tints[area] : usual
      this.areas.set(area, new Fills(parent, tint, isFloor ? ALPHAS.floor : ALPHAS.area))
    }
    this.edges = new Lines(parent, TINTS.floor, ALPHAS.edge)
    ;[this.solid, this.breakable] = [TINTS.obstacle, TINTS.breakable].map((tint) => ({
      fills: new Fills(parent, tint, ALPHAS.obstacle),
      lines: new Lines(parent, tint),
    }))
    this.links = new Lines(parent, TINTS.link)
  }

  draw({ patches, polygonsIn, obstacles, links }: PatchedPicture): void {
    const { up, unitsPerMetre } = this.navMesh
    const parts = new Map([...this.areas.values(), this.edges].map((layer) => [layer, [] as Float32Array[]]))
    for (const patch of patches) {
      if (!this.drawn.has(patch)) this.drawn.set(patch, this.drawPolygons(polygonsIn(patch)))
      this.drawn.get(patch)!.forEach((part, layer) => parts.get(layer)!.push(part))
    }
    for (const [layer, itsParts] of parts) layer.show(itsParts)
    for (const obstacle of obstacles) {
      const corners = fromAbove(obstacle.corners, up)
      const { fills, lines } = obstacle.breakCost === Infinity ? this.solid : this.breakable
      fills.addConvex(corners)
      lines.addRing(corners)
      // A crack, so that colour is not all that tells them apart.
      if (obstacle.breakCost < Infinity) lines.addLine([corners[0], corners[1], corners[4], corners[5]])
    }
    for (const { from, to, oneWay } of links) {
      const line = fromAbove([from, to], up)
      this.links.addLine(line)
      this.links.addRing(arrowHead(line, ARROW_METRES * unitsPerMetre))
      if (!oneWay) this.links.addRing(arrowHead(fromAbove([to, from], up), ARROW_METRES * unitsPerMetre))
    }
    for (const layer of [...Object.values(this.solid), ...Object.values(this.breakable), this.links]) layer.show()
  }

  private drawPolygons(polygons: NavMeshPicture['polygons']): Map<Fills | Lines, Float32Array> {
    const layers = new Set<Fills | Lines>([this.edges])
    for (const polygon of polygons) {
      const corners = fromAbove(polygon.corners, this.navMesh.up)
      this.edges.addRing(corners)
      if (polygon.isBlocked) continue
      const fills = this.areas.get(polygon.area)!
      fills.addConvex(corners)
      layers.add(fills)
    }
    return new Map(Array.from(layers, (layer) => [layer, layer.take()]))
  }
}
