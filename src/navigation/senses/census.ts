import { square } from '../../engine/base/index.ts'
import { Spot } from '../base/spot.ts'
import type { NavigationStore } from '../crowd/store.ts'
import { PointGrid } from '../space/point-grid.ts'
import { Ranking } from '../space/ranking.ts'
import { isIn, NOBODY, type PerceptionStore, type Rolls } from './store.ts'
import { NO_SIDE, SIDES, sideOf } from './teams.ts'

/**
 * In metres: the side of a cell, and how far the game may move an entity between two sorts without its being missed.
 */
const CELL = 4
const SLACK = 1
/** This many entities may be added or change sides before the grid is sorted again. */
const MOST_LOOSE = 128

/** The layer after the sides' layers: entities that have no team and are not visible, and so are nobody's foes. */
const BYSTANDERS = SIDES
const ABSENT = SIDES + 1

/**
 * Finds the entities near a place, among all that navigation or perception knows. Its grid is sorted only in frames
 * that query it.
 */
export class Census {
  // The input of `find`.
  readonly centre = new Spot()
  range = NaN
  except = NOBODY
  /** The output of `find`: entities with their squared distances, in no fixed order. */
  readonly found = new Ranking()

  private readonly wanted = new Uint8Array(ABSENT + 1)
  private readonly grid: PointGrid
  private readonly slack: number
  /** The entities that have changed since the sort. They are tested from this list, and skipped in the grid. */
  private readonly loose = new Int32Array(MOST_LOOSE)
  private looseCount = 0
  /** By entity: whether its entry in the grid is up to date. */
  private isFiled = new Uint8Array(0)
  private sortedAt = -1
  /** By layer: how many entities it had at the sort, including any without a position. */
  private readonly sizes = new Int32Array(ABSENT + 1)

  constructor(
    private readonly senses: PerceptionStore,
    private readonly navigation: NavigationStore,
    private readonly rolls: Rolls,
  ) {
    const { unitsPerMetre } = navigation.navMesh
    this.grid = new PointGrid(navigation.position, CELL * unitsPerMetre, ABSENT)
    this.slack = SLACK * unitsPerMetre
  }

  /** Call this when an entity gains or loses a component or a team. */
  noteChange(eid: number): void {
    if (this.sortedAt < 0) return
    if (eid < this.isFiled.length) this.isFiled[eid] = 0
    for (let at = 0; at < this.looseCount; at++) if (this.loose[at] === eid) return
    if (this.looseCount === MOST_LOOSE) this.sortedAt = -1
    else this.loose[this.looseCount++] = eid
  }

  wantAll(): void {
    this.wanted.fill(1, 0, ABSENT)
  }

  wantSide(side: number): void {
    this.wanted.fill(0)
    this.wanted[side] = 1
  }

  /** Selects the sides that `side` regards with this relation. */
  wantRelation(side: number, relation: number): void {
    const { relations } = this.senses
    for (let other = 0; other < SIDES; other++)
      this.wanted[other] = relations[side * SIDES + other] === relation ? 1 : 0
    this.wanted[BYSTANDERS] = 0
  }

  /** Fills `found`, and returns its count. It may stop once it has `enough`. */
  find(enough = 0x3fffffff): number {
    const { grid, wanted, found, loose } = this
    this.refresh()
    grid.uncover()
    grid.leastU = grid.mostU = this.centre.u
    grid.leastV = grid.mostV = this.centre.v
    grid.reach = this.range + this.slack
    for (let at = 0; at < grid.layerCount; at++) if (wanted[grid.layers[at]]) grid.cover(grid.layers[at])
    found.clear(grid.covered + this.looseCount)
    const { spans } = grid
    for (let span = 0; span < grid.spansEnd && found.count < enough; span += 2)
      for (let at = spans[span]; at < spans[span + 1]; at++)
        if (this.isFiled[grid.idAt(at)]) this.consider(grid.idAt(at))
    for (let at = 0; at < this.looseCount; at++) if (wanted[this.layerOf(loose[at])]) this.consider(loose[at])
    return found.count
  }

  /** An upper bound of the number of selected entities in the whole world. */
  mostWanted(): number {
    this.refresh()
    let count = this.looseCount
    for (let layer = 0; layer < ABSENT; layer++) count += this.wanted[layer] * this.sizes[layer]
    return count
  }

  private consider(eid: number): void {
    const { centre, found, range } = this
    const { u, v, height } = this.navigation.position
    const squared = square(u[eid] - centre.u) + square(v[eid] - centre.v) + square(height[eid] - centre.height)
    if (!(squared <= range * range) || eid === this.except) return
    found.ids[found.count] = eid
    found.keys[found.count++] = squared
  }

  private layerOf(eid: number): number {
    const { teamed, visible, navigators, sensing, buildings } = this.rolls
    if (isIn(teamed, eid)) return sideOf(this.senses, eid)
    if (isIn(visible, eid)) return NO_SIDE
    return isIn(navigators, eid) || isIn(sensing, eid) || isIn(buildings, eid) ? BYSTANDERS : ABSENT
  }

  private refresh(): void {
    const { frames, looks } = this.navigation.counters
    const now = ((this.senses.epoch & 0x3fff) << 16) | ((looks & 0xff) << 8) | (frames & 0xff)
    if (now === this.sortedAt) return
    this.sortedAt = now
    this.sort()
  }

  private sort(): void {
    const { grid } = this
    const { teamed, visible, navigators, sensing, buildings } = this.rolls
    const end = Math.max(
      teamed.flags.length,
      visible.flags.length,
      navigators.flags.length,
      sensing.flags.length,
      buildings.flags.length,
    )
    if (this.isFiled.length < end) this.isFiled = new Uint8Array(end)
    this.isFiled.fill(1)
    this.looseCount = 0
    this.sizes.fill(0)
    grid.clear(end)
    this.fileAll(end)
    grid.sort()
  }

  private fileAll(end: number): void {
    for (let eid = 0; eid < end; eid++) {
      const layer = this.layerOf(eid)
      this.sizes[layer]++
      if (layer !== ABSENT) this.grid.file(eid, layer)
    }
  }
}
