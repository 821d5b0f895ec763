import { NO_POLYGON, Spot } from '../base/spot.ts'
import { boxAround, touches } from '../shapes/box.ts'
import type { Solid } from '../shapes/clearance.ts'
import { enters, sidesOf, type Outline } from '../shapes/outline.ts'
import { pieceOf, type Piece } from '../shapes/pieces.ts'
import type { Ground } from './ground.ts'
import { Beyond, Edge } from './polygons.ts'
import { OPEN_SHEET } from './sheets.ts'
import type { Survey } from './survey.ts'
import type { Cell, Plot, Sketch, Terrain } from './terrain.ts'

const SHARES_OF_WALL = [0, 0.25, 0.5, 0.75, 1]

/**
 * Whether a wall of `polygon` is on another storey than `own`: straight walks from `own` pass over or under it, and
 * none reaches it. Heights alone cannot tell, as the floor beneath a ramp ends only just a body's height below it.
 */
function isOverOrUnder([u, v, endU, endV]: Outline, polygon: number, own: number, ground: Ground): boolean {
  const { surface, agentHeight } = ground
  const [start, foot] = [new Spot(), new Spot()]
  let isPassed = false
  for (const share of SHARES_OF_WALL) {
    foot.u = u + (endU - u) * share
    foot.v = v + (endV - v) * share
    foot.polygon = polygon
    surface.pullInside(foot)
    surface.dropToFloor(foot)
    const { height } = foot
    surface.nearestOn(own, foot, start)
    foot.polygon = surface.trace(start, foot)
    if (foot.polygon === NO_POLYGON) continue
    surface.dropToFloor(foot)
    if (Math.abs(foot.height - height) < agentHeight / 2) return false
    isPassed = true
  }
  return isPassed
}

/**
 * A level with heights. Each face is a cell, and is also the smallest agents' polygon until something is cut out of it.
 */
export class SurveyTerrain implements Terrain {
  readonly cells: Cell[]

  constructor(private readonly survey: Omit<Survey, 'links' | 'areas'>) {
    this.cells = survey.faces.map((face) => ({ ...face, box: boxAround(face.corners) }))
  }

  cutQuickly({ ground, sheet, cell }: Plot): Piece[] | undefined {
    const { corners, area } = this.survey.faces[cell]
    return sheet.radius === ground.agentRadius && !sheet.barsAreas ? [pieceOf(corners, area)] : undefined
  }

  sketch(plot: Plot, mostShapes: number): Sketch | undefined {
    const { ground, sheet, cell, corners, window } = plot
    const { faces, agentRadius } = this.survey
    if (sheet.barred[faces[cell].area]) return { floor: [], solids: [] }
    const kept = sheet.radius === ground.agentRadius ? sheet.radius : agentRadius
    const solids: Solid[] = []
    // Spread through neighbours, which stays on one storey.
    const near = new Set([cell])
    for (const other of near) {
      const { corners: outline, box, neighbours } = this.cells[other]
      if (sheet.barred[faces[other].area]) solids.push({ corners: outline, box, kept: 0 })
      else for (const wall of this.wallsOf(other, plot)) solids.push({ corners: wall, box: boxAround(wall), kept })
      for (const next of neighbours) if (touches(this.cells[next].box, window)) near.add(next)
    }
    if (solids.filter((solid) => solid.kept < sheet.radius).length > mostShapes) return undefined
    return { floor: [pieceOf(corners, faces[cell].area)], solids }
  }

  /** The top of a solid box is a face too, so a spot under a face counts as inside something. */
  isSolidAt(spot: Spot, { grid, floors, agentHeight }: Ground): boolean {
    const roof = new Spot().copy(spot)
    return [...grid.cellsNear(boxAround([spot.u, spot.v]))].some((cell) => {
      floors.drop(roof, cell)
      return roof.height > spot.height + agentHeight / 4 && enters(sidesOf(this.cells[cell].corners), spot, spot, -1e-9)
    })
  }

  /** The walls of one face that are in a plot's window, and on the plot's storey. */
  private wallsOf(face: number, { ground, sheet, window, cell }: Plot): number[][] {
    const { pristine, floors, agentHeight } = ground
    const { spans, edges, beyond } = pristine.polygons
    const [polygon] = pristine.roots[OPEN_SHEET]![face].polygons
    const [own] = pristine.roots[OPEN_SHEET]![cell].polygons
    const [end, beside] = [new Spot(), new Spot()]
    const isOnStorey = (corner: number): boolean => {
      end.u = edges[corner + Edge.U]
      end.v = edges[corner + Edge.V]
      floors.drop(end, face)
      ground.surface.nearestOn(own, end, beside)
      return Math.abs(end.height - beside.height) < agentHeight + end.distanceTo(beside)
    }
    const walls: number[][] = []
    for (let edge = spans[2 * polygon]; edge < spans[2 * polygon + 1]; edge += Edge.Size) {
      const wall = [edges[edge + Edge.U], edges[edge + Edge.V], edges[edge + Edge.EndU], edges[edge + Edge.EndV]]
      if (beyond[2 * edge + Beyond.Neighbour] !== NO_POLYGON || !touches(boxAround(wall), window)) continue
      if (face !== cell && !isOnStorey(edge) && !isOnStorey(edge + Edge.Size)) continue
      if (face === cell || sheet.radius === ground.agentRadius || !isOverOrUnder(wall, polygon, own, ground))
        walls.push(wall)
    }
    return walls
  }
}
