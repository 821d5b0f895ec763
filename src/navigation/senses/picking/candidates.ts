import { Direction } from '../../../engine/base/index.ts'
import { NO_POLYGON, Spot, SpotColumns } from '../../base/spot.ts'
import { locate } from '../../crowd/placement.ts'
import type { NavigationStore } from '../../crowd/store.ts'
import { Answer } from '../../path/path-finder.ts'
import { Ranking } from '../../space/ranking.ts'

export const MOST_POINTS = 1024

/** A search for a breakable wall on the way to a point gives up after this many polygons. */
const MOST_VISITS = 512

/** Far less than any meaningful difference in score. */
const TIE_BREAK = 1e-9

/** The points that a query chooses from, with their scores. */
export class Candidates {
  // The input of the query.
  readonly centre = new Spot()
  radius = NaN
  readonly self = new Spot()
  eid = 0

  count = 0
  readonly places = SpotColumns.sized(MOST_POINTS)
  readonly scores = new Float64Array(MOST_POINTS)
  private readonly polygons = new Int32Array(MOST_POINTS)
  /** How far a point that is off the mesh may be moved onto it. */
  private play = NaN
  private readonly spot = new Spot()
  private readonly bearing = new Direction()
  private readonly ranking = new Ranking()

  constructor(private readonly navigation: NavigationStore) {}

  /** False if the entity is not on the mesh. */
  begin(eid: number): boolean {
    this.count = 0
    return locate(this.navigation, (this.eid = eid), this.self).polygon !== NO_POLYGON
  }

  /** The first point is on the entity's own side, so that entities coming from different sides get different points. */
  spreadRing(points: number): void {
    const { bearing, centre, self, spot, radius } = this
    bearing.x = self.u - centre.u
    bearing.y = self.v - centre.v
    const first = bearing.findAngle().radians
    this.play = radius * Math.min(0.25, Math.PI / points)
    for (let at = 0; at < points; at++) {
      bearing.radians = first + (2 * Math.PI * at) / points
      bearing.findVector()
      spot.u = centre.u + radius * bearing.x
      spot.v = centre.v + radius * bearing.y
      this.add()
    }
  }

  /** Lays out the largest square grid that has at most this many points. */
  spreadGrid(points: number): void {
    const { centre, spot, radius } = this
    const side = Math.sqrt(points) | 0
    const spacing = (2 * radius) / Math.max(1, side - 1)
    this.play = spacing / 2
    for (let at = 0; at < side * side; at++) {
      spot.u = centre.u + ((at % side) - (side - 1) / 2) * spacing
      spot.v = centre.v + (((at / side) | 0) - (side - 1) / 2) * spacing
      this.add()
    }
  }

  /** Removes a candidate. The last one takes its place. */
  drop(at: number): void {
    const last = --this.count
    this.places.store(at, this.places.load(last, this.spot))
    this.polygons[at] = this.polygons[last]
    this.scores[at] = this.scores[last]
  }

  /** The candidate with the best score, or the nearest of those that tie. The next query reuses the returned spot. */
  best(): Spot | undefined {
    const { ranking, places, spot, self } = this
    ranking.clear(this.count)
    for (let at = 0; at < this.count; at++) {
      const distance = self.distanceTo(places.load(at, spot))
      ranking.ids[at] = at
      ranking.keys[ranking.count++] = (TIE_BREAK * distance) / (distance + this.radius + 1) - this.scores[at]
    }
    while (ranking.count > 0) {
      const at = ranking.take()
      places.load(at, spot).polygon = this.polygons[at]
      if (!this.isWalledOff(spot)) return spot
    }
    return undefined
  }

  private add(): void {
    const { spot } = this
    const { navMesh, sheet } = this.navigation
    const reachable = navMesh.islands.reachableFrom(this.self.polygon)
    spot.height = this.centre.height
    if (!navMesh.locator.snap(spot, this.play, sheet[this.eid], reachable, Infinity)) return
    this.places.store(this.count, spot)
    this.polygons[this.count] = spot.polygon
    this.scores[this.count++] = 0
  }

  /** Islands ignore breakable obstacles, but a walk would stop at one. */
  private isWalledOff(spot: Spot): boolean {
    const { navMesh, pathFinder, scratch, tariffs, tariff } = this.navigation
    if (navMesh.layout.breakables === 0) return false
    const { request, route } = scratch
    pathFinder.funnel.clearance = 0
    request.from.copy(this.self)
    request.to.copy(spot)
    request.tariff = tariffs.all[tariff[this.eid]]
    return pathFinder.glance(request, route, 0, MOST_VISITS) === Answer.Found && route.barrier[0] !== 0
  }
}
