import type { Vec3 } from 'hordetree'
import type { Wall } from '../../src/game/arena.ts'
import { FRAME_SECONDS } from '../../src/game/game.ts'
import { RADIUS } from './layouts.ts'

// Judges movers by their positions and the level's own rectangles, and by nothing that a mover says of itself.

const cellKey = (x: number, z: number): number => Math.floor(x) * 65_536 + Math.floor(z)

function addTo<Item>(cells: Map<number, Item[]>, key: number, item: Item): void {
  if (!cells.has(key)) cells.set(key, [])
  cells.get(key)!.push(item)
}

/** For each agent, its deepest overlap with another, as a share of a body's width. */
function overlaps(points: readonly Vec3[]): number[] {
  const cells = new Map<number, Vec3[]>()
  for (const point of points) addTo(cells, cellKey(point.x, point.z), point)
  return points.map((point) => {
    let nearest = 2 * RADIUS
    for (let cell = 0; cell < 9; cell++) {
      for (const other of cells.get(cellKey(point.x + (cell % 3) - 1, point.z + Math.floor(cell / 3) - 1)) ?? []) {
        if (other !== point) nearest = Math.min(nearest, Math.hypot(other.x - point.x, other.z - point.z))
      }
    }
    return 1 - nearest / (2 * RADIUS)
  })
}

/** Returns a test for whether a point is inside a wall. A wall is many strides thick, so none is crossed unseen. */
export function wallTest(walls: readonly Wall[]): (point: Vec3) => boolean {
  const cells = new Map<number, Wall[]>()
  for (const wall of walls) {
    const [left, top, width, depth] = wall
    for (let x = Math.floor(left); x < left + width; x++) {
      for (let z = Math.floor(top); z < top + depth; z++) addTo(cells, cellKey(x, z), wall)
    }
  }
  return ({ x, z }) =>
    cells
      .get(cellKey(x, z))
      ?.some(([left, top, width, depth]) => x > left && x < left + width && z > top && z < top + depth) ?? false
}

export const distanceBetween = (a: Vec3, b: Vec3): number => Math.sqrt((a.x - b.x) ** 2 + (a.z - b.z) ** 2)

export interface Conduct {
  /** Over all samples, each agent's deepest overlap as a share of a body's width. */
  meanOverlap: number
  /** The share of samples in which that is over a tenth. */
  overlapping: number
  /** Metres a second. */
  meanSpeed: number
  topSpeed: number
  /** Turns of over a right angle within one frame, for each second that an agent moves. */
  reversals: number
}

const FRAMES_BETWEEN_OVERLAPS = 15
const DEEP_OVERLAP = 0.1
/** Metres a second. Anything slower counts as standing, or is too slow to be seen to reverse. */
const LEAST_SPEED = { moving: 0.2, reversing: 0.5 }
/** The product of two frames' velocities is under this in a reversal. */
const REVERSAL = -0.1

/** Measures how a crowd moves, over the frames that it is shown. */
export class Referee {
  private frames = 0
  private readonly last: { point: Vec3; u: number; v: number }[] = []
  private readonly overlap = { samples: 0, sum: 0, deep: 0 }
  private readonly motion = { samples: 0, sum: 0, top: 0, moving: 0, reversals: 0 }

  /** Takes each frame's positions, by agent. */
  watch(points: ReadonlyMap<number, Vec3>): void {
    for (const [agent, point] of points) this.follow(agent, point)
    if (this.frames++ % FRAMES_BETWEEN_OVERLAPS !== 0) return
    for (const depth of overlaps([...points.values()])) {
      this.overlap.samples++
      this.overlap.sum += depth
      if (depth > DEEP_OVERLAP) this.overlap.deep++
    }
  }

  get conduct(): Conduct {
    const { overlap, motion } = this
    return {
      meanOverlap: overlap.sum / overlap.samples,
      overlapping: overlap.deep / overlap.samples,
      meanSpeed: motion.sum / motion.samples,
      topSpeed: motion.top,
      reversals: motion.reversals / Math.max(1, motion.moving) / FRAME_SECONDS,
    }
  }

  private follow(agent: number, point: Vec3): void {
    const { motion } = this
    const last = this.last[agent]
    if (!last) return void (this.last[agent] = { point, u: 0, v: 0 })
    const u = (point.x - last.point.x) / FRAME_SECONDS
    const v = (point.z - last.point.z) / FRAME_SECONDS
    const speed = Math.sqrt(u * u + v * v)
    motion.samples++
    motion.sum += speed
    motion.top = Math.max(motion.top, speed)
    if (speed > LEAST_SPEED.moving) motion.moving++
    if (speed > LEAST_SPEED.reversing && u * last.u + v * last.v < REVERSAL) motion.reversals++
    Object.assign(last, { point, u, v })
  }
}
