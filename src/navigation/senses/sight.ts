import { quote } from '../../engine/base/index.ts'
import { NO_POLYGON, type Spot } from '../base/spot.ts'
import type { NavigationStore } from '../crowd/store.ts'
import type { Hole } from '../mesh/obstacle.ts'
import { NO_OBSTACLE, SightLine } from '../mesh/sight/sight-line.ts'
import { isIn, NOBODY, type PerceptionStore, type Rolls } from './store.ts'

/** Moves a spot to the nearest place on a building's outline, unless it is inside. */
export function moveToFace({ sides }: Hole, spot: Spot): void {
  for (let at = 0; at < sides.length; at += 3) {
    const beyond = sides[at] * spot.u + sides[at + 1] * spot.v - sides[at + 2]
    if (beyond <= 0) continue
    spot.u -= sides[at] * beyond
    spot.v -= sides[at + 1] * beyond
  }
}

/**
 * A class, since V8 would give an object literal the hidden class of the game's `{ x, y, z }` of arrays, and box these
 * floats.
 */
class Point {
  x = NaN
  y = NaN
  z = NaN
}

/** Tests lines of sight between entities or places: against the level, or with the game's own `lineOfSight`. */
export class Sight {
  readonly line: SightLine
  private looker = NOBODY
  private target = NOBODY
  private readonly fromPoint = new Point()
  private readonly toPoint = new Point()

  constructor(
    private readonly senses: PerceptionStore,
    private readonly navigation: NavigationStore,
    private readonly rolls: Rolls,
    private readonly idOf: (eid: number) => number,
  ) {
    const { agentHeight, tolerance } = navigation.navMesh.ground
    this.line = new SightLine(agentHeight, tolerance)
  }

  buildingOf(eid: number): Hole | undefined {
    if (!isIn(this.rolls.buildings, eid)) return undefined
    const { navMesh, buildings } = this.navigation
    return navMesh.layout.holes.get(buildings.obstacleOf(eid) ?? NO_OBSTACLE)
  }

  /** Sets `spot` to where an entity stands. */
  locate(eid: number, spot: Spot): Spot {
    const { position, placed, polygon, navMesh } = this.navigation
    position.load(eid, spot)
    if (spot.height === navMesh.ground.flatHeight) return spot
    const isPlaced = isIn(this.rolls.navigators, eid) && polygon[eid] !== NO_POLYGON
    if (!(isPlaced && placed.height[eid] === spot.height)) navMesh.ground.stand(spot)
    return spot
  }

  lookFrom(eid: number): void {
    this.locate((this.looker = eid), this.line.from)
    this.line.fromObstacle = this.buildingOf(eid)?.id ?? NO_OBSTACLE
  }

  lookFromPlace(place: Spot): void {
    this.navigation.navMesh.ground.stand(this.line.from.copy(place))
    this.looker = NOBODY
    this.line.fromObstacle = NO_OBSTACLE
  }

  /** Whether the line of sight to `target` is clear. A building is seen by its nearest face. */
  reaches(target: number): boolean {
    const { line } = this
    const building = this.buildingOf(target)
    this.locate((this.target = target), line.to)
    line.toObstacle = building ? building.id : NO_OBSTACLE
    if (building) {
      line.to.u = line.from.u
      line.to.v = line.from.v
      moveToFace(building, line.to)
    }
    return this.isClear()
  }

  /** The same for a place on the floor. */
  reachesPlace(place: Spot): boolean {
    this.line.to.copy(place)
    this.target = NOBODY
    this.line.toObstacle = NO_OBSTACLE
    return this.isClear()
  }

  private isClear(): boolean {
    const { line, looker, target } = this
    const { navMesh } = this.navigation
    const { lineOfSight } = this.senses
    if (!lineOfSight) return !navMesh.hides(line)
    const answer = lineOfSight(
      line.from.toPoint(navMesh.up, this.fromPoint),
      line.to.toPoint(navMesh.up, this.toPoint),
      looker === NOBODY ? undefined : this.idOf(looker),
      target === NOBODY ? undefined : this.idOf(target),
    )
    if (typeof answer === 'boolean') return answer
    throw new TypeError(`"lineOfSight" must return true or false, not ${quote(answer)}.`)
  }
}
