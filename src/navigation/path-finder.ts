import {
  FloatArray,
  NavMeshQuery,
  Raw,
  UnsignedCharArray,
  UnsignedIntArray,
  type NavMesh as DetourMesh,
} from 'recast-navigation'
import { Spot, type SpotColumns } from './spot.ts'

/** An agent holds this many corners of its path, and asks again when it has walked them. */
export const MOST_CORNERS = 8

const MOST_POLYGONS = 256
const MOST_SEARCH_NODES = 65_535

/** Asks Detour for paths, through its raw bindings and reused buffers: its friendly calls leak and make garbage. */
export class PathFinder {
  private readonly query: NavMeshQuery
  private readonly firstRef: number
  private readonly corridor = new UnsignedIntArray()
  private readonly points = new FloatArray()
  private readonly pointFlags = new UnsignedCharArray()
  private readonly pointRefs = new UnsignedIntArray()
  private readonly pointCount = new Raw.IntRef()
  private readonly start = [0.5, 0.5, 0.5]
  private readonly end = [0.5, 0.5, 0.5]
  private readonly corner = new Spot()

  constructor(
    private readonly mesh: DetourMesh,
    polygonCount: number,
  ) {
    // With a node for each polygon the search never gives up halfway.
    this.query = new NavMeshQuery(mesh, { maxNodes: Math.min(MOST_SEARCH_NODES, Math.max(64, polygonCount)) })
    this.firstRef = mesh.getPolyRefBase(mesh.getTile(0))
    // The first point of Detour's path is the start itself.
    this.points.resize((MOST_CORNERS + 1) * 3)
    this.pointFlags.resize(MOST_CORNERS + 1)
    this.pointRefs.resize(MOST_CORNERS + 1)
  }

  /** Writes the first corners of the path between two spots of one island, from `corners[at]` on. Returns how many. */
  find(from: Spot, to: Spot, corners: SpotColumns, at: number): number {
    const { query, corridor, points, start, end, corner } = this
    start[0] = from.u
    start[1] = from.height
    start[2] = from.v
    end[0] = to.u
    end[1] = to.height
    end[2] = to.v
    const [startRef, endRef] = [this.firstRef + from.polygon, this.firstRef + to.polygon]
    query.raw.findPath(startRef, endRef, start, end, query.defaultFilter.raw, corridor.raw, MOST_POLYGONS)
    query.raw.findStraightPath(
      start,
      end,
      corridor.raw,
      points.raw,
      this.pointFlags.raw,
      this.pointRefs.raw,
      this.pointCount,
      MOST_CORNERS + 1,
      0,
    )

    const count = Math.max(0, this.pointCount.value - 1)
    for (let index = 0; index < count; index++) {
      corner.u = points.get(index * 3 + 3)
      corner.height = points.get(index * 3 + 4)
      corner.v = points.get(index * 3 + 5)
      corners.store(at + index, corner)
    }
    return count
  }

  destroy(): void {
    for (const owned of [this.corridor, this.points, this.pointFlags, this.pointRefs, this.query, this.mesh])
      owned.destroy()
    Raw.destroy(this.pointCount)
  }
}
