import { hypot } from '../../engine/portable-math.ts'
import type { Ground } from './ground.ts'
import type { Hole } from './obstacle.ts'
import { divide, type Outline } from './outline.ts'
import type { Polygons } from './polygons.ts'
import { NARROWEST_OPENING, stitch, type Edge } from './stitch.ts'

/** A piece by its polygon and its place among that polygon's pieces, which hold while others come and go. */
type PieceName = readonly [whole: number, piece: number]

/**
 * Cuts obstacles out of the ground's polygons. Unlike Recast's tile cache, this works on any baked mesh, is done
 * within the frame, and gives a mesh that depends only on which obstacles there are now.
 */
export class Carver {
  private readonly holesOver = new Map<number, Set<Hole>>()
  private readonly stale = new Set<number>()
  private readonly pieces = new Map<number, readonly Outline[]>()
  /** The edges of each piece of the carved polygons and of their neighbours. */
  private readonly edges = new Map<number, Edge<PieceName>[][]>()
  private copy: Polygons | undefined

  constructor(private readonly ground: Ground) {}

  add(hole: Hole): void {
    for (const polygon of hole.covers) {
      this.holesOver.set(polygon, (this.holesOver.get(polygon) ?? new Set()).add(hole))
      this.stale.add(polygon)
    }
  }

  remove(hole: Hole): void {
    for (const polygon of hole.covers) {
      this.holesOver.get(polygon)!.delete(hole)
      this.stale.add(polygon)
    }
  }

  holesIn(polygon: number): Hole[] {
    return [...(this.holesOver.get(polygon) ?? [])]
  }

  carve(): Polygons {
    const { polygons } = this.ground
    for (const polygon of this.stale) this.cutUp(polygon)
    const touched = new Set([...this.stale].flatMap((polygon) => [polygon, ...polygons.neighboursOf(polygon)]))
    for (const polygon of touched) this.join(polygon)
    this.stale.clear()
    return this.edges.size === 0 ? polygons : this.layOut()
  }

  private cutUp(polygon: number): void {
    const { polygons, tolerance } = this.ground
    const holes = this.holesOver.get(polygon)!
    let pieces = [polygons.outlineOf(polygon)]
    for (const { sides } of holes) pieces = pieces.flatMap((piece) => divide(piece, sides, tolerance).rest)
    // A speck would have no opening, and trap whoever was put on it.
    const isWide = (piece: Outline): boolean =>
      piece.some(({ u, v }) => hypot(u - piece[0].u, v - piece[0].v) > 2 * NARROWEST_OPENING * tolerance)
    if (holes.size > 0) this.pieces.set(polygon, pieces.filter(isWide))
    else this.pieces.delete(polygon)
  }

  private join(polygon: number): void {
    const { polygons, tolerance } = this.ground
    const around = [polygon, ...polygons.neighboursOf(polygon)]
    if (!around.some((whole) => this.pieces.has(whole))) return void this.edges.delete(polygon)
    const all = around.flatMap((whole) =>
      (this.pieces.get(whole) ?? [polygons.outlineOf(whole)]).map((outline, piece): [PieceName, Outline] => [
        [whole, piece],
        outline,
      ]),
    )
    const own = all.filter(([[whole]]) => whole === polygon)
    this.edges.set(
      polygon,
      own.map(([, outline], index) => stitch(outline, all.toSpliced(index, 1), tolerance)),
    )
  }

  private layOut(): Polygons {
    const changed = [...this.edges].sort(([a], [b]) => a - b)
    const polygons = this.freshCopy(changed.flatMap(([, faces]) => faces))
    const { firstPiece, endPiece } = polygons
    for (const [whole, faces] of changed) {
      if (!this.pieces.has(whole)) continue
      polygons.endCorner[whole] = polygons.firstCorner[whole]
      firstPiece[whole] = polygons.count
      endPiece[whole] = polygons.count += faces.length
      polygons.whole.fill(whole, firstPiece[whole], endPiece[whole])
    }
    const indexOf = ([whole, piece]: PieceName): number => firstPiece[whole] + piece
    for (const [whole, faces] of changed) {
      for (const [piece, edges] of faces.entries()) polygons.setEdges(firstPiece[whole] + piece, edges, indexOf)
    }
    return polygons
  }

  private freshCopy(faces: readonly (readonly unknown[])[]): Polygons {
    const original = this.ground.polygons
    const corners = faces.reduce((sum, edges) => sum + edges.length, 0)
    if (
      !this.copy ||
      this.copy.whole.length < original.count + faces.length ||
      this.copy.u.length < original.cornerCount + corners
    ) {
      this.copy = original.withRoomFor(2 * faces.length, 2 * corners)
    }
    this.copy.revertTo(original)
    return this.copy
  }
}
