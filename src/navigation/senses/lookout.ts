import { square } from '../../engine/base/index.ts'
import { Spot } from '../base/spot.ts'
import type { NavigationStore } from '../crowd/store.ts'
import { PointGrid } from '../space/point-grid.ts'
import { Ranking } from '../space/ranking.ts'
import { isGlanceDue } from './glances.ts'
import { moveToFace, type Sight } from './sight.ts'
import { isIn, MEMORIES, NOBODY, USUAL, type PerceptionStore, type Rolls } from './store.ts'
import { FOE, NO_SIDE, SIDES, sideOf } from './teams.ts'
import { View } from './view.ts'

/** In metres. */
const CELL = 5
/** With more than `many` foes near, an entity first searches only the range that would hold about `few`. */
const THRONG = { many: 96, few: 32 }
/** Testing this many lines of sight costs less than working out who is in a wall's shadow. */
const FEW_LINES = 8
/** The default `switchAt` of an entity that has a team. */
const USUAL_SWITCH = 0.7

/** Finds the foes that an entity sees. */
export class Lookout {
  /**
   * The output of `look`: the entity's target first, if it sees that, and then the nearest other foes, with their
   * squared distances.
   */
  readonly found = new Int32Array(MEMORIES)
  readonly squared = new Float64Array(MEMORIES)
  count = 0
  /** Whether `look` checked all foes in view, and not only those near enough to replace the target. */
  isThorough = true
  /** A foe replaces the target if it is nearer than this share of the target's distance. Squared. */
  switchShare = NaN
  readonly view: View

  /** A layer for each side, and then one for each side's buildings. */
  private readonly grid: PointGrid
  /** By layer: how far a building reaches from its position. */
  private readonly widest = new Float64Array(2 * SIDES)
  private readonly ranking = new Ranking()
  private readonly other = new Spot()
  private eid = NOBODY
  private ranksBuildings = false
  /** By place in the ranking. */
  private isShaded = new Uint8Array(0)
  // The bounds of all visible entities.
  private leastU = NaN
  private mostU = NaN
  private leastV = NaN
  private mostV = NaN

  constructor(
    private readonly senses: PerceptionStore,
    private readonly navigation: NavigationStore,
    private readonly rolls: Rolls,
    private readonly sight: Sight,
  ) {
    this.grid = new PointGrid(navigation.position, CELL * navigation.navMesh.unitsPerMetre, 2 * SIDES)
    this.view = new View(senses, navigation, rolls)
  }

  /** Sorts all visible entities into the grid. */
  survey(): void {
    const { grid } = this
    this.fileAll()
    grid.sort()
    this.leastU = this.leastV = Infinity
    this.mostU = this.mostV = -Infinity
    for (let at = 0; at < grid.layerCount; at++) {
      const widest = this.widest[grid.layers[at]]
      grid.frame(grid.layers[at])
      this.leastU = Math.min(this.leastU, grid.leastU - widest)
      this.mostU = Math.max(this.mostU, grid.mostU + widest)
      this.leastV = Math.min(this.leastV, grid.leastV - widest)
      this.mostV = Math.max(this.mostV, grid.mostV + widest)
    }
  }

  /**
   * A quick test of an entity's range against those bounds. False for most of a horde that has one player to look for.
   */
  isAnybodyAbout(eid: number): boolean {
    const { u, v } = this.navigation.position
    const range = this.senses.sightRange[eid]
    // Without branches, which the processor could not predict.
    const isAcross = +(u[eid] + range >= this.leastU) & +(u[eid] - range <= this.mostU)
    return (isAcross & +(v[eid] + range >= this.leastV) & +(v[eid] - range <= this.mostV)) === 1
  }

  look(eid: number): void {
    const { grid, view, senses } = this
    view.open((this.eid = eid))
    this.count = 0
    this.switchShare = square(senses.switchAt[eid])
    if (senses.switchAt[eid] === USUAL) this.switchShare = senses.side[eid] === NO_SIDE ? 0 : square(USUAL_SWITCH)
    this.sight.lookFrom(eid)
    this.checkTarget()
    this.isThorough = this.count === 0 || isGlanceDue(senses, eid)
    if (!this.isThorough) view.outer = this.switchShare * this.squared[0]
    const range = view.outer
    this.cover()
    const { covered } = grid
    if (covered === 0) return
    if (covered > THRONG.many && range < Infinity) {
      view.outer = (range * THRONG.few) / covered
      this.cover()
      this.scan()
      if (this.count === MEMORIES) return
      view.inner = view.outer
      view.outer = range
      this.cover()
    }
    this.scan()
  }

  private fileAll(): void {
    const { grid, senses } = this
    const { visible, buildings } = this.rolls
    const { ids } = visible
    grid.clear(ids.length)
    this.widest.fill(0)
    for (let at = 0; at < ids.length; at++) {
      const side = sideOf(senses, ids[at])
      grid.file(ids[at], isIn(buildings, ids[at]) ? this.measure(ids[at], SIDES + side) : side)
    }
  }

  /** Widens the layer's `widest` for a building, and returns the layer. */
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
    grid.uncover()
    this.view.frame(grid)
    for (let at = 0; at < grid.layerCount; at++) {
      const layer = grid.layers[at]
      if (relations[row + (layer < SIDES ? layer : layer - SIDES)] !== FOE) continue
      grid.reach = this.sight.line.tolerance + this.widest[layer]
      grid.cover(layer)
    }
  }

  private checkTarget(): void {
    const target = this.senses.seen[this.eid]
    if (target === NOBODY) return
    this.ranking.clear(1)
    this.consider(target)
    if (this.ranking.count === 0 || !this.sight.reaches(target)) return
    this.found[0] = target
    this.squared[this.count++] = this.ranking.keys[0]
  }

  private scan(): void {
    const { grid, ranking, eid } = this
    const { spans, spansEnd } = grid
    const { buildings } = this.rolls
    const hasBuildings = buildings.ids.length > 0
    const target = this.senses.seen[eid]
    ranking.clear(grid.covered)
    for (let span = 0; hasBuildings && span < spansEnd; span += 2) {
      // A span holds buildings alone, or none.
      if (!isIn(buildings, grid.idAt(spans[span]))) continue
      for (let at = spans[span]; at < spans[span + 1]; at++)
        if (grid.idAt(at) !== eid && grid.idAt(at) !== target) this.consider(grid.idAt(at))
      spans[span + 1] = spans[span]
    }
    this.ranksBuildings = ranking.count > 0
    this.view.rankAll(grid, ranking, eid, target)
    if (ranking.count > 0) this.takeNearest()
  }

  private consider(target: number): void {
    const { other, view } = this
    const building = this.sight.buildingOf(target)
    this.navigation.position.load(target, other)
    if (building) {
      other.u = view.self.u
      other.v = view.self.v
      moveToFace(building, other)
    }
    view.rank(target, other, this.ranking)
  }

  private takeNearest(): void {
    const { ranking } = this
    const { shadow } = this.sight.line
    const isFlat = this.navigation.navMesh.ground.flatHeight !== undefined
    while (ranking.count > 0 && this.count < MEMORIES) {
      const target = (this.found[this.count] = ranking.take())
      this.squared[this.count] = ranking.keys[ranking.count]
      shadow.isWanted = isFlat && ranking.count > FEW_LINES
      shadow.isCast = false
      if (this.sight.reaches(target)) this.count++
      else if (shadow.isCast) this.dropShaded()
    }
    shadow.isWanted = false
  }

  /**
   * Drops the candidates in the last wall's shadow. Buildings stay, being seen by their faces, and so do entities at
   * another height, which may be seen over an obstacle.
   */
  private dropShaded(): void {
    const { ranking } = this
    const { ids, keys, count } = ranking
    const { buildings } = this.rolls
    if (this.isShaded.length < count) this.isShaded = new Uint8Array(ids.length)
    const { isShaded } = this
    this.sight.line.shadow.flagHidden(this.view.self, this.navigation.position, ids, count, isShaded)
    for (let at = 0; this.ranksBuildings && at < count; at++) if (isIn(buildings, ids[at])) isShaded[at] = 0
    let kept = 0
    for (let at = 0; at < count; at++) {
      ids[kept] = ids[at]
      keys[kept] = keys[at]
      kept += 1 - isShaded[at]
    }
    ranking.keep(kept)
  }
}
