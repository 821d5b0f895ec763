import { unzigzag, type ByteReader } from './bytes.ts'
import { HEADING_STEPS } from './message.ts'
import type { PoseSteps } from './pose-writer.ts'

/** Where an agent is, and which way it faces, in radians from -π to π. What the sender was not given is 0. */
export interface Pose {
  x: number
  y: number
  z: number
  heading: number
}

const TURN = 2 * Math.PI

const wrapped = (radians: number): number => radians - TURN * Math.round(radians / TURN)

/** Reads what a `PoseWriter` wrote, and changes nothing. Returns the new steps of those who moved, by index. */
export function readMoves(reader: ByteReader, stepsOf: (index: number) => Readonly<PoseSteps>): Map<number, PoseSteps> {
  const moves = new Map<number, PoseSteps>()
  for (let index = 0; !reader.isAtEnd;) {
    const tag = reader.uint()
    index += unzigzag(tag >>> 4)
    const steps: PoseSteps = [...stepsOf(index)]
    for (let axis = 0; axis < 3; axis++)
      if (tag & (1 << axis)) steps[axis] = (steps[axis] + unzigzag(reader.uint())) | 0
    if (tag & 8) steps[3] = reader.byte()
    moves.set(index, steps)
  }
  return moves
}

export const poseOf = ([x, y, z, heading]: Readonly<PoseSteps>, precision: number): Pose => ({
  x: x * precision,
  y: y * precision,
  z: z * precision,
  heading: wrapped((heading / HEADING_STEPS) * TURN),
})

/** Moves from wherever an agent is drawn to its latest pose, at an even speed. So a late message causes no jump. */
export class Glide {
  private from: Pose
  private startedAt = -Infinity

  constructor(
    private to: Pose,
    private readonly seconds: number,
  ) {
    this.from = to
  }

  aim(to: Pose, now: number): void {
    this.from = this.at(now)
    this.to = to
    this.startedAt = now
  }

  at(now: number): Pose {
    const { from, to } = this
    if (now - this.startedAt >= this.seconds) return { ...to }
    const share = (now - this.startedAt) / this.seconds
    return {
      x: from.x + (to.x - from.x) * share,
      y: from.y + (to.y - from.y) * share,
      z: from.z + (to.z - from.z) * share,
      heading: wrapped(from.heading + wrapped(to.heading - from.heading) * share),
    }
  }
}
