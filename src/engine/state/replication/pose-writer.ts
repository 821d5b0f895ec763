import { quote } from '../../base/wording.ts'
import { nearestI32 } from '../../runtime/blackboard/limits.ts'
import { zigzag, type ByteWriter } from './bytes.ts'
import { HEADING_STEPS, POSES_TAG } from './message.ts'

type Column = ArrayLike<number>

export interface PoseOptions {
  /** Your arrays of positions, by entity index. With these, each message also says where its agents are. */
  position?: { x: Column; y: Column; z?: Column }
  /** In radians, by entity index. It is sent to 1/256 of a turn. */
  heading?: Column
  /** Positions are rounded to multiples of this. 0.01 by default. */
  precision?: number
}

/** An agent's x, y, z and heading, as whole numbers of steps. */
export type PoseSteps = [number, number, number, number]

const isColumn = (value: unknown): boolean => Array.isArray(value) || ArrayBuffer.isView(value)

/** Writes the end of a message: how far each agent has moved and turned since the client last heard of it. */
export class PoseWriter {
  private readonly precision: number
  private lastIndex = 0

  constructor(private readonly options: PoseOptions) {
    const { position, heading, precision = 0.01 } = options
    const { x, y, z = x } = position ?? {}
    if (![x, y, z, heading ?? x].every(isColumn))
      throw new TypeError(
        'A sender needs "position" as { x, y } or { x, y, z }. Each axis, and "heading", is an array.',
      )
    if (!(Number.isFinite(precision) && precision > 0))
      throw new RangeError(`The "precision" of a sender must be a number above 0, not ${quote(precision)}.`)
    this.precision = precision
  }

  begin(writer: ByteWriter, isFullState: boolean): void {
    writer.uint(POSES_TAG)
    if (isFullState) writer.f64(this.precision)
    this.lastIndex = 0
  }

  /** Writes nothing for one who has not moved. Brings `known` up to date. */
  write(writer: ByteWriter, index: number, known: PoseSteps): void {
    const { precision } = this
    const { position, heading } = this.options
    const now: PoseSteps = [
      nearestI32(Math.round(position!.x[index] / precision)),
      nearestI32(Math.round(position!.y[index] / precision)),
      nearestI32(Math.round((position!.z?.[index] ?? 0) / precision)),
      Math.round(((heading?.[index] ?? 0) / (2 * Math.PI)) * HEADING_STEPS) & (HEADING_STEPS - 1),
    ]
    let changed = 0
    for (let part = 0; part < 4; part++) if (now[part] !== known[part]) changed |= 1 << part
    if (changed === 0) return
    writer.uint(changed + 16 * zigzag(index - this.lastIndex))
    this.lastIndex = index
    for (let axis = 0; axis < 3; axis++) if (changed & (1 << axis)) writer.uint(zigzag(now[axis] - known[axis]))
    if (changed & 8) writer.byte(now[3])
    for (let part = 0; part < 4; part++) known[part] = now[part]
  }
}
