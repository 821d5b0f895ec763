import type { NavMesh as DetourMesh } from 'recast-navigation'
import type { Vec3 } from '../engine/index.ts'
import { ANY_ISLAND, Locator } from './locator.ts'
import { PathFinder } from './path-finder.ts'
import { readPolygons } from './polygons.ts'
import { Spot, type UpAxis } from './spot.ts'
import { Surface } from './surface.ts'

/** The walkable surface of a level. It holds no agents, so worlds can share one. */
export interface NavMesh {
  readonly up: UpAxis
  /** The nearest point on the mesh within `radius` metres; with `reachableFrom`, the nearest that can be walked to from there. */
  nearestPoint(point: Vec3, radius: number, reachableFrom?: Vec3): Vec3 | undefined
  /** The corners of each polygon, for drawing; with `reachableFrom`, only of those that can be walked to from there. */
  outlines(reachableFrom?: Vec3): Vec3[][]
  /** Frees Recast's memory. The mesh cannot be used afterwards. */
  destroy(): void
}

export class RecastMesh implements NavMesh {
  readonly surface: Surface
  readonly locator: Locator
  private finder: PathFinder | undefined

  constructor(
    mesh: DetourMesh,
    readonly up: UpAxis,
    agentHeight: number,
    /** How far off the mesh, which keeps clear of walls, an entity may stand and still count as on it. */
    private readonly snapRadius: number,
  ) {
    this.surface = new Surface(readPolygons(mesh))
    this.locator = new Locator(this.surface, agentHeight)
    this.finder = new PathFinder(mesh, this.surface.polygons.count)
  }

  get pathFinder(): PathFinder {
    if (!this.finder) throw new Error('This navmesh was destroyed.')
    return this.finder
  }

  /** Moves the spot at which an entity stands onto the mesh. False if it is too far off. */
  settle(spot: Spot): boolean {
    return this.locator.snap(spot, this.snapRadius, ANY_ISLAND)
  }

  /** Whether one can walk, and so see, straight from one spot on the mesh to another. */
  isStraightWalk(from: Spot, to: Spot): boolean {
    const reached = this.surface.trace(from, to)
    if (reached === to.polygon) return true
    // On an edge the walk may end in a neighbour. Anywhere else it has ended on another storey.
    const { firstCorner, neighbour } = this.surface.polygons
    for (let edge = firstCorner[to.polygon]; reached >= 0 && edge < firstCorner[to.polygon + 1]; edge++) {
      if (neighbour[edge] === reached) return true
    }
    return false
  }

  nearestPoint(point: Vec3, radius: number, reachableFrom?: Vec3): Vec3 | undefined {
    const island = this.islandAt(reachableFrom)
    const spot = Spot.at(point, this.up)
    return island !== undefined && this.locator.snap(spot, radius, island) ? spot.toPoint(this.up) : undefined
  }

  outlines(reachableFrom?: Vec3): Vec3[][] {
    const wanted = this.islandAt(reachableFrom)
    const { firstCorner, island, u, v, height } = this.surface.polygons
    const pointAt = (corner: number): Vec3 =>
      Object.assign(new Spot(), { u: u[corner], v: v[corner], height: height[corner] }).toPoint(this.up)
    return [...island.keys()]
      .filter((polygon) => wanted === ANY_ISLAND || island[polygon] === wanted)
      .map((polygon) =>
        Array.from({ length: firstCorner[polygon + 1] - firstCorner[polygon] }, (_, index) =>
          pointAt(firstCorner[polygon] + index),
        ),
      )
  }

  destroy(): void {
    this.finder?.destroy()
    this.finder = undefined
  }

  private islandAt(point: Vec3 | undefined): number | undefined {
    if (!point) return ANY_ISLAND
    const spot = Spot.at(point, this.up)
    return this.settle(spot) ? this.surface.polygons.island[spot.polygon] : undefined
  }
}
