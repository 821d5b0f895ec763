import { allocCompactHeightfield, freeCompactHeightfield, type RecastBuildContext } from 'recast-navigation'
import type { Patch } from '../faces/join-faces.ts'
import { bandsOf, type Band } from './bands.ts'
import { Clearance, LANE } from './clearance.ts'
import { Drape } from './drape.ts'
import { Footholds } from './footholds.ts'
import { outlinesOf } from './outlines.ts'
import { grown, type Box } from '../../shapes/box.ts'
import type { Triangles } from './triangles.ts'
import { MOST_LAYERS, readSpans, voxelise, type Frame } from './voxels.ts'

/** In coarse cells. Only a tile this small gets fine cells. */
export const SMALL_TILE = 64
/** The most cells of wall in a larger tile. The cost of a region grows with the square of its holes, or faster. */
const MOST_WALL = 2500
/** Recast keeps a span's headroom in a byte, which must hold an agent and a step. */
const LAYERS_OF_HEADROOM = 240
/** The most cells that rasterising takes from the width of a gap, between both its sides, when it is at an angle. */
const LOST_TO_CELLS = 2
/** In radii: the narrowest gap that is passed, and how near a lane through one may come to its walls. */
const FITTING = { gap: 2, room: 0.7 }
/** The same when squeezing. The gap is a default body's width. */
const SQUEEZED = { gap: 1.6, room: 0.4 }
/** In cells to a radius. Larger cells cannot tell a door from a slit. */
const FINE_ENOUGH_TO_SQUEEZE = 4

/** What all the tiles of a level share. */
export interface Job {
  context: RecastBuildContext
  triangles: Triangles
  agentRadius: number
  maySqueeze: boolean
  agentHeight: number
  stepHeight: number
  cellSize: number
  /** How many fine cells go along a coarse one. */
  fineness: number
}

/** Why a tile must be built in smaller parts. */
export type Setback = 'has tight places' | 'has many walls' | 'is too tall' | 'cannot be outlined'

/** How far beyond a tile a wall can make a difference to it. */
export const reachOf = ({ agentRadius, cellSize }: Job): number => 2 * agentRadius + LANE * cellSize

/** The most that the tops of two adjacent spans can differ, if an agent can walk between them. */
const climbOf = ({ stepHeight }: Job, cellSize: number): number => 2 * stepHeight + 1.5 * cellSize

function buildFrame(job: Job, frame: Frame, list: number[], floors: number[]): Patch[] | Setback {
  const { context, triangles, agentRadius, maySqueeze, stepHeight } = job
  const { cellSize, cellHeight } = frame
  const climb = climbOf(job, cellSize)
  const field = allocCompactHeightfield()
  try {
    voxelise(context, triangles, list, frame, { headroom: job.agentHeight, climb }, field)
    const spans = readSpans(field, frame)
    if (!spans) return 'is too tall'
    const tops = [...floors.toSorted((a, b) => a - b), ...list.filter((triangle) => !triangles.isFloor(triangle))]
    // A step of just the limit may be a little over it by rounding.
    const footholds = new Footholds(triangles, tops, spans, frame, stepHeight + cellHeight / 8, climb)
    const radius = agentRadius / cellSize - 1e-6
    const clearance = new Clearance(spans, footholds.isWalkable, frame, radius)
    const isLarge = Math.max(frame.columns, frame.rows) - 2 * frame.border > SMALL_TILE && cellSize === job.cellSize
    if (isLarge && clearance.wallLength > MOST_WALL) return 'has many walls'
    const mightPass = clearance.narrows((maySqueeze ? SQUEEZED : FITTING).gap * radius - LOST_TO_CELLS)
    const mayRefine = job.fineness > 1 && cellSize === job.cellSize
    if (mayRefine && (mightPass.length > 0 || footholds.hasCloseSteps)) return 'has tight places'

    const kept =
      maySqueeze && Math.ceil(radius) >= FINE_ENOUGH_TO_SQUEEZE
        ? clearance.keep(mightPass, SQUEEZED.room * radius)
        : clearance.keep(clearance.narrows(FITTING.gap * radius), FITTING.room * radius)
    if (!kept.includes(1)) return []
    const outlines = outlinesOf(context, field, frame, kept, footholds.area, job.cellSize)
    if (!outlines) return 'cannot be outlined'
    const drape = new Drape(spans, footholds, frame, job.cellSize)
    return outlines.flatMap((outline) => drape.patchesOf(outline, kept))
  } finally {
    freeCompactHeightfield(field)
  }
}

/** The floors within a box, in as many parts from bottom to top as Recast needs. */
export function buildTile(job: Job, box: Box, list: number[], cellSize: number): Patch[] | Setback {
  const { triangles, agentHeight } = job
  const border = Math.ceil(reachOf({ ...job, cellSize }) / cellSize)
  const outer = grown(box, border * cellSize)
  const climb = climbOf(job, cellSize)
  const cellHeight = (agentHeight + climb) / LAYERS_OF_HEADROOM
  const plan = {
    u: outer.leastU,
    v: outer.leastV,
    columns: Math.round((outer.mostU - outer.leastU) / cellSize),
    rows: Math.round((outer.mostV - outer.leastV) / cellSize),
    border,
    cellSize,
    cellHeight,
  }

  function build(bands: Band[]): Patch[] | Setback {
    const height = bands[0].lowest - climb
    const ceiling = bands.at(-1)!.highest + climb + agentHeight
    const layers = Math.ceil((ceiling - height) / cellHeight)
    const near = list.filter((each) => triangles.most(each, 1) >= height && triangles.least(each, 1) <= ceiling)
    const floors = bands.flatMap((band) => band.floors)
    const whole = layers > MOST_LAYERS ? 'is too tall' : buildFrame(job, { ...plan, height, layers }, near, floors)
    if (whole !== 'is too tall' || bands.length === 1) return whole
    const lower = build(bands.slice(0, bands.length >> 1))
    if (typeof lower === 'string') return lower
    const upper = build(bands.slice(bands.length >> 1))
    return typeof upper === 'string' ? upper : [...lower, ...upper]
  }
  const bands = bandsOf(triangles, list, outer, job.stepHeight + 1.5 * cellSize)
  return bands.length > 0 ? build(bands) : []
}
