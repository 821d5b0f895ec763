import { cos, Direction, square } from '../../engine/base/index.ts'
import { Spot } from '../base/spot.ts'
import type { NavigationStore } from '../crowd/store.ts'
import { PointGrid } from '../space/point-grid.ts'
import { Ranking } from '../space/ranking.ts'
import { moveToFace, type Sight } from './sight.ts'
import { isIn, MEMORIES, NOBODY, USUAL, type PerceptionStore, type Rolls } from './store.ts'
import { FOE, SIDES, sideOf } from './teams.ts'

/** In metres. */
const CELL = 5
/** With more than `many` foes about, it first looks only as far as would hold `few`. */
const THRONG = { many: 96, few: 32 }
const USUAL_COSINE = Math.fround(cos(Math.PI / 3))

/** Finds the foes that an entity sees. */
export class Lookout {
  /** What `look` found: its target first, if it sees that, and then the nearest others, with their distances squared. */
  readonly found = new Int32Array(MEMORIES)
  readonly squared = new Float64Array(MEMORIES)
  count = 0
  readonly self = new Spot()

  /** A layer for each side, and then one for each side's buildings. */
  private readonly grid: PointGrid
  /** By layer: how far a building reaches from its position. */
  private readonly widest = new Float64Array(2 * SIDES)
  private readonly ranking = new Ranking()
  private readonly facing = new Direction()
  private readonly other = new Spot()
  private eid = NOBODY
  private leastCosine = NaN
  private closeSquared = NaN
  /** It minds those who are further than `inner`, and no further than `outer`. Both are squared. */
  private inner = NaN
  private outer = NaN

  constructor(
    private readonly senses: PerceptionStore,
    private readonly navigation: NavigationStore,
    private readonly rolls: Rolls,
    private readonly sight: Sight,
  ) {
    this.grid = new PointGrid(navigation.position, CELL * navigation.navMesh.unitsPerMetre, 2 * SIDES)
  }

  /** Notes where all the visible are. */
  survey(): void {
    const { grid, senses } = this
    const { visible, buildings } = this.rolls
    const { ids } = visible
    grid.clear(ids.length)
    this.widest.fill(0)
    for (let at = 0; at < ids.length; at++) {
      const side = sideOf(senses, ids[at])
      grid.file(ids[at], isIn(buildings, ids[at]) ? this.measure(ids[at], SIDES + side) : side)
    }
    grid.sort()
  }

  look(eid: number): void {
    const { grid, senses } = this
    this.navigation.position.load((this.eid = eid), this.self)
    const range = square(senses.sightRange[eid])
    this.count = 0
    this.inner = -1
    this.outer = range
    this.cover()
    const { covered } = grid
    if (covered === 0) return
    this.openEyes()
    this.checkTarget()
    if (covered > THRONG.many && range < Infinity) {
      this.outer = (range * THRONG.few) / covered
      this.cover()
      this.scan()
      if (this.count === MEMORIES) return
      this.inner = this.outer
      this.outer = range
      this.cover()
    }
    this.scan()
  }

  /** Returns the layer. */
  private measure(eid: number, layer: number): number {
    const { u, v } = this.navigation.position
    const corners = this.sight.buildingOf(eid)?.corners
    for (let at = 0; corners && at < corners.length; at += 2) {
      const reach = Math.sqrt(square(corners[at] - u[eid]) + square(corners[at + 1] - v[eid]))
      if (reach > this.widest[layer]) this.widest[layer] = reach
    }
    return layer
  }

  private cover(): void {
    const { grid } = this
    const { relations, side } = this.senses
    const row = side[this.eid] * SIDES
    const reach = Math.sqrt(this.outer) + this.sight.line.tolerance
    grid.uncover()
    grid.centreU = this.self.u
    grid.centreV = this.self.v
    for (let at = 0; at < grid.layerCount; at++) {
      const layer = grid.layers[at]
      if (relations[row + (layer < SIDES ? layer : layer - SIDES)] !== FOE) continue
      grid.reach = reach + this.widest[layer]
      grid.cover(layer)
    }
  }

  private openEyes(): void {
    const { eid, senses, rolls, facing } = this
    this.closeSquared = square(senses.closeRange[eid])
    this.leastCosine = senses.leastCosine[eid]
    if (this.leastCosine === USUAL) {
      this.leastCosine = USUAL_COSINE
      if (!isIn(rolls.navigators, eid) || isIn(rolls.buildings, eid)) this.leastCosine = -Infinity
    }
    facing.radians = this.navigation.heading[eid]
    facing.findVector()
    this.sight.lookFrom(eid)
  }

  private checkTarget(): void {
    const target = this.senses.seen[this.eid]
    if (target === NOBODY) return
    this.ranking.clear(1)
    this.navigation.position.load(target, this.other)
    this.consider(target)
    this.takeNearest()
  }

  private scan(): void {
    const { grid, other, eid, outer } = this
    const { spans, spansEnd, ids, u, v, height } = grid
    const { u: selfU, v: selfV } = this.self
    const { buildings } = this.rolls
    const hasBuildings = buildings.ids.length > 0
    const target = this.senses.seen[eid]
    this.ranking.clear(grid.covered)
    for (let span = 0; span < spansEnd; span += 2) {
      // A span holds buildings alone, or none.
      const areBuildings = hasBuildings && isIn(buildings, ids[spans[span]])
      for (let at = spans[span], end = spans[span + 1]; at < end; at++) {
        const du = u[at] - selfU
        const dv = v[at] - selfV
        if ((du * du + dv * dv > outer && !areBuildings) || ids[at] === eid || ids[at] === target) continue
        other.u = u[at]
        other.v = v[at]
        other.height = height[at]
        this.consider(ids[at], areBuildings)
      }
    }
    this.takeNearest()
  }

  /** Ranks the one who is at `other`, if that is within range and view. */
  private consider(target: number, mayBeBuilding = true): void {
    const { self, other, ranking, facing } = this
    const building = mayBeBuilding ? this.sight.buildingOf(target) : undefined
    if (building) {
      other.u = self.u
      other.v = self.v
      moveToFace(building, other)
    }
    const du = other.u - self.u
    const dv = other.v - self.v
    const dh = other.height - self.height
    const level = du * du + dv * dv
    const squared = level + dh * dh
    if (!(squared <= this.outer && squared > this.inner)) return
    if (squared > this.closeSquared && facing.x * du + facing.y * dv < this.leastCosine * Math.sqrt(level)) return
    ranking.ids[ranking.count] = target
    ranking.keys[ranking.count++] = squared
  }

  private takeNearest(): void {
    const { ranking } = this
    ranking.order()
    while (ranking.count > 0 && this.count < MEMORIES) {
      this.squared[this.count] = ranking.keys[0]
      const target = (this.found[this.count] = ranking.take())
      if (this.sight.reaches(target)) this.count++
    }
  }
}
