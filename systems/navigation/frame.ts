/** The frame that is under way. Its floats are fields, since V8 boxes those that cross a call. */
export class Frame {
  /** Goes round and round. */
  count = 0
  dt = NaN
  perSecond = NaN

  begin(dt: number): void {
    this.count = (this.count + 1) & 0xff
    this.dt = dt
    this.perSecond = dt > 0 ? 1 / dt : 0
  }
}
