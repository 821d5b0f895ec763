import { Direction, square } from '../../../engine/base/index.ts'
import { Spot } from '../../base/spot.ts'
import { Travel } from '../../kernel/travel.ts'
import type { NavigationStore } from '../../crowd/store.ts'
import type { Census } from '../census.ts'
import type { Sight } from '../sight.ts'
import { NOBODY } from '../store.ts'
import { MOST_POINTS, type Candidates } from './candidates.ts'

export const TESTS = ['near', 'far', 'hidden', 'inSight', 'behind', 'uncrowded'] as const

/** In metres: an entity within this distance of a point crowds it. */
export const ELBOW_ROOM = 1.5

/** Marks candidates from 0 to 1 by one test at a time. */
export class Judge {
  // The current test, and the entity or place that it is about.
  test: (typeof TESTS)[number] = 'near'
  entity = NOBODY
  readonly subject = new Spot()
  weight = NaN
  least = NaN
  most = NaN

  private readonly marks = new Float64Array(MOST_POINTS)
  private readonly spot = new Spot()
  private readonly facing = new Direction()

  constructor(
    private readonly candidates: Candidates,
    private readonly navigation: NavigationStore,
    private readonly sight: Sight,
    private readonly census: Census,
  ) {}

  /** Drops the candidates whose distance from the subject is not from `least` to `most`. */
  keepInRange(): void {
    const { candidates, subject, spot } = this
    for (let at = candidates.count - 1; at >= 0; at--) {
      const distance = subject.distanceTo(candidates.places.load(at, spot))
      if (!(distance >= this.least && distance <= this.most)) candidates.drop(at)
    }
  }

  /** Adds the test's marks to the scores. A required test also drops the candidates that get 0.5 or less. */
  score(isRequired: boolean): void {
    const { candidates, marks, test } = this
    if (test === 'near' || test === 'far') this.markDistance(test === 'far')
    else if (test === 'behind') this.markBearing()
    else if (test === 'uncrowded') this.markRoom()
    else this.markSight(test === 'inSight')
    for (let at = candidates.count - 1; at >= 0; at--) {
      candidates.scores[at] += this.weight * marks[at]
      if (isRequired && !(marks[at] > 0.5)) candidates.drop(at)
    }
  }

  /** The nearest and the furthest candidate are the ends of the scale, so a weight means the same at any size. */
  private markDistance(wantsFar: boolean): void {
    const { marks, subject, spot } = this
    const { count, places } = this.candidates
    let least = Number.MAX_VALUE
    let most = 0
    for (let at = 0; at < count; at++) {
      marks[at] = subject.distanceTo(places.load(at, spot))
      least = Math.min(least, marks[at])
      most = Math.max(most, marks[at])
    }
    // On a ring round the subject, the distances differ only by rounding.
    const spread = Math.max(most - least, this.navigation.navMesh.ground.bodyRadius)
    for (let at = 0; at < count; at++) marks[at] = (wantsFar ? marks[at] - least : most - marks[at]) / spread
  }

  private markSight(wantsSeen: boolean): void {
    const { marks, sight, spot } = this
    const { count, places } = this.candidates
    if (this.entity === NOBODY) sight.lookFromPlace(this.subject)
    else sight.lookFrom(this.entity)
    for (let at = 0; at < count; at++) marks[at] = sight.reachesPlace(places.load(at, spot)) === wantsSeen ? 1 : 0
  }

  private markBearing(): void {
    const { marks, subject, spot, facing } = this
    const { count, places } = this.candidates
    const { heading } = this.navigation
    facing.radians = 0
    if (this.entity < heading.length) facing.radians = heading[this.entity]
    facing.findVector()
    for (let at = 0; at < count; at++) {
      const distance = subject.distanceTo(places.load(at, spot))
      const ahead = facing.x * (spot.u - subject.u) + facing.y * (spot.v - subject.v)
      marks[at] = distance > 0 ? (1 - ahead / distance) / 2 : 0
    }
  }

  /** A walking navigator counts as being at its goal, so that a squad that chooses in one frame spreads out. */
  private markRoom(): void {
    const { marks, census, spot } = this
    const { count, places, centre, self, radius, eid } = this.candidates
    const { position, goal, travel, navMesh } = this.navigation
    const room = ELBOW_ROOM * navMesh.unitsPerMetre
    // Far enough for the corners of a grid, and for navigators that have as far to walk as this one.
    const extent = 2 * radius + room
    census.centre.copy(centre)
    census.range = extent + self.distanceTo(centre)
    census.except = eid
    census.wantAll()
    marks.fill(1, 0, count)
    for (let index = census.find() - 1; index >= 0; index--) {
      const other = census.found.ids[index]
      if (other < travel.length && travel[other] >= Travel.Unplanned) goal.load(other, spot)
      else position.load(other, spot)
      if (spot.distanceTo(centre) > extent) continue
      for (let at = 0; at < count; at++) {
        const level = square(places.u[at] - spot.u) + square(places.v[at] - spot.v)
        if (level + square(places.height[at] - spot.height) <= room * room) marks[at]++
      }
    }
    for (let at = 0; at < count; at++) marks[at] = 1 / marks[at]
  }
}
