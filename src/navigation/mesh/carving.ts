import { boxAround, grown, touches, united, type Box } from '../shapes/box.ts'
import type { Outline } from '../shapes/outline.ts'
import type { Piece } from '../shapes/pieces.ts'
import { cutPlot, marginOf, type Site } from './cutter.ts'
import { Districts } from './districts.ts'
import type { Ground } from './ground.ts'
import { IslandLabels } from './island-labels.ts'
import { Patch } from './patch.ts'
import { Polygons } from './polygons.ts'
import type { Sheet } from './sheets.ts'
import { Stitcher } from './stitch.ts'

const NONE: readonly never[] = []

/** In snap radii, which are about a tile each. */
const DISTRICT_SIDE = 32

const float = new Float64Array(1)
const words = new Int32Array(float.buffer)

/** A hash of a piece, by which its polygon is known. It has 30 bits, which V8 never boxes, and is never `NO_NAME`. */
function nameOf({ corners, area, cover }: Piece, sheet: Sheet, cell: number): number {
  const mixed = (hash: number, word: number): number => Math.imul(hash ^ (hash >>> 15) ^ word, 0x9e3779b1)
  let name = cover.reduce(mixed, mixed(mixed(sheet.name, cell), area))
  for (let at = 0; at < corners.length; at++) {
    float[0] = corners[at]
    name = mixed(mixed(name, words[0]), words[1])
  }
  return mixed(name, 0) >>> 2 || 1
}

function leavesOf(patch: Patch, box: Box, leaves: Patch[] = []): Patch[] {
  if (!touches(patch.box, box)) return leaves
  if (patch.first) return leavesOf(patch.second!, box, leavesOf(patch.first, box, leaves))
  leaves.push(patch)
  return leaves
}

/** The polygons that one update adds to and removes from a sheet. */
interface Turnover {
  sheet: Sheet
  site: Site
  added: number[]
  /** The old polygons, by name. One that is cut again with the same shape keeps its number. */
  retiring: Map<number, number>
}

/**
 * The polygons of a level. An update costs in proportion to what has changed, and its result does not depend on the
 * order of past changes.
 */
export class Carving {
  private readonly stitcher: Stitcher

  constructor(
    private readonly ground: Ground,
    readonly polygons = new Polygons(),
    readonly labels = new IslandLabels(new Districts(polygons, DISTRICT_SIDE * ground.snapRadius)),
    /** The root patches, by sheet and then by cell. Undefined for a sheet that has not been asked for. */
    readonly roots: (Patch[] | undefined)[] = [],
  ) {
    this.stitcher = new Stitcher(polygons, ground.tolerance)
  }

  copy(): Carving {
    const polygons = this.polygons.copy()
    const roots = this.roots.map((patches) => patches?.slice())
    return new Carving(this.ground, polygons, this.labels.copy(polygons), roots)
  }

  addSheet(sheet: Sheet, site: Site): void {
    if (this.roots[sheet.index]) return
    const turnover: Turnover = { sheet, site, added: [], retiring: new Map() }
    const roots = this.ground.terrain.cells.map(({ corners }, cell) => this.patch(turnover, cell, corners))
    this.roots[sheet.index] = roots
    for (const [cell, root] of roots.entries())
      for (const leaf of leavesOf(root, root.box)) this.stitch(roots, cell, leaf, leaf.box)
    this.labels.update(turnover.added, NONE)
  }

  /** `changes` are the bounding boxes of changed tiles, and of added or removed obstacles. */
  update(changes: readonly Box[], site: Site): void {
    for (const sheet of this.ground.sheets.all) if (this.roots[sheet.index]) this.updateSheet(sheet, changes, site)
  }

  private updateSheet(sheet: Sheet, changes: readonly Box[], site: Site): void {
    const { ground, polygons } = this
    const roots = this.roots[sheet.index]!
    const byCell = new Map<number, Box[]>()
    for (const change of changes) {
      const box = grown(change, marginOf(sheet, ground) + ground.tolerance)
      for (const cell of ground.grid.cellsNear(box)) if (!byCell.get(cell)?.push(box)) byCell.set(cell, [box])
    }
    const turnover: Turnover = { sheet, site, added: [], retiring: new Map() }
    const removed: number[] = []
    for (const [cell, boxes] of byCell) {
      roots[cell] = this.renew(turnover, cell, ground.terrain.cells[cell].corners, boxes, roots[cell], removed)
    }
    this.stitchAround([...removed, ...turnover.added], roots)
    for (const polygon of removed) polygons.remove(polygon)
    this.labels.update(turnover.added, removed)
  }

  private renew(
    turnover: Turnover,
    cell: number,
    corners: Outline,
    changes: readonly Box[],
    old: Patch,
    removed: number[],
  ): Patch {
    const near = changes.filter((change) => touches(change, old.box))
    if (near.length === 0) return old
    const cut = cutPlot(this.ground, turnover.site, turnover.sheet, cell, corners)
    if ('halves' in cut && old.first) {
      const first = this.renew(turnover, cell, cut.halves[0], near, old.first, removed)
      const second = this.renew(turnover, cell, cut.halves[1], near, old.second!, removed)
      return new Patch(old.box, NONE, this.ground.tolerance, first, second)
    }
    const { retiring } = turnover
    for (const leaf of leavesOf(old, old.box)) {
      for (const polygon of leaf.polygons) {
        if (retiring.has(this.polygons.name[polygon])) removed.push(polygon)
        else retiring.set(this.polygons.name[polygon], polygon)
      }
    }
    const patch = this.patch(turnover, cell, corners, cut)
    for (const polygon of retiring.values()) removed.push(polygon)
    retiring.clear()
    return patch
  }

  private patch(
    turnover: Turnover,
    cell: number,
    corners: Outline,
    cut = cutPlot(this.ground, turnover.site, turnover.sheet, cell, corners),
  ): Patch {
    const box = boxAround(corners)
    const { tolerance } = this.ground
    if ('halves' in cut) {
      const [first, second] = cut.halves.map((half) => this.patch(turnover, cell, half))
      return new Patch(box, NONE, tolerance, first, second)
    }
    const { sheet, retiring, added } = turnover
    const polygons = cut.pieces.map((piece) => {
      const name = nameOf(piece, sheet, cell)
      const same = retiring.size > 0 ? retiring.get(name) : undefined
      if (same !== undefined && retiring.delete(name)) return same
      return added[added.push(this.polygons.add(piece, cell, name)) - 1]
    })
    return new Patch(box, polygons, tolerance)
  }

  private stitchAround(changed: readonly number[], roots: readonly Patch[]): void {
    const { ground, polygons } = this
    const touched = new Map<Patch, { cell: number; box: Box }>()
    for (const polygon of changed) {
      const box = grown(polygons.boxOf(polygon), ground.tolerance)
      for (const cell of [polygons.cell[polygon], ...ground.terrain.cells[polygons.cell[polygon]].neighbours])
        for (const leaf of leavesOf(roots[cell], box))
          touched.set(leaf, { cell, box: united(box, touched.get(leaf)?.box ?? box) })
    }
    for (const [leaf, { cell, box }] of touched) this.stitch(roots, cell, leaf, box)
  }

  /** Stitches those of a leaf patch's polygons that touch `box`. */
  private stitch(roots: readonly Patch[], cell: number, leaf: Patch, box: Box): void {
    const { ground, polygons } = this
    const around = grown(leaf.box, ground.tolerance)
    const leaves = leavesOf(roots[cell], around)
    for (const other of ground.terrain.cells[cell].neighbours) leavesOf(roots[other], around, leaves)
    const others: number[] = []
    for (const each of leaves)
      for (const polygon of each.polygons) if (polygons.touches(polygon, around)) others.push(polygon)
    for (const polygon of leaf.polygons) if (polygons.touches(polygon, box)) this.stitcher.stitch(polygon, others)
  }
}
