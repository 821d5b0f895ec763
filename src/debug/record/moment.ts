import { Lineup } from '../../engine/live/index.ts'
import { StateCopy, type StateList } from '../../engine/state/index.ts'

/** A snapshot that can be put back across reloads. */
export class Moment {
  lineup!: Lineup
  private readonly copy: StateCopy

  constructor(private readonly list: StateList) {
    this.copy = new StateCopy(list)
  }

  get byteLength(): number {
    return this.copy.byteLength
  }

  capture(): this {
    this.copy.capture()
    this.lineup = new Lineup(this.list.runtime)
    return this
  }

  restore(): void {
    this.copy.restore(() => this.lineup.bringBack())
  }
}
