import { cos, Direction, square } from '../../engine/base/index.ts'
import { Spot } from '../base/spot.ts'
import type { NavigationStore } from '../crowd/store.ts'
import type { PointGrid } from '../space/point-grid.ts'
import type { Ranking } from '../space/ranking.ts'
import { isIn, USUAL, type PerceptionStore, type Rolls } from './store.ts'

const USUAL_COSINE = Math.fround(cos(Math.PI / 3))
/** Less than any cosine, however it is rounded. */
const ALL_ROUND = -1.5

/** The cone that one entity sees, with the circle close around it. */
export class View {
  readonly self = new Spot()
  /** Only entities further than `inner`, and no further than `outer`, are considered. Both are squared. */
  inner = NaN
  outer = NaN
  private close = NaN
  private leastCosine = NaN
  private readonly facing = new Direction()

  constructor(
    private readonly senses: PerceptionStore,
    private readonly navigation: NavigationStore,
    private readonly rolls: Rolls,
  ) {}

  open(eid: number): void {
    const { senses, navigation, rolls, facing } = this
    navigation.position.load(eid, this.self)
    this.inner = -1
    this.outer = square(senses.sightRange[eid])
    this.close = senses.closeRange[eid]
    this.leastCosine = senses.leastCosine[eid]
    if (this.leastCosine === USUAL && isIn(rolls.navigators, eid) && !isIn(rolls.buildings, eid))
      this.leastCosine = USUAL_COSINE
    else if (this.leastCosine < ALL_ROUND) this.leastCosine = ALL_ROUND
    facing.radians = navigation.heading[eid]
    // So that a heading of NaN does not blind an entity that sees all round.
    if (this.leastCosine === ALL_ROUND) facing.radians = 0
    facing.findVector()
  }

  /** Sets a grid's query box to the view's bounding box. */
  frame(grid: PointGrid): void {
    const { self, leastCosine: cosine } = this
    const { x, y } = this.facing
    const range = Math.sqrt(this.outer)
    const close = this.close < range ? this.close : range
    grid.leastU = self.u - range
    grid.mostU = self.u + range
    grid.leastV = self.v - range
    grid.mostV = self.v + range
    if (cosine <= -1 || range === Infinity) return
    // Along an axis that is outside the cone, the nearer edge of the cone reaches furthest.
    const sine = Math.sqrt(1 - cosine * cosine)
    const acrossU = Math.abs(y) * sine
    const acrossV = Math.abs(x) * sine
    if (x < cosine) grid.mostU = self.u + Math.max(close, range * (acrossU + x * cosine))
    if (-x < cosine) grid.leastU = self.u - Math.max(close, range * (acrossU - x * cosine))
    if (y < cosine) grid.mostV = self.v + Math.max(close, range * (acrossV + y * cosine))
    if (-y < cosine) grid.leastV = self.v - Math.max(close, range * (acrossV - y * cosine))
  }

  /** Adds an entity to the ranking by its squared distance, if `place` is in view. */
  rank(id: number, place: Spot, ranking: Ranking): void {
    const { self, facing, leastCosine } = this
    const du = place.u - self.u
    const dv = place.v - self.v
    const level = du * du + dv * dv
    const squared = level + square(place.height - self.height)
    const ahead = facing.x * du + facing.y * dv
    const isInCone = ahead * Math.abs(ahead) >= leastCosine * Math.abs(leastCosine) * level
    if (!(squared <= this.outer && squared > this.inner && (isInCone || squared <= square(this.close)))) return
    ranking.ids[ranking.count] = id
    ranking.keys[ranking.count++] = squared
  }

  /**
   * The same for all the points that a grid has covered, except `one` and `other`. It has no branches, since the
   * processor could predict none.
   */
  rankAll({ spans, spansEnd, points, words }: PointGrid, ranking: Ranking, one: number, other: number): void {
    const { inner, outer } = this
    const { u: selfU, v: selfV, height: selfHeight } = this.self
    const { x, y } = this.facing
    const { ids: ranked, keys } = ranking
    const close = square(this.close)
    const cone = this.leastCosine * Math.abs(this.leastCosine)
    let { count } = ranking
    for (let span = 0; span < spansEnd; span += 2) {
      for (let at = 4 * spans[span], end = 4 * spans[span + 1]; at < end; at += 4) {
        const du = points[at] - selfU
        const dv = points[at + 1] - selfV
        const dh = points[at + 2] - selfHeight
        const level = du * du + dv * dv
        const squared = (keys[count] = level + dh * dh)
        const id = (ranked[count] = words[at + 3])
        const ahead = x * du + y * dv
        const isInView = +(ahead * Math.abs(ahead) >= cone * level) | +(squared <= close)
        count += isInView & +(squared <= outer) & +(squared > inner) & +(id !== one) & +(id !== other)
      }
    }
    ranking.count = count
  }
}
