import { Lineup } from '../../engine/live/index.ts'
import { StateCopy, type StateList } from '../../engine/state/index.ts'

/** A snapshot that can be put back across reloads. */
export class Moment {
  lineup: Lineup | undefined
  private copy: StateCopy | undefined

  constructor(private readonly list: StateList) {}

  get byteLength(): number {
    return this.copy?.byteLength ?? 0
  }

  get objects(): ReadonlySet<unknown> {
    return this.copy!.objects()
  }

  capture(): this {
    ;(this.copy ??= new StateCopy(this.list)).capture()
    this.lineup = new Lineup(this.list.runtime)
    return this
  }

  restore(): void {
    this.copy!.restore(() => this.lineup!.bringBack())
  }

  /** Until the next capture. */
  free(): void {
    this.copy = this.lineup = undefined
  }
}
