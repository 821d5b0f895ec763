/** The frame that is under way. Its floats are fields, since V8 boxes those that cross a call. */
export class Frame {
  dt = NaN
  perSecond = NaN

  begin(dt: number): void {
    this.dt = dt
    this.perSecond = dt > 0 ? 1 / dt : 0
  }
}
